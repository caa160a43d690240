import { max } from "d3-array";
import type { Estimate } from "../../stats/intervals.ts";
import type { Axis } from "./IntervalChart.tsx";

/** Intervals of ratios can be very long. Past this, they run off the axis. */
const MOST_KEPT = 1.5;

/** For the share of single-turn accuracy that is kept. */
export function keptAxis(kept: Estimate[], ...references: NonNullable<Axis["references"]>): Axis {
  const widest = max(kept, ({ high, value }) => Math.max(value, Math.min(MOST_KEPT, high ?? 0))) ?? 1;
  return { domain: [0, Math.max(1.1, widest)], references: [...references, { value: 1, label: "No loss" }] };
}
