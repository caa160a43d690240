import { descending, difference, mean, sum } from "d3-array";
import { byName, MISSING } from "../../query/fields.ts";
import { type Filter, SCORED } from "../../query/filter.ts";
import { groupBy } from "../../query/grouping.ts";
import { nameOf } from "../by-instruction.ts";
import type { Estimate } from "../intervals.ts";
import { type Arm, armOf, isBaseline, isPlainSharded, partnerOf } from "./arms.ts";
import { chanceOfLead, meanDifference } from "./differences.ts";

export interface Contender {
  model: string | null;
  accuracy: number;
  /** Its single-turn accuracy less this one, on those of the instructions that it ran both ways. */
  loss: number | null;
  /** The leader's lead over it is more than chance and the picking of a leader explain. */
  beaten: boolean;
}

/** The models on one task under one condition, on the instructions that all of them ran. */
export interface Route {
  task: string | null;
  condition: string;
  synthetic: boolean;
  /** Most accurate first. */
  contenders: Contender[];
  /** The first beats all the others. */
  decided: boolean;
  /** Of the first over the second. */
  lead: Estimate;
  /** Models that ran too few of the same instructions. */
  leftOut: (string | null)[];
  instructions: number;
  conversations: number;
  pick: Filter;
}

/** The chance, on each task, of naming a model that is not the best. */
export const FALSE_WINNERS = 0.05;

/** The multi-turn conditions that several models ran: plain sharded first, then by the number of models. */
export function routable(arms: Arm[]): string[] {
  const multiTurn = arms.filter((arm) => !isBaseline(arm));
  return [...groupBy(multiTurn, (arm) => arm.condition)]
    .filter(([, own]) => own.length > 1)
    .sort(
      ([a, x], [b, y]) => descending(isPlainSharded(x[0]), isPlainSharded(y[0])) || y.length - x.length || byName(a, b),
    )
    .map(([condition]) => condition);
}

/** A script is never set against a real model. */
export function routes(arms: Arm[], condition: string, baseline?: string): Route[] {
  const baselines = arms.filter(isBaseline);
  const parts = arms
    .filter((arm) => arm.condition === condition)
    .flatMap(({ rows }) => [...groupBy(rows, (row) => row.group).values()]);
  return [...groupBy(parts, ([{ task, synthetic }]) => JSON.stringify([task, synthetic])).values()]
    .flatMap(
      (own) =>
        route(
          own.map((rows) => armOf(rows)),
          (arm) => partnerOf(arm, baselines, baseline),
        ) ?? [],
    )
    .sort((a, b) => byName(a.task, b.task) || Number(a.synthetic) - Number(b.synthetic));
}

function route(all: Arm[], baselineOf: (arm: Arm) => Arm | undefined): Route | null {
  const { arms, instructions } = commonGround(all);
  const ranked = arms
    .map((arm) => ({ arm, scores: instructions.map((one) => arm.results.get(one)?.score ?? 0) }))
    .sort((a, b) => descending(sum(a.scores), sum(b.scores)));
  const [first, second] = ranked;
  if (!first || !second) return null;
  const leadOver = (scores: number[]): number[] => first.scores.map((score, at) => score - (scores[at] ?? 0));
  // Any of the models could have come first by luck, so each gets its share of the allowance.
  const level = FALSE_WINNERS / ranked.length;
  const contenders = ranked.map(({ arm, scores }) => {
    const atOnce = baselineOf(arm)?.results;
    const lost = (one: number, at: number): number => (atOnce?.get(one)?.score ?? Number.NaN) - (scores[at] ?? 0);
    return {
      model: arm.model,
      accuracy: mean(scores) ?? 0,
      loss: mean(instructions, lost) ?? null,
      beaten: arm !== first.arm && chanceOfLead(leadOver(scores)) <= level,
    };
  });
  const [{ task, synthetic }] = first.arm.rows;
  const { condition } = first.arm;
  const model = arms.map((arm) => arm.model ?? MISSING);
  const isAll = arms.every(({ results }) => results.size === instructions.length);
  return {
    task,
    condition,
    synthetic,
    contenders,
    decided: contenders.slice(1).every(({ beaten }) => beaten),
    lead: meanDifference(leadOver(second.scores)),
    leftOut: Array.from(difference(all, arms), (arm) => arm.model),
    instructions: instructions.length,
    conversations: sum(arms, ({ results }) => sum(instructions, (one) => results.get(one)?.runs.length)),
    pick: {
      ...SCORED,
      task: [task ?? MISSING],
      condition: [condition],
      model,
      ...(!isAll && { instruction: instructions.flatMap((one) => first.arm.results.get(one) ?? []).map(nameOf) }),
    },
  };
}

/** Starts from the two models with most in common, and takes each other one that leaves at least half of that. */
function commonGround(all: Arm[]): { arms: Arm[]; instructions: number[] } {
  const ranBy = (arm: Arm, instructions: number[]): number[] => instructions.filter((one) => arm.results.has(one));
  let ground = { arms: [] as Arm[], instructions: [] as number[] };
  const mayDoBetter = ({ results }: Arm): boolean => results.size > ground.instructions.length;
  for (const [at, a] of all.entries()) {
    const own = [...a.results.instructions];
    for (const b of mayDoBetter(a) ? all.slice(at + 1) : []) {
      const instructions = mayDoBetter(a) && mayDoBetter(b) ? ranBy(b, own) : [];
      if (instructions.length > ground.instructions.length) ground = { arms: [a, b], instructions };
    }
  }
  if (ground.arms.length === 0) return ground;
  const pair = [...ground.arms];
  const fewest = ground.instructions.length / 2;
  for (const arm of all.toSorted((a, b) => b.results.size - a.results.size)) {
    const left = ranBy(arm, ground.instructions);
    if (pair.includes(arm) || left.length < fewest) continue;
    ground.arms.push(arm);
    ground.instructions = left;
  }
  return ground;
}
