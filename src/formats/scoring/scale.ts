import { isFraction, snapped } from "../../transcript/values.ts";
import type { Scoring, Warn } from "../fields.ts";
import type { Problem } from "../problem.ts";

/** A scale is written as its worst score and its best. A file that has this one has no score that can be used. */
export const UNKNOWN_SCALE = "unknown";
export const SCALE_RULE = "A scale is its worst and its best score, such as 1..5";

export function endsOf(scale: string): [worst: number, best: number] | null {
  const [, worst, best] = /^(-?\d+(?:\.\d+)?)(?:\.\.|-| to )(-?\d+(?:\.\d+)?)$/.exec(scale) ?? [];
  return Number(worst) === Number(best) || best === undefined ? null : [Number(worst), Number(best)];
}

/** The bare number that a record gave, where its file's scale decides what that means. */
export function markOf({ score, isFraction: isScaled }: Partial<Scoring>): number | null {
  return typeof score === "number" && !(isScaled && isFraction(score)) ? score : null;
}

/** The score from 0 to 1. */
export function onScale(scoring: Partial<Scoring>, scale?: string, warn?: Warn): number | null {
  const mark = markOf(scoring);
  if (mark === null) return scoring.score ?? null;
  if (scale === undefined) return isFraction(mark) ? mark : null;
  const ends = endsOf(scale);
  if (!ends) return null;
  const [worst, best] = ends;
  const score = snapped((mark - worst) / (best - worst));
  if (isFraction(score)) return score;
  warn?.(`the score ${mark} is outside the scale of ${worst} to ${best}, so the conversation is unscored`);
  return null;
}

const REFUSAL = "so none of its scores is used";

export function refusesScores({ cause }: Problem): boolean {
  return cause.includes(REFUSAL);
}

/** Tells a file's scale from all its scores, in whatever order they come. */
export class Marks {
  low = Infinity;
  high = -Infinity;
  private outside: { mark: number; line: number | null } | undefined;
  private isAllOrNothing = true;
  private isSigned = true;

  add(scoring: Partial<Scoring>, line: number | null): void {
    const mark = markOf(scoring);
    if (mark === null) return;
    this.low = Math.min(this.low, mark);
    this.high = Math.max(this.high, mark);
    if (!isFraction(mark)) this.outside ??= { mark, line };
    this.isAllOrNothing &&= mark === 0 || mark === 100;
    this.isSigned &&= Math.abs(mark) === 1;
  }

  /** Nothing where it is 0 to 1. On a scale of 1 to 5, a 1 is the worst mark, and must not pass for a perfect score. */
  get scale(): string | undefined {
    if (!this.outside) return undefined;
    return this.isAllOrNothing ? "0..100" : this.isSigned ? "-1..1" : UNKNOWN_SCALE;
  }

  /** Where the scale cannot be told. */
  refusal(file: string): Problem[] {
    if (!this.outside || this.scale !== UNKNOWN_SCALE) return [];
    const { mark, line } = this.outside;
    const range = this.low < this.high ? ` (the file's run from ${this.low} to ${this.high})` : "";
    const cause = `the score ${mark} is outside 0 to 1${range}, ${REFUSAL} until their scale is given`;
    return [{ kind: "warning", file, line, cause }];
  }
}
