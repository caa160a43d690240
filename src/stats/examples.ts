import { ascending, descending, group, rollup, sort, sum } from "d3-array";
import { failureKinds, idsOf } from "../analysis/kinds/registry.ts";
import { isFailed, type Row } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Cause } from "../transcript/cause.ts";
import type { CauseGroup, Causes } from "./causes/causes.ts";
import { agentCauses } from "./headlines/causes.ts";

const EXAMPLES = 6;
const SHORT_STEPS = 8;

function requestOf(row: Row): string {
  return row.taskId === null ? row.title : row.instruction;
}

/** A failure shows what the mode costs, and a finding from the text alone can be checked by reading it. */
function ranked<One extends Row>(rows: One[], mode: string): One[] {
  const sorted = rows
    .filter((row) => row.kindsFound.includes(mode))
    .sort(
      (a, b) =>
        descending(a.score !== 1, b.score !== 1) ||
        descending(a.textFlagged.includes(mode), b.textFlagged.includes(mode)) ||
        descending(a.steps.length > 1, b.steps.length > 1) ||
        ascending(Math.ceil(sum(a.steps) / SHORT_STEPS), Math.ceil(sum(b.steps) / SHORT_STEPS)) ||
        descending(a.risk, b.risk) ||
        ascending(a.key, b.key),
    );
  return [...group(sorted, requestOf).values()].slice(0, EXAMPLES).flatMap(([best]) => best ?? []);
}

/** The only rows that could be examples, whatever rows are added later. A stream can forget the text of the others. */
export function exampleCandidates(rows: Row[]): Row[] {
  return [...bestByCause(rows).values(), ...idsOf(failureKinds()).flatMap((mode) => ranked(rows, mode))];
}

/** The shortest failed run of each group of causes. */
function bestByCause(rows: Row[]): Map<string | undefined, Row> {
  const explained = rows.filter((row) => isFailed(row) && row.turnCount > 0 && row.cause);
  return rollup(
    sort(
      explained,
      (row) => sum(row.steps),
      (row) => row.key,
    ),
    ([shortest]) => shortest as Row,
    (row) => row.cause?.group,
  );
}

export function reportedGroups({ groups }: Causes): CauseGroup[] {
  return groups.filter(({ failed }) => failed > 0).slice(0, EXAMPLES);
}

/** What a run is an example of, where that is a group of causes. `rank` is the group's place in the report. */
export interface Illustrated {
  rank: number;
  cause: Cause;
  policy: string[];
}

/** One run for each group of causes that the report lists, else runs that show the kinds of finding. */
export function reportExamples(all: TableRow[], atHand = all): { row: Row; illustrates?: Illustrated }[] {
  const causes = agentCauses(all);
  if (!causes?.explained) return exampleRows(atHand).map((row) => ({ row }));
  const best = bestByCause(atHand);
  return reportedGroups(causes).flatMap(({ id, policy }, rank) => {
    const row = best.get(id);
    return row?.cause ? { row, illustrates: { rank, cause: row.cause, policy } } : [];
  });
}

/** Takes the modes in turn, and no request twice. */
export function exampleRows<One extends Row>(rows: One[]): One[] {
  const queues = idsOf(failureKinds()).map((mode) => ranked(rows, mode));
  const chosen = new Map<string, One>();
  for (let round = 0; round < EXAMPLES / 2; round++) {
    for (const queue of queues) {
      const next = queue.find((row) => !chosen.has(requestOf(row)));
      if (next && chosen.size < EXAMPLES) chosen.set(requestOf(next), next);
    }
  }
  return [...chosen.values()];
}
