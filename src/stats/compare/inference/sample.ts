import type { Sides } from "../result.ts";

/** Each side's values, by instruction. When paired, the sides list the same instructions in the same order. */
export interface Sample<Value = number> extends Sides<Value[][]> {
  paired: boolean;
}

export interface Test {
  p: number;
  /** The smallest p that these values could have given, whichever side each fell on. */
  least: number;
}

export interface RankTest extends Test {
  /** The rank-biserial correlation: above 0 where the candidate is higher. */
  effect: number;
}

/** Called for every instruction of every signal, where d3's iterating `mean` takes several times as long. */
export function average(values: number[]): number {
  const first = values[0];
  let [total, isConstant] = [0, true];
  for (const value of values) {
    total += value;
    isConstant &&= value === first;
  }
  // The sum's rounding would make a flat price differ with the number of runs.
  return isConstant && first !== undefined ? first : total / values.length;
}

/** The sample variance, and 0 for a single value. */
export function varianceOf(values: number[]): number {
  const centre = average(values);
  let total = 0;
  for (const value of values) total += (value - centre) ** 2;
  return total / Math.max(1, values.length - 1);
}

/** The fewest values from which to conclude that nothing changed. One or two that are not extreme show nothing. */
const FEWEST_TO_CLEAR = 6;

/** As `bestP`, for concluding that nothing changed. */
export function clearingP(sample: Sample<unknown>): number {
  return Math.min(sample.baseline.length, sample.candidate.length) < FEWEST_TO_CLEAR ? 1 : bestP(sample);
}

/** The p of the most one-sided result that so many instructions can give. */
export function bestP({ paired, baseline, candidate }: Sample<unknown>): number {
  if (paired) return Math.min(1, 2 ** (1 - baseline.length));
  const [fewer, all] = [Math.min(baseline.length, candidate.length), baseline.length + candidate.length];
  let p = 2;
  for (let drawn = 0; drawn < fewer && p > 0; drawn++) p *= (fewer - drawn) / (all - drawn);
  return Math.min(1, p);
}
