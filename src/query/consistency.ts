import { countOf, groupByRank, type Some } from "./grouping.ts";
import { isScored } from "./rows.ts";
import type { TableRow } from "./table/table-row.ts";

/** How the runs of one instruction, with one model and condition, turn out. */
export const CONSISTENCIES = new Map([
  ["always_fail", "Tasks that always fail"],
  ["flaky", "Flaky tasks"],
  ["always_pass", "Tasks that always pass"],
]);

/** The scored runs of each instruction that has at least two. */
export function byConsistency(rows: TableRow[]): { consistency: string; runs: Some<TableRow> }[] {
  return groupByRank(rows.filter(isScored), (row) => row.repeatsRank)
    .filter((runs) => runs.length > 1)
    .map((runs) => {
      const passed = countOf(runs, ({ score }) => score === 1);
      return { consistency: passed === 0 ? "always_fail" : passed < runs.length ? "flaky" : "always_pass", runs };
    });
}

export function hasConsistency(wanted: string, rows: TableRow[]): (row: TableRow) => boolean {
  const members = new Set(byConsistency(rows).flatMap(({ consistency, runs }) => (consistency === wanted ? runs : [])));
  return (row) => members.has(row);
}
