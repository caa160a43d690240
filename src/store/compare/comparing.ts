import { proxyMarker } from "comlink";
import type { Gated } from "../../stats/compare/gate/gate.ts";
import type { Parts } from "../../stats/compare/parts.ts";
import type { Sides, Timeline } from "../../stats/compare/result.ts";
import type { Scope as CallScope } from "../../transcript/signals.ts";
import type { BackgroundFigures } from "../background.ts";
import type { Scope } from "../model.ts";
import type { Asked, Chosen, Source } from "./choose.ts";
import type { Question } from "./questions.ts";
import { unreadOf } from "./unread.ts";

/** What the Compare screen asks of the workspace. Its code loads on first use. */
export class Comparing {
  readonly [proxyMarker] = true as const;

  constructor(
    private readonly background: BackgroundFigures,
    private readonly source: Source,
  ) {}

  async choose(view: Scope, asked: Asked): Promise<Chosen> {
    const { choose } = await import("./choose.ts");
    return choose(this.source, view, asked);
  }

  async compare({ baseline, candidate }: Sides<Scope>): Promise<Gated> {
    const unread = await unreadOf(this.source, { baseline, candidate });
    const comparison = await this.answer<Gated>({ about: "comparison", unread }, [baseline, candidate]);
    const { find } = await this.source.table();
    // The helper's copy of the table has no titles.
    for (const pair of [...comparison.pairs, ...comparison.tasks])
      pair.title = find(pair.baseline[0] ?? "")?.title ?? "";
    return comparison;
  }

  parts({ baseline, candidate }: Sides<Scope>): Promise<Parts | null> {
    return this.answer({ about: "parts" }, [baseline, candidate]);
  }

  /** What the comparison holds each of these runs to. */
  scopes({ baseline, candidate }: Sides<Scope>, refs: string[]): Promise<(CallScope | null)[]> {
    return this.answer({ about: "scopes", refs }, [baseline, candidate]);
  }

  timeline(view: Scope): Promise<Timeline> {
    return this.answer({ about: "timeline" }, [view]);
  }

  private async answer<Result>(question: Question, scopes: Scope[]): Promise<Result> {
    const view = async () => {
      const table = await this.source.table();
      return { table, sets: await Promise.all(scopes.map((scope) => this.source.inScope(scope, table))) };
    };
    // Any search ends first, so that the question does not hold up the helper's queue.
    const { table, sets } = await view();
    const answered = this.background.serves(table.rows.length)
      ? this.background.answer(question, scopes, view)
      : (await import("./questions.ts")).answer(question, sets);
    return answered as Promise<Result>;
  }
}
