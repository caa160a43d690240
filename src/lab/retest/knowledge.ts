import { type Arguments, argumentsIn, isFreeText, leavesOf, NAMES_AN_ID } from "../../analysis/causes/arguments.ts";
import { toolWords } from "../../analysis/tools/effects.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import type { Place, RunRecord } from "./run-record.ts";
import type { Test } from "./test.ts";
import { lookupsAt } from "./toolbox.ts";

const MOST_TOLD = 2;

const idsIn = (given: Arguments): [name: string, value: string][] =>
  leavesOf(given).filter(([name]) => NAMES_AN_ID.test(name));

/** What a model could know in a run. A test that asked for more would be unfair. */
export class Knowledge {
  constructor(
    private readonly run: RunRecord,
    /** The other runs of its task. */
    private readonly others: RunRecord[],
  ) {}

  lookups(place: Place): Test["lookups"] {
    return lookupsAt(this.run, place, this.others);
  }

  /** Whether the ids in these arguments are in the messages or in `told`, or can be looked up from those. */
  reaches(place: Place, given: Arguments, told = ""): boolean {
    let known = this.textBefore(place) + told;
    const isKnown = (some: Arguments): boolean => idsIn(some).every(([, id]) => known.includes(id));
    let closed: Test["lookups"] | undefined;
    while (!isKnown(given)) {
      closed ??= this.lookups(place);
      const open = closed.filter((lookup) => isKnown(argumentsIn(lookup.arguments)));
      if (open.length === 0) return false;
      known += open.map(({ result }) => result).join("\n");
      closed = closed.filter((lookup) => !open.includes(lookup));
    }
    return true;
  }

  /** What the user could still tell, in their words: the ids that they gave for lookups in other runs of the task. */
  untold(place: Place): string {
    const known = this.textBefore(place);
    const given = this.others.flatMap(({ index: { calls, transcript } }) =>
      calls
        .filter(({ succeeded }) => succeeded)
        .flatMap((call) => idsIn(argumentsIn(call.arguments)))
        .filter(([, id]) => !known.includes(id) && transcript.some(({ prompt }) => prompt.includes(id))),
    );
    return [...new Map(given)]
      .slice(0, MOST_TOLD)
      .map(([name, id]) => `My ${toolWords(name).join(" ")} is ${id}. `)
      .join("");
  }

  private textBefore({ at }: Place): string {
    return this.run.conversation.messages
      .slice(0, at)
      .map(({ text }) => `${text}\n`)
      .join("");
  }
}

/** What a user who wants these actions would say of them, such as a new name. Ids and figures are left for the model to find. */
export function detailsOf(actions: ExpectedAction[]): string {
  const given = actions
    .flatMap((action) => leavesOf(argumentsIn(action.arguments ?? "")))
    .filter(([name, value]) => !NAMES_AN_ID.test(name) && !isFreeText(name, value) && Number.isNaN(Number(value)))
    .map(([name, value]) => `${toolWords(name).join(" ")} ${value}`);
  return given.length > 0 ? ` If you need them: ${given.join(", ")}.` : "";
}
