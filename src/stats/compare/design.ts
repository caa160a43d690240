import { groupBy } from "../../query/grouping.ts";
import type { Sample } from "./inference/sample.ts";
import { type Matching, matchingOf } from "./matching.ts";
import type { Sides } from "./result.ts";
import type { Run } from "./runs.ts";

/** The runs of one instruction under one condition. */
export type Unit = [Run, ...Run[]];

/** Each side's runs, by instruction and condition. When paired, the sides list the same instructions in the same order. */
export interface Design extends Sides<Unit[]> {
  paired: boolean;
  /** Before pairing left any out. */
  instructions: Sides<number>;
  shared: number;
  matching: Matching;
  /** A side has several conditions, and their runs are kept apart. */
  byCondition: boolean;
}

export function bothSides<From, To>(sides: Sides<From>, make: (side: From) => To): Sides<To> {
  return { baseline: make(sides.baseline), candidate: make(sides.candidate) };
}

/**
 * Pairs where the sides share at least half the instructions of the smaller. Instructions are sorted, so that seeded
 * draws give the same figures whatever order the files came in.
 */
export function designOf(runs: Sides<Run[]>): Design {
  const matching = matchingOf(bothSides(runs, (side) => side.map(({ row }) => row)));
  const { instruction, condition } = matching;
  const hasSeveral = [runs.baseline, runs.candidate].some((side) =>
    side.some(({ row }) => row.condition !== side[0]?.row.condition),
  );
  // Runs under two conditions are not repeats of each other.
  const unitOf = ({ row }: Run): string =>
    condition && hasSeveral ? `${instruction(row)} ${condition(row)}` : instruction(row);
  const groups = bothSides(runs, (side) => groupBy(side, unitOf));
  const instructions = bothSides(groups, ({ size }) => size);
  const shared: string[] = [];
  for (const [unit, [first]] of groups.baseline) {
    if (first.row.taskId !== null && groups.candidate.has(unit)) shared.push(unit);
  }
  const paired = shared.length > 0 && shared.length * 2 >= Math.min(instructions.baseline, instructions.candidate);
  shared.sort();
  const units = bothSides(groups, (side) =>
    (paired ? shared : [...side.keys()].sort()).map((name) => side.get(name) as Unit),
  );
  return {
    ...units,
    paired,
    instructions,
    shared: shared.length,
    matching,
    byCondition: hasSeveral && condition !== null,
  };
}

/** Empty where the design is unpaired. */
export function pairsIn({ paired, baseline, candidate }: Design): Sides<Unit>[] {
  return paired ? baseline.map((runs, at) => ({ baseline: runs, candidate: candidate[at] as Unit })) : [];
}

export function valuesOf<Value>(runs: Run[], of: (run: Run) => Value | null): Value[] {
  // `map` allocates no spare room, as `filter` and `push` do, and most instructions have one run.
  const values = runs.map(of);
  return values.includes(null) ? values.filter((value) => value !== null) : (values as Value[]);
}

/** The known values by instruction. A pair needs one on each side. */
export function sampleOf<Value = number>(design: Design, of: (run: Run) => Value | null): Sample<Value> {
  const { paired } = design;
  const units = bothSides(design, (side) => side.map((runs) => valuesOf(runs, of)));
  const isKnown = (values: Value[], at: number): boolean =>
    paired ? Boolean(units.baseline[at]?.length && units.candidate[at]?.length) : values.length > 0;
  return { paired, ...bothSides(units, (side) => side.filter(isKnown)) };
}
