import { sum } from "d3-array";
import { countOf } from "../query/grouping.ts";
import { isAbout, rulingsOf } from "../query/reviews.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Estimate, wilson } from "./intervals.ts";

/** What reviewers' rulings on a kind's findings say of it in these conversations. */
export interface Calibration {
  /** The share of conversations that have it, as detected. */
  detected: number;
  /** The same, where a finding that nobody ruled on counts for the chance that it is right. */
  corrected: Estimate;
  /** The lowest confidence that would make enough findings right. Null where they are already, or none would. */
  threshold: { value: number; right: number; kept: number; lost: number } | null;
}

/** Counted in conversations, since the findings of one tend to be right or wrong together. */
export const ENOUGH_RULED = 10;
export const WANTED_PRECISION = 0.8;
const FEWEST_KEPT = 5;

interface Ruled {
  confidence: number;
  present: boolean;
}

const rightIn = (ruled: Ruled[]): number => countOf(ruled, ({ present }) => present);

function fittingThreshold(ruled: Ruled[]): Calibration["threshold"] {
  if (rightIn(ruled) >= WANTED_PRECISION * ruled.length) return null;
  const cuts = [...new Set(ruled.map(({ confidence }) => Math.floor(confidence * 100 + 1e-9) / 100))];
  for (const value of cuts.sort((a, b) => a - b)) {
    const kept = ruled.filter(({ confidence }) => confidence >= value);
    const right = rightIn(kept);
    if (kept.length >= FEWEST_KEPT && right >= WANTED_PRECISION * kept.length) {
      return { value, right, kept: kept.length, lost: rightIn(ruled) - right };
    }
  }
  return null;
}

/** Null until enough was ruled on. `labelled` are those of the rows that have labels. */
export function calibrate(kind: string, rows: TableRow[], labelled: TableRow[]): Calibration | null {
  const findingsIn = (row: TableRow): TableRow["detected"] => row.detected.filter((one) => one.kind === kind);
  const reviews = new Map(
    labelled.map((row) => {
      const rulings = rulingsOf(row.labels).filter((one) => one.kind === kind);
      const ruled = findingsIn(row).flatMap((finding) => {
        const ruling = rulings.findLast((one) => isAbout(one, finding));
        return ruling ? { confidence: finding.confidence ?? 1, present: ruling.present } : [];
      });
      return [row, { ruled, isSure: rulings.some(({ present }) => present) }];
    }),
  );
  if (countOf([...reviews.values()], ({ ruled }) => ruled.length > 0) < ENOUGH_RULED) return null;
  const ruled = [...reviews.values()].flatMap((one) => one.ruled);
  const precision = wilson(rightIn(ruled), ruled.length);
  const checked = rows.flatMap((row) => {
    const { ruled = [], isSure = false } = reviews.get(row) ?? {};
    const found = row.failureDetected ? findingsIn(row).length : 0;
    return isSure || found > 0 || row.kindsChecked.includes(kind) ? { found, open: found - ruled.length, isSure } : [];
  });
  const share = (chance: (open: number) => number): number =>
    sum(checked, ({ open, isSure }) => (isSure ? 1 : open > 0 ? chance(open) : 0)) / checked.length;
  return {
    detected: countOf(checked, ({ found }) => found > 0) / checked.length,
    corrected: {
      value: share(() => precision.value),
      low: share(() => precision.low ?? 0),
      // The upper bound treats each finding as an independent chance that its conversation has the fault.
      high: share((open) => 1 - (1 - (precision.high ?? 1)) ** open),
    },
    threshold: fittingThreshold(ruled),
  };
}
