import type { Cause } from "../transcript/cause.ts";
import type { Occurrence } from "../transcript/finding.ts";
import type { KindSet } from "../transcript/kind-set.ts";
import type { Metadata } from "../transcript/metadata.ts";
import { isFraction, snapped } from "../transcript/values.ts";
import type { Digest } from "./table/columns.ts";

/** A digest as the user's settings read it, with what only the other runs can tell. */
export interface Row extends Digest {
  dataset: string;
  /** Before the settings. */
  recorded: Pick<Digest, "model" | "condition">;
  /** The key, made unique where two files hold the same conversation. */
  ref: string;
  /** An earlier file holds the same conversation. */
  isCopy: boolean;
  /** The condition, else the file: runs that record no condition stay apart by file. */
  cohort: string;
  /** Equal for runs of one model, task and cohort. */
  group: string;
  /** Equal for runs of one instruction. A run with no task id is its own instruction. */
  instruction: string;
  /** The score is a model judge's, given because the run had none. */
  scoreJudged: boolean;
  turnCount: number;
  /** What the detectors found, whatever a judge or a reviewer said. */
  detected: Occurrence[];
  /** The kinds that apply to some turn, and those found in some. */
  kindsChecked: KindSet;
  kindsFound: KindSet;
  /** Some kind of failure applies, and some was found. The kinds that only describe calls count for neither. */
  checked: boolean;
  flagged: boolean;
  shardCount: number | null;
  /** Of a failed run; of an unscored one, where it departs from its expectation. */
  cause: Cause | null;
}

export function isFailed({ score }: Pick<Row, "score">): boolean {
  return score !== null && score < 1;
}

export type Scored<R extends Row> = R & { score: number };

export function isScored<R extends Row>(row: R): row is Scored<R> {
  return row.score !== null;
}

/** A language that hides most kinds would pass for a model, a topic or a week in which little goes wrong. */
export function isFullyChecked(row: Row): boolean {
  return row.checked && (row.limitation === null || row.judge !== null);
}

export function asScore(value: Metadata[string] | undefined): number | null {
  if (typeof value === "boolean") return Number(value);
  const number = typeof value === "string" ? Number(value.trim() || Number.NaN) : value;
  return typeof number === "number" && isFraction(snapped(number)) ? snapped(number) : null;
}
