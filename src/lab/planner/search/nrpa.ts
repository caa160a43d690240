// Nested rollout policy adaptation (Rosin, 2011). Our changes are a lean towards customary acts, a larger step,
// carrying the search from turn to turn, and leaving the first move's weights unadapted.

import { greatest, max, mean } from "d3-array";
import { adapt, type Policy, probabilities } from "./policy.ts";
import { choiceAt, type Rollout, type RolloutOptions, Rollouts, type SearchProblem, type Stop } from "./rollouts.ts";

export interface SearchOptions extends RolloutOptions {
  /** A search plays `iterations` to the power of `level` rollouts. */
  level: number;
  iterations: number;
  /** Adapts to every move but the first, so that the search does not settle early on the one act that will be played. */
  keepFirstOpen?: boolean;
  /** How far the weights move each time. Rosin's is 1. */
  step?: number;
  /** What an earlier search learnt: its weights, and the rest of its best sequence, which is the first rollout. */
  policy?: Policy;
  plan?: string[];
}

/** The top level's policy after one of its iterations. Iteration 0 is the policy that it started with. */
export interface TracePoint<Act extends string> {
  iteration: number;
  rollouts: number;
  bestReward: number | null;
  /** How likely each legal act is to be played first. */
  first: { act: Act; probability: number }[];
}

/** A legal first act, with the rollouts that began with it. */
export interface RankedAct<Act extends string> {
  act: Act;
  /** Under the final policy. */
  probability: number;
  rollouts: number;
  meanReward: number | null;
  bestReward: number | null;
}

export interface Search<State, Act extends string> {
  /** Null where it was stopped before any rollout ended. */
  best: Rollout<State, Act> | null;
  rollouts: Rollout<State, Act>[];
  /** By best reward, then by probability. */
  ranked: RankedAct<Act>[];
  policy: Policy;
  trace: TracePoint<Act>[];
  calls: number;
  stopped: Stop | null;
}

/** Nested rollout policy adaptation (Rosin, 2011). When it is stopped it gives what it has found so far. */
export async function nrpa<State, Act extends string>(
  problem: SearchProblem<State, Act>,
  options: SearchOptions,
): Promise<Search<State, Act>> {
  const rollouts = new Rollouts(problem, options);
  let adapted: Policy = { ...options.policy };
  if (options.keepFirstOpen) delete adapted[problem.phase(problem.start)];
  const trace: TracePoint<Act>[] = [
    { iteration: 0, rollouts: 0, bestReward: null, first: firstActs(problem, adapted) },
  ];

  async function search(level: number, given: Policy): Promise<Rollout<State, Act> | null> {
    if (level === 0) return rollouts.play(given, rollouts.finished.length === 0 ? options.plan : []);
    let policy = given;
    let best: Rollout<State, Act> | null = null;
    for (let iteration = 1; iteration <= options.iterations; iteration++) {
      const found = await search(level - 1, policy);
      if (!found) break;
      if (!best || found.reward >= best.reward) best = found;
      policy = adapt(policy, options.keepFirstOpen ? best.moves.slice(1) : best.moves, options.step);
      if (level < options.level) continue;
      adapted = policy;
      const first = firstActs(problem, policy);
      trace.push({ iteration, rollouts: rollouts.finished.length, bestReward: best.reward, first });
    }
    return best;
  }

  const best = await search(options.level, adapted);
  return { best, trace, ...summary(problem, rollouts, adapted) };
}

/** The same number of rollouts as `nrpa` plays, with every weight left at 0. */
export async function bestOfN<State, Act extends string>(
  problem: SearchProblem<State, Act>,
  options: SearchOptions,
): Promise<Search<State, Act>> {
  const { level, iterations } = options;
  const policy: Policy = {};
  const rollouts = new Rollouts(problem, options);
  for (let played = 0; played < iterations ** level && !rollouts.stopped; played++) await rollouts.play(policy);
  const best = greatest(rollouts.finished, ({ reward }) => reward) ?? null;
  return { best, trace: [], ...summary(problem, rollouts, policy) };
}

function firstActs<State, Act extends string>(
  problem: SearchProblem<State, Act>,
  policy: Policy,
): TracePoint<Act>["first"] {
  const choice = choiceAt(problem, problem.start);
  const shares = probabilities(policy, choice);
  return choice.legal.map((act, at) => ({ act, probability: shares[at] ?? 0 }));
}

function summary<State, Act extends string>(
  problem: SearchProblem<State, Act>,
  { finished, calls, stopped }: Rollouts<State, Act>,
  policy: Policy,
): Omit<Search<State, Act>, "best" | "trace"> {
  const ranked = firstActs(problem, policy).map(({ act, probability }) => {
    const rewards = finished.filter(({ moves }) => moves[0]?.act === act).map(({ reward }) => reward);
    const [meanReward = null, bestReward = null] = [mean(rewards), max(rewards)];
    return { act, probability, rollouts: rewards.length, meanReward, bestReward };
  });
  ranked.sort((a, b) => (b.bestReward ?? -Infinity) - (a.bestReward ?? -Infinity) || b.probability - a.probability);
  return { rollouts: finished, ranked, policy, calls, stopped };
}
