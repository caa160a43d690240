import { isFault } from "../../analysis/kinds/registry.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { KindFigures } from "../costs.ts";
import { retainedIn } from "../retained.ts";
import { accuracy, leastReliable, loss } from "./accuracy.ts";
import { agentCauses, biggestCause } from "./causes.ts";
import { commonest, copies, costliest, coverage, mostFlagged, toolFailures, unexplained } from "./failures.ts";

import type { Headline } from "./headline.ts";

export function headlines(
  rows: TableRow[],
  all: KindFigures[],
  causes = agentCauses(rows),
  retained = retainedIn(rows),
): Headline[] {
  const kinds = all.filter(({ kind }) => isFault(kind));
  const analysed = rows.filter((row) => !row.waiting);
  const allWaiting = analysed.length === 0 && rows.length > 0;
  const cause = causes && biggestCause(causes);
  return [
    copies(rows),
    loss(retained) ?? accuracy(rows),
    cause,
    // The kinds of finding would tell of the same failures again, in vaguer words.
    ...(cause ? [] : [allWaiting ? null : commonest(analysed, kinds), costliest(kinds)]),
    toolFailures(analysed),
    mostFlagged(rows),
    leastReliable(rows),
    cause ? null : unexplained(rows),
    coverage(rows),
  ].filter((headline) => headline !== null);
}
