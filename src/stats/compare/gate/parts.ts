import { rollup } from "d3-array";
import { groupBy, pooled } from "../../../query/grouping.ts";
import type { Row } from "../../../query/rows.ts";
import { bothSides, type Design, pairsIn, sampleOf, type Unit, valuesOf } from "../design.ts";
import { levelTest } from "../inference/level.ts";
import type { RankTest, Sample } from "../inference/sample.ts";
import { meansOf } from "../measure.ts";
import type { Sides } from "../result.ts";
import { allSignals, type Signal, signalNamed } from "../signals.ts";
import { ends, pValue } from "../wording.ts";
import { exceeds, type Limits, type Ruling } from "./limits.ts";
import { isLarge, worseningOf } from "./signals.ts";

/** Two-sided, over all parts. The whole's tests use the rest of the gate's 5% of false failures. */
const ALPHAS = { success: 0.02, costs: 0.01 };
/** Chance seldom doubles a cost as well as making it significant, so a doubling is held to the usual level. */
const DOUBLED_ALPHA = 0.05;
/** The gate cannot tell where a part has a large move with a corrected p up to this. */
const DOUBTFUL = 0.25;
/**
 * It also cannot tell where success fell this far in a part with this many runs, though no test of so few is
 * significant.
 */
const BROKEN = { runs: 3, fall: 0.8 };
const WORTH_A_REMARK = 0.01;

interface Check {
  where: string;
  signal: Signal;
  means: Sides<number>;
  test: RankTest;
  isBroken: boolean;
}

type Part = [name: string, design: Design];

/** The design within each value that both sides hold. A pair goes by its baseline, which may name its task otherwise. */
function divided(design: Design, nameOf: (row: Row) => string | null): Part[] {
  const unitsOf = (side: keyof Sides<unknown>): Map<string | null, Unit[]> => {
    const units: [string | null, Unit][] = design.paired
      ? pairsIn(design).map((pair) => [nameOf(pair.baseline[0].row), pair[side]])
      : design[side].flatMap((runs) => [...groupBy(runs, ({ row }) => nameOf(row))]);
    return rollup(
      units,
      (own) => own.map(([, runs]) => runs),
      ([name]) => name,
    );
  };
  const [before, after] = [unitsOf("baseline"), unitsOf("candidate")];
  return [...before].flatMap(([name, baseline]): Part[] => {
    const candidate = after.get(name);
    return name !== null && candidate ? [[name, { ...design, baseline, candidate }]] : [];
  });
}

/** Each task, each condition and each task under each condition. The same runs are never tested twice. */
function partsOf(design: Design): Part[] {
  const conditionOf = design.matching.condition ?? (() => null);
  const tasks = divided(design, ({ task }) => task);
  const cells = tasks.flatMap(([task, own]) =>
    divided(own, conditionOf).map(([condition, cell]): Part => [`${task} under ${condition}`, cell]),
  );
  const idOf = ({ baseline }: Design): string =>
    [...new Set(pooled(baseline).map(({ row }) => `${row.task} ${row.condition}`))].sort().join();
  const distinct = groupBy([...tasks, ...divided(design, conditionOf), ...cells], ([, part]) => idOf(part));
  distinct.delete(idOf(design));
  return [...distinct.values()].map(([first]) => first);
}

function checkOf(where: string, signal: Signal, sample: Sample, mayBreak: boolean): Check[] {
  const runs = Math.min(pooled(sample.baseline).length, pooled(sample.candidate).length);
  if (runs === 0) return [];
  const means = meansOf(sample);
  const isBroken = mayBreak && runs >= BROKEN.runs && worseningOf(signal, means) >= BROKEN.fall;
  return [{ where, signal, means, test: levelTest(sample, signal.relative), isBroken }];
}

/** An instruction with many repeats can be shown to have broken by its own runs. */
function repeatChecks(design: Design, signal: Signal): Check[] {
  return pairsIn(design).flatMap((pair) => {
    if (pair.baseline.length < BROKEN.runs) return [];
    const values = bothSides(pair, (runs) => valuesOf(runs, signal.of));
    const sample = { paired: false, ...bothSides(values, (side) => side.map((value) => [value])) };
    const { task, taskId, condition } = pair.baseline[0].row;
    const where = [task ?? "task", taskId, design.byCondition && condition && `under ${condition}`]
      .filter(Boolean)
      .join(" ");
    return checkOf(where, signal, sample, false);
  });
}

/** Tarone's form of Bonferroni's correction: it counts only the tests that could have been significant among so many. */
function familySize(checks: Check[], alpha: number): number {
  const leasts = checks.map(({ test }) => test.least).sort((a, b) => a - b);
  let size = 1;
  while ((leasts[size] ?? 1) <= alpha / size) size++;
  return size;
}

function ruleOnFamily(checks: Check[], alpha: number, limits: Limits): Ruling[] {
  const sizes = new Map([alpha, DOUBLED_ALPHA, DOUBTFUL].map((level) => [level, familySize(checks, level)]));
  return checks.flatMap(({ where, signal, means, test: { p, effect }, isBroken }): Ruling[] => {
    const { name, label, worse } = signal;
    if (effect < 0 !== (worse === "fell") || !exceeds(worseningOf(signal, means), means.baseline, limits.get(name)))
      return [];
    const moved = `Within ${where}: ${label} ${worse ?? "rose"} ${ends({ name, ...means })}`;
    const level = name !== "success" && isLarge(signal, means) ? DOUBLED_ALPHA : alpha;
    const corrected = (at: number): number => p * (sizes.get(at) ?? checks.length);
    if (corrected(level) <= level)
      return [{ name, kind: "failed", sentence: `${moved} (p ${pValue(corrected(level))}).` }];
    if (isBroken || (corrected(DOUBTFUL) <= DOUBTFUL && isLarge(signal, means)))
      return [
        { name, kind: "cannot tell", sentence: `${moved}, and there are too few runs to tell that from chance.` },
      ];
    return p <= WORTH_A_REMARK
      ? [{ name, kind: "remark", sentence: `${moved}, which among so many tests may be chance.` }]
      : [];
  });
}

/** A regression in one part can be lost in the whole, or hidden by a gain elsewhere. */
export function ruleOnParts(design: Design, limits: Limits): Ruling[] {
  const parts = partsOf(design);
  const success = signalNamed("success");
  const gated = allSignals().filter(({ name, gated }) => (limits.has(name) ? limits.get(name) !== "off" : gated));
  const checksOf = (signal: Signal): Check[] =>
    parts.flatMap(([where, part]) => checkOf(where, signal, sampleOf(part, signal.of), signal === success));
  const successes = gated.includes(success) ? [...checksOf(success), ...repeatChecks(design, success)] : [];
  const costs = gated.filter((signal) => signal !== success).flatMap(checksOf);
  return [...ruleOnFamily(successes, ALPHAS.success, limits), ...ruleOnFamily(costs, ALPHAS.costs, limits)];
}
