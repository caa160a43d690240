// The share of the gap that each remedy closes. A remedy is any multi-turn condition outside the sharded family. The
// gap's test is one-sided at 2.5%, which takes at least six instructions.

import { mean, sum } from "d3-array";
import type { Filter } from "../../query/filter.ts";
import { countOf } from "../../query/grouping.ts";
import { nameOf, type Result } from "../by-instruction.ts";
import { bootstrap, type Estimate, MOST_RESAMPLED, normal } from "../intervals.ts";
import { type Arm, isBaseline, isPlainSharded, partnerOf } from "./arms.ts";
import { chanceOfLead, meanDifference } from "./differences.ts";
import { numberIn } from "./recorded.ts";

/** One model under one remedy, on the instructions that it also ran single-turn and sharded. */
export interface Closure {
  model: string | null;
  remedy: string;
  baseline: string;
  sharded: string;
  accuracy: { baseline: number; sharded: number; remedy: number };
  /** Baseline less sharded. */
  gap: Estimate;
  /** Remedy less sharded. */
  gain: Estimate;
  /** Gain over gap. Null where the gap cannot be told from zero, since the ratio could then be anything. */
  closed: Estimate | null;
  /** For each conversation, on the instructions where both sides recorded `total_tokens`. */
  tokens: { extra: Estimate; sharded: number; instructions: number } | null;
  instructions: number;
  conversations: number;
  pick: Filter;
}

interface Trio {
  baseline: Result;
  sharded: Result;
  remedy: Result;
}

interface Step {
  gap: number;
  gain: number;
}

/** `sharded` names the condition that stands for no remedy, for the models that ran it. */
export function closures(arms: Arm[], chosen: { baseline?: string; sharded?: string }): Closure[] {
  const baselines = arms.filter(isBaseline);
  const untreated = arms.filter((arm) => isPlainSharded(arm) || arm.condition === chosen.sharded);
  return arms
    .filter((arm) => !isBaseline(arm) && arm.family !== "sharded" && arm.condition !== chosen.sharded)
    .flatMap((remedy) => {
      const sharded = partnerOf(remedy, untreated, chosen.sharded);
      const baseline = partnerOf(remedy, baselines, chosen.baseline);
      return (sharded && baseline && closure(baseline, sharded, remedy)) ?? [];
    });
}

function closure(baseline: Arm, sharded: Arm, remedy: Arm): Closure | null {
  const trios = remedy.results
    .paired(baseline.results, (result, atOnce, instruction): Trio | null => {
      const inShards = sharded.results.get(instruction);
      return inShards ? { baseline: atOnce, sharded: inShards, remedy: result } : null;
    })
    .filter((trio) => trio !== null);
  if (trios.length === 0) return null;
  const steps = trios.map((one) => ({
    gap: one.baseline.score - one.sharded.score,
    gain: one.remedy.score - one.sharded.score,
  }));
  const gaps = steps.map(({ gap }) => gap);
  const gap = meanDifference(gaps);
  // Resampling a handful of instructions that agree shows no doubt, so the gap must pass a permutation test too.
  const isClear = gap.low !== null && gap.low > 0 && chanceOfLead(gaps) <= 0.025;
  const accuracy = (side: "baseline" | "sharded" | "remedy"): number => mean(trios, (one) => one[side].score) ?? 0;
  return {
    model: remedy.model,
    remedy: remedy.condition,
    baseline: baseline.condition,
    sharded: sharded.condition,
    accuracy: { baseline: accuracy("baseline"), sharded: accuracy("sharded"), remedy: accuracy("remedy") },
    gap,
    gain: meanDifference(steps.map(({ gain }) => gain)),
    closed: isClear ? shareClosed(steps) : null,
    tokens: extraTokens(trios),
    instructions: trios.length,
    conversations: sum(trios, (one) => one.remedy.runs.length),
    pick: { ...remedy.pick, ...onlyShared(trios, remedy, [sharded, baseline]) },
  };
}

function shareClosed(steps: Step[]): Estimate | null {
  if (steps.length <= MOST_RESAMPLED) return bootstrap([steps], ([drawn = []]) => ratio(drawn));
  const value = ratio(steps) ?? 0;
  const gaps = sum(steps, ({ gap }) => gap);
  return normal(
    value,
    steps.map(({ gap, gain }) => (gain - value * gap) / gaps),
  );
}

function ratio(steps: Step[]): number | null {
  let gaps = 0;
  let gains = 0;
  for (const { gap, gain } of steps) {
    gaps += gap;
    gains += gain;
  }
  return gaps > 1e-9 ? gains / gaps : null;
}

function extraTokens(trios: Trio[]): Closure["tokens"] {
  const tokensOf = ({ runs }: Result): number | undefined => mean(runs, (row) => numberIn(row, "total_tokens"));
  const known = trios.flatMap(({ sharded, remedy }) => {
    const [before, after] = [tokensOf(sharded), tokensOf(remedy)];
    return before === undefined || after === undefined ? [] : { before, after };
  });
  if (known.length === 0) return null;
  return {
    extra: meanDifference(known.map(({ before, after }) => after - before)),
    sharded: mean(known, ({ before }) => before) ?? 0,
    instructions: known.length,
  };
}

/** A list of instructions makes a long address, so it is used only where no one partner marks them out. */
function onlyShared(trios: Trio[], remedy: Arm, partners: Arm[]): Filter {
  const own = [...remedy.results.instructions];
  const limiting = partners.find(({ results }) => countOf(own, (one) => results.has(one)) === trios.length);
  return limiting ? { pairedWith: [limiting.condition] } : { instruction: trios.map((one) => nameOf(one.remedy)) };
}
