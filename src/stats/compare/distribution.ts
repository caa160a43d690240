import { bisectLeft, quantileSorted, range, tickStep } from "d3-array";
import { pooled } from "../../query/grouping.ts";
import { bothSides } from "./design.ts";
import type { Sample } from "./inference/sample.ts";
import type { Bin, SignalChange } from "./result.ts";
import type { Unit } from "./signals.ts";

const BINS = 16;
const QUARTILES = [0, 0.25, 0.5, 0.75, 1];

function binsFor(least: number, most: number, unit: Unit): Bin[] {
  const natural = most > least ? tickStep(least, most, BINS) : 1;
  const step = unit === "share" ? 0.1 : unit === "count" ? Math.max(1, natural) : natural;
  const edge = (index: number): number => Number((index * step).toPrecision(12));
  const indexes = range(Math.floor(least / step) - 1, Math.floor(most / step) + 2);
  return indexes
    .map((at) => ({ from: edge(at), to: edge(at + 1) }))
    .filter(({ from, to }) => to > least && from <= most);
}

/** Both sides' runs, in the same bins. Each side must have some. */
export function distributionsOf(sample: Sample, unit: Unit): Pick<SignalChange, "bins" | "distributions"> {
  const sorted = bothSides(sample, (units) => new Float64Array(pooled(units)).sort());
  const ends = [sorted.baseline, sorted.candidate].flatMap((values) => [values[0] ?? 0, values.at(-1) ?? 0]);
  const bins = binsFor(Math.min(...ends), Math.max(...ends), unit);
  const distributions = bothSides(sorted, (values) => ({
    runs: values.length,
    // Its types ask for an array, but it only reads by index.
    quartiles: QUARTILES.map((share) => quantileSorted(values as unknown as number[], share) ?? 0),
    counts: bins.map(({ from, to }) => bisectLeft(values, to) - bisectLeft(values, from)),
  }));
  return { bins, distributions };
}
