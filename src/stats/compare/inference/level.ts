import { sum } from "d3-array";
import { pooled } from "../../../query/grouping.ts";
import { rankSum, signedRank } from "./ranks.ts";
import { average, type RankTest, type Sample, varianceOf } from "./sample.ts";
import { normalP } from "./tails.ts";

const ROUNDING = 1e-12;

function differencesOf(before: number[], after: number[]): number[] {
  return before.map((from, at) => {
    const difference = (after[at] ?? from) - from;
    return Math.abs(difference) > ROUNDING * Math.abs(from) ? difference : 0;
  });
}

/**
 * A rank test on each instruction's mean. Ranks also answer to shape, and a mean of ten runs has another shape than a
 * single run. So where the shapes differ by construction, the difference of the means must be significant as well.
 */
export function levelTest(sample: Sample, shapesDiffer = false): RankTest {
  const [before, after] = [sample.baseline.map(average), sample.candidate.map(average)];
  const test = sample.paired ? signedRank(differencesOf(before, after)) : rankSum(before, after);
  if (test.p === 1 || !(shapesDiffer || isLopsided(sample))) return test;
  const difference = average(after) - average(before);
  if (difference * test.effect <= 0) return { ...test, p: 1 };
  const variance = sample.paired ? pairedVariance(sample, before, after) : unpairedVariance(sample, before, after);
  return { ...test, p: Math.max(test.p, normalP(difference / Math.sqrt(variance))) };
}

/** One side has more runs of an instruction, by enough to move a rank test by about a quarter of its standard error. */
function isLopsided({ paired, baseline, candidate }: Sample): boolean {
  const scale = Math.sqrt(Math.min(baseline.length, candidate.length));
  if (!paired) return Math.abs(meanInverse(baseline) - meanInverse(candidate)) * scale > 0.25;
  const lead = sum(baseline, (runs, at) => Math.sign(runs.length - (candidate[at]?.length ?? 0)));
  return Math.abs(lead) > scale / 2;
}

function meanInverse(units: number[][]): number {
  return average(units.map(({ length }) => 1 / length));
}

/** The larger of the variance between instructions and the variance from dealing the runs to the sides at random. */
function pairedVariance({ baseline, candidate }: Sample, before: number[], after: number[]): number {
  const dealt = sum(baseline, (own, at) => {
    const other = candidate[at] ?? [];
    return varianceOf(own.concat(other)) * (1 / own.length + 1 / other.length);
  });
  return Math.max(varianceOf(differencesOf(before, after)), dealt / before.length) / before.length;
}

function unpairedVariance({ baseline, candidate }: Sample, before: number[], after: number[]): number {
  const between = varianceOf(before) / before.length + varianceOf(after) / after.length;
  const weight = meanInverse(baseline) / before.length + meanInverse(candidate) / after.length;
  return Math.max(between, varianceOf(pooled(baseline.concat(candidate))) * weight);
}
