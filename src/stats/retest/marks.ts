import type { TableRow } from "../../query/table/table-row.ts";

export const RETEST_TASK = "retest";
export const CANDIDATE = "candidate";

/** The metadata that a retest gives each try. */
export const RETEST_MARKS = {
  /** "test", "held back" or "guard". */
  role: "retest_role",
  /** What the candidate has that the control has not: "prompt", "model", both, or nothing. */
  change: "retest_change",
  title: "retest_title",
  task: "retest_task",
  /** Why the try passed, failed or settled nothing. */
  reason: "score_note",
  /** The key of the run that the test was cut from. */
  original: "retest_of",
} as const;

export function isTry(row: TableRow): boolean {
  return row.task === RETEST_TASK && row.field(RETEST_MARKS.role) !== undefined;
}

/** A try is one move, cut from a run that is already counted, so tries are not pooled with recorded runs unasked. */
export function withoutTries(rows: TableRow[]): TableRow[] {
  return rows.some(isTry) && !rows.every(isTry) ? rows.filter((row) => !isTry(row)) : rows;
}
