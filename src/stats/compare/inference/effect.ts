import { quantile } from "d3-array";
import { randomLcg } from "d3-random";
import { type Estimate, FEWEST_INSTRUCTIONS, normal } from "../../intervals.ts";
import type { SignalChange } from "../result.ts";
import { average, type Sample, varianceOf } from "./sample.ts";

/**
 * Above this many instructions, intervals use the normal curve. Resampling for twenty signals would be too slow for a
 * click.
 */
const MOST_RESAMPLED = 200;
const RESAMPLES = 1000;
const SEED = 0.4747;

type Figure = (from: number, to: number) => number | null;

const differenceOf: Figure = (from, to) => to - from;
const ratioOf: Figure = (from, to) => (from > 0 ? to / from : null);

/** The means of seeded resamples. One seed draws the same places on both sides, which keeps pairs together. */
function resampledMeans(values: number[], seed: number): number[] {
  if (varianceOf(values) === 0) return Array<number>(RESAMPLES).fill(average(values));
  const random = randomLcg(seed);
  return Array.from({ length: RESAMPLES }, () => {
    let total = 0;
    for (let drawn = 0; drawn < values.length; drawn++) total += values[Math.floor(random() * values.length)] ?? 0;
    return total / values.length;
  });
}

/** The difference and the ratio of the means, with intervals that resample instructions, in pairs where paired. */
export function effectOf({ paired, baseline, candidate }: Sample): Pick<SignalChange, "difference" | "ratio"> {
  const [before, after] = [baseline.map(average), candidate.map(average)];
  const [from, to] = [average(before), average(after)];
  const isResampled = Math.max(before.length, after.length) <= MOST_RESAMPLED;
  const froms = isResampled ? resampledMeans(before, SEED) : [];
  const tos = isResampled ? resampledMeans(after, paired ? SEED : 1 - SEED) : [];

  /** The slopes say how the figure moves with each side's mean. */
  const estimate = (figure: Figure, slopes: [number, number], least?: number): Estimate | null => {
    const value = figure(from, to);
    if (value === null) return null;
    if (Math.min(before.length, after.length) < FEWEST_INSTRUCTIONS) return { value, low: null, high: null };
    if (isResampled) {
      const figures = froms.map((mean, at) => figure(mean, tos[at] ?? to));
      // A baseline that can be resampled to 0 leaves the ratio with no upper end.
      if (figures.filter((one) => one === null).length > 0.025 * RESAMPLES) return { value, low: null, high: null };
      return { value, low: quantile(figures, 0.025) ?? null, high: quantile(figures, 0.975) ?? null };
    }
    const own = before.map((mean) => (slopes[0] * (mean - from)) / before.length);
    const other = after.map((mean) => (slopes[1] * (mean - to)) / after.length);
    return normal(value, paired ? own.map((pull, at) => pull + (other[at] ?? 0)) : own.concat(other), least);
  };
  return { difference: estimate(differenceOf, [-1, 1]), ratio: estimate(ratioOf, [-to / from ** 2, 1 / from], 0) };
}
