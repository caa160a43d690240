import { greatest, intersection, sum } from "d3-array";
import { pooled } from "../../../query/grouping.ts";
import { bothSides, type Design, designOf, sampleOf, type Unit } from "../design.ts";
import { ALPHA } from "../inference/holm.ts";
import { levelTest } from "../inference/level.ts";
import { average, varianceOf } from "../inference/sample.ts";
import type { ChangePoint } from "../result.ts";
import type { Run } from "../runs.ts";
import type { Signal } from "../signals.ts";

/** A signal's values, by bin. */
interface Track {
  signal: Signal;
  values: number[][];
}

interface Cut {
  bin: number;
  p: number;
}

/** In standard errors. A smaller step in a long stretch is not worth the time that a test takes. */
const LEAST_STEP = 2.5;
const LONG_STRETCH = 5000;

/** The bin at which the mean steps furthest, for the number of runs on either side. */
function likeliestCut(values: number[][], from: number, to: number): number | null {
  const stretch = pooled(values.slice(from, to));
  const [centre, variance, all] = [average(stretch), varianceOf(stretch), stretch.length];
  const steps: { bin: number; size: number }[] = [];
  let [runs, excess] = [0, 0];
  for (let bin = from; bin < to; bin++) {
    const own = values[bin] ?? [];
    if (runs > 0 && own.length > 0) {
      steps.push({ bin, size: Math.abs(excess) / Math.sqrt((variance * runs * (all - runs)) / all) });
    }
    runs += own.length;
    excess += sum(own) - centre * own.length;
  }
  const step = greatest(steps, ({ size }) => size);
  return step && (all < LONG_STRETCH || step.size >= LEAST_STEP) ? step.bin : null;
}

/** A log that goes on to another task has not changed in level, so unpaired runs count only where both sides have their task. */
export function likeForLike(baseline: Run[], candidate: Run[]): Design {
  const design = designOf({ baseline, candidate });
  const tasks = intersection(...[baseline, candidate].map((side) => new Set(side.map(({ row }) => row.task))));
  const kept = (units: Unit[]): Unit[] => units.filter(([{ row }]) => tasks.has(row.task));
  return design.paired ? design : { ...design, ...bothSides(design, kept) };
}

/**
 * Binary segmentation. The runs before and after the likeliest cut are compared as two cohorts, and the p is multiplied
 * by the number of signals and of places where the cut could have been, so a steady history shows one at most 5% of the time.
 */
export function changePoints(binned: Run[][], tracks: Track[]): Omit<ChangePoint, "at">[][] {
  const varying = tracks.filter(({ values }) => varianceOf(pooled(values)) > 0).length;
  const chances = varying * (binned.filter(({ length }) => length > 0).length - 1);

  // Signals tend to change together, and grouping the runs is the slow part.
  const designs = new Map<string, Design>();
  const designAt = (from: number, bin: number, to: number): Design => {
    const key = `${from} ${bin} ${to}`;
    const design = designs.get(key) ?? likeForLike(pooled(binned.slice(from, bin)), pooled(binned.slice(bin, to)));
    designs.set(key, design);
    return design;
  };

  const cutsIn = (track: Track, from: number, to: number): Cut[] => {
    const bin = likeliestCut(track.values, from, to);
    if (bin === null) return [];
    const p = levelTest(sampleOf(designAt(from, bin, to), track.signal.of)).p * Math.max(1, chances);
    return p <= ALPHA ? [...cutsIn(track, from, bin), { bin, p }, ...cutsIn(track, bin, to)] : [];
  };

  return tracks.map((track) =>
    cutsIn(track, 0, binned.length).map((cut, at, cuts) => ({
      ...cut,
      before: average(pooled(track.values.slice(cuts[at - 1]?.bin ?? 0, cut.bin))),
      after: average(pooled(track.values.slice(cut.bin, cuts[at + 1]?.bin))),
    })),
  );
}
