import { Budget, type Tokens } from "./budget.ts";
import { ModelError } from "./endpoint.ts";

const OUT_OF_CALLS = "The budget of calls is spent.";

/** A hard limit on requests. Every one counts, whether it is a retry or is refused. */
export class CallLimit extends Budget {
  sent = 0;

  constructor(public calls: number) {
    super();
  }

  override async spend<Result extends Tokens>(
    most: Tokens,
    call: () => Promise<Result>,
    mayBeBilled?: (error: unknown) => boolean,
  ): Promise<Result> {
    if (this.sent >= this.calls) throw new ModelError(OUT_OF_CALLS, "run");
    this.sent++;
    return super.spend(most, call, mayBeBilled);
  }
}
