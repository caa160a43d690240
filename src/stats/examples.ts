import { ascending, descending, group, sum } from "d3-array";
import { failureKinds, idsOf } from "../analysis/kinds/registry.ts";
import type { Row } from "../query/rows.ts";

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
  return idsOf(failureKinds()).flatMap((mode) => ranked(rows, mode));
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
