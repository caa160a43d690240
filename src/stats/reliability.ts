import { ascending, extent, mean, min, quantileSorted, range, sum } from "d3-array";
import { countOf, groupByRank } from "../query/grouping.ts";
import { isScored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { bootstrap, type Estimate, MOST_RESAMPLED, normal, wilson } from "./intervals.ts";

/** The values of one model's runs of one instruction under one condition. Every figure starts from these. */
interface Runs {
  /** Its rank among the instructions. */
  instruction: number;
  /** In ascending order. */
  values: number[];
}

export function runsOf<R extends TableRow>(rows: R[], measure: (row: R) => number): Runs[] {
  // Rows lie in memory in their own order, and are several times as quick to read in it.
  const values = rows.map(measure);
  const instructions = rows.map((row) => row.instructionRank);
  const ranks = rows.map((row) => row.repeatsRank);
  return groupByRank(range(rows.length), (at) => ranks[at] ?? 0).map((runs) => ({
    instruction: instructions[runs[0]] ?? 0,
    values: runs.length === 1 ? [values[runs[0]] ?? 0] : runs.map((at) => values[at] ?? 0).sort(ascending),
  }));
}

export function scoresOf(rows: TableRow[]): Runs[] {
  return runsOf(rows.filter(isScored), (row) => row.score);
}

export function performance(all: Runs[]): number | null {
  return mean(all, ({ values }) => mean(values)) ?? null;
}

/** The mean over instructions of a figure of their runs, with an interval that takes instructions as the units. */
export function estimate(all: Runs[], figure: (values: number[]) => number | undefined = mean): Estimate | null {
  const units: Unit[] = [];
  let unit: Unit | undefined;
  // `runsOf` keeps the runs of one instruction together.
  for (const { instruction, values } of all) {
    if (unit?.instruction !== instruction) {
      unit = { instruction, total: 0, count: 0 };
      units.push(unit);
    }
    unit.total += figure(values) || 0;
    unit.count++;
  }
  if (units.length === 0) return null;
  // One pass or fail for each instruction is a plain rate, and resampling one that is all 0 or all 1 shows no doubt.
  if (units.every(({ total, count }) => count === 1 && (total === 0 || total === 1))) {
    return wilson(
      sum(units, ({ total }) => total),
      units.length,
    );
  }
  if (units.length <= MOST_RESAMPLED) return bootstrap([units], ([drawn = []]) => meanOf(drawn));
  const value = meanOf(units);
  const [least, most] = extent(units, ({ total, count }) => total / count);
  return normal(
    value,
    units.map(({ total, count }) => (total - value * count) / all.length),
    least,
    most,
  );
}

interface Unit {
  instruction: number;
  total: number;
  count: number;
}

function meanOf(units: Unit[]): number {
  let total = 0;
  let count = 0;
  for (const unit of units) {
    total += unit.total;
    count += unit.count;
  }
  return total / count;
}

export interface Spread {
  /** The 90th percentile. */
  aptitude: number;
  /** The 10th percentile. */
  floor: number;
  unreliability: number;
}

export function repeated(all: Runs[]): Runs[] {
  return all.filter(({ values }) => values.length >= 2);
}

export function spread(all: Runs[]): Spread | null {
  const runs = repeated(all);
  const aptitude = mean(runs, ({ values }) => quantileSorted(values, 0.9));
  const floor = mean(runs, ({ values }) => quantileSorted(values, 0.1));
  return aptitude === undefined || floor === undefined ? null : { aptitude, floor, unreliability: aptitude - floor };
}

/** C(successes, k) / C(runs, k) for k from 1 to `most`: the chance that k of the runs, drawn without replacement, all pass. */
export function allPass(values: number[], most: number): number[] {
  const successes = countOf(values, (value) => value === 1);
  let chance = 1;
  return range(most).map((drawn) => {
    chance *= Math.max(0, successes - drawn) / (values.length - drawn);
    return chance;
  });
}

export function fewestRuns(all: Runs[]): number {
  return min(all, ({ values }) => values.length) ?? 0;
}

export function passHatK(all: Runs[]): number[] {
  const most = fewestRuns(all);
  const curves = all.map(({ values }) => allPass(values, most));
  return range(most).map((at) => mean(curves, (curve) => curve[at]) ?? 0);
}

/** Leaves out the tasks that give partial credit, such as BLEU: there, a score below 1 is not a failure. */
export function passOrFailOnly(rows: TableRow[]): TableRow[] {
  const partial = new Set(rows.filter(({ score }) => score !== null && score > 0 && score < 1).map(({ task }) => task));
  return rows.filter((row) => isScored(row) && !partial.has(row.task));
}
