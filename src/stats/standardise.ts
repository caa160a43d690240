import { range, sum } from "d3-array";
import { bootstrap, type Estimate, MOST_RESAMPLED, normal } from "./intervals.ts";

/** One instruction's mean score on each side where it ran. A side is twice its group's number, plus 1 with the mode. */
export interface Parts {
  sides: number[];
  scores: number[];
}

interface Stratum {
  with: number;
  nWith: number;
  without: number;
  nWithout: number;
  weight: number;
}

/** `times` says how often each instruction counts, where that is not once. */
function strataOf(instructions: Parts[], groupCount: number, times?: Uint32Array): Stratum[] {
  const totals = new Float64Array(2 * groupCount);
  const counts = new Uint32Array(2 * groupCount);
  for (let instruction = 0; instruction < instructions.length; instruction++) {
    const weight = times?.[instruction] ?? 1;
    if (weight === 0) continue;
    const { sides, scores } = instructions[instruction] as Parts;
    for (let at = 0; at < sides.length; at++) {
      const side = sides[at] ?? 0;
      totals[side] = (totals[side] ?? 0) + weight * (scores[at] ?? 0);
      counts[side] = (counts[side] ?? 0) + weight;
    }
  }
  const strata: Stratum[] = [];
  for (let side = 0; side < counts.length; side += 2) {
    const nWithout = counts[side] ?? 0;
    const nWith = counts[side + 1] ?? 0;
    const weight = (nWith * nWithout) / (nWith + nWithout);
    strata.push({ with: totals[side + 1] ?? 0, nWith, without: totals[side] ?? 0, nWithout, weight });
  }
  return strata;
}

/** Each side's accuracy, averaged over the groups with Mantel-Haenszel weights. */
export function standardise(
  instructions: Parts[],
  groupCount: number,
  times?: Uint32Array,
): { with: number; without: number } | null {
  const total = { weight: 0, with: 0, without: 0 };
  for (const stratum of strataOf(instructions, groupCount, times)) {
    if (stratum.nWith === 0 || stratum.nWithout === 0) continue;
    total.weight += stratum.weight;
    total.with += (stratum.weight * stratum.with) / stratum.nWith;
    total.without += (stratum.weight * stratum.without) / stratum.nWithout;
  }
  return total.weight > 0 ? { with: total.with / total.weight, without: total.without / total.weight } : null;
}

/** Accuracy with the mode less accuracy without it. Every group must have both sides. */
export function standardisedDifference(instructions: Parts[], groupCount: number): Estimate | null {
  const differenceIn = (drawn: number[]): number | null => {
    const times = new Uint32Array(instructions.length);
    for (const at of drawn) times[at] = (times[at] ?? 0) + 1;
    const accuracy = standardise(instructions, groupCount, times);
    return accuracy && accuracy.with - accuracy.without;
  };
  const all = range(instructions.length);
  if (all.length <= MOST_RESAMPLED) return bootstrap([all], ([drawn = []]) => differenceIn(drawn));
  const difference = differenceIn(all);
  if (difference === null) return null;
  const strata = strataOf(instructions, groupCount);
  const weights = sum(strata, ({ weight }) => weight);
  // A part pulls the figure through its side's mean, and through its group's weight.
  const influence = (side: number, score: number): number => {
    const stratum = strata[Math.floor(side / 2)];
    if (!stratum) return 0;
    const { nWith, nWithout } = stratum;
    const meanWith = stratum.with / nWith;
    const meanWithout = stratum.without / nWithout;
    const otherShare = (side % 2 ? nWithout : nWith) / (nWith + nWithout);
    const residual = side % 2 ? score - meanWith : meanWithout - score;
    return (otherShare * residual + otherShare ** 2 * (meanWith - meanWithout - difference)) / weights;
  };
  return normal(
    difference,
    instructions.map(({ sides, scores }) => sum(sides, (side, at) => influence(side, scores[at] ?? 0))),
    -1,
    1,
  );
}
