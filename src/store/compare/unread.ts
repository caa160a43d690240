import { sum } from "d3-array";
import { countOf, groupBy } from "../../query/grouping.ts";
import type { Unread } from "../../stats/compare/gate/losses.ts";
import type { Sides } from "../../stats/compare/result.ts";
import type { Scope } from "../workspace.ts";
import type { Source } from "./choose.ts";

/** The records that each file of a cohort lost at import, by dataset and file. */
async function skippedIn(source: Source, scope: Scope): Promise<Map<string, number>> {
  const skipped = new Map<string, number>();
  for (const [dataset, rows] of groupBy(await source.inScope(scope), (row) => row.dataset)) {
    const names = new Set(rows.map((row) => row.readFrom ?? row.file));
    for (const { name, problems } of await source.files(dataset)) {
      if (names.has(name))
        skipped.set(
          `${dataset} ${name}`,
          countOf(problems, ({ kind }) => kind === "skipped"),
        );
    }
  }
  return skipped;
}

/** As in the command, a file that both sides draw on may have lost the candidate's runs. */
export async function unreadOf(source: Source, scopes: Sides<Scope>): Promise<Sides<Unread>> {
  const [baseline, candidate] = [await skippedIn(source, scopes.baseline), await skippedIn(source, scopes.candidate)];
  for (const file of candidate.keys()) baseline.delete(file);
  return {
    baseline: { skipped: sum(baseline.values()), skippedFiles: 0 },
    candidate: { skipped: sum(candidate.values()), skippedFiles: 0 },
  };
}
