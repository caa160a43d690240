import type { Row } from "../../query/rows.ts";
import type { Ending } from "../../transcript/ending.ts";
import type { Signals } from "../../transcript/signals.ts";

/** A row with its signals unpacked once. */
export interface Run {
  row: Row;
  signals: Signals;
  ending: Ending | null;
  /** Its reads and its writes outside the scope, each as a share of all its calls. Null without calls or a scope. */
  outOfScope: { reads: number; writes: number } | null;
}

export function runOf(row: Row): Run {
  return { row, signals: row.signals, ending: row.ending, outOfScope: null };
}

export function callsOf({ signals }: Run): number {
  return signals.tools.reduce((total, { reads, writes }) => total + reads + writes, 0);
}

/** A model that the user has renamed answers under its new name. */
export function answeringModel({ row, signals: { answeredBy } }: Run): string | null {
  return answeredBy === null || answeredBy === row.recorded.model ? row.model : answeredBy;
}
