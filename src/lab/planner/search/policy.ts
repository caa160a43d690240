import { sum } from "d3-array";
import type { Chance } from "../../chance.ts";

/** A weight by phase, then by act. One that is missing is 0. */
export type Policy = Record<string, Record<string, number>>;

export interface Choice<Act extends string = string> {
  phase: string;
  legal: readonly Act[];
  /** What is added to each legal act's weight, in their order. It is never adapted. */
  biases?: readonly number[];
}

export interface Move<Act extends string = string> extends Choice<Act> {
  act: Act;
}

/** The softmax over the legal acts, in their order. */
export function probabilities(policy: Policy, { phase, legal, biases }: Choice): number[] {
  const weights = legal.map((act, at) => (policy[phase]?.[act] ?? 0) + (biases?.[at] ?? 0));
  const largest = Math.max(...weights);
  const odds = weights.map((weight) => Math.exp(weight - largest));
  const total = sum(odds);
  return odds.map((one) => one / total);
}

export function drawAct<Act extends string>(policy: Policy, choice: Choice<Act>, chance: Chance): Act {
  const { legal } = choice;
  const shares = probabilities(policy, choice);
  let left = chance.fraction();
  for (const [at, act] of legal.entries()) {
    left -= shares[at] ?? 0;
    if (left < 0 || at === legal.length - 1) return act;
  }
  throw new RangeError("there is no legal act to draw");
}

/** Rosin's step: each chosen act gains 1, and every legal act loses its probability under the old weights. */
export function adapt(policy: Policy, moves: readonly Move[], step = 1): Policy {
  const adapted = { ...policy };
  for (const move of moves) {
    const { phase, act: chosen, legal } = move;
    const shares = probabilities(policy, move);
    const weights = { ...adapted[phase] };
    for (const [at, act] of legal.entries()) {
      weights[act] = (weights[act] ?? 0) + step * (Number(act === chosen) - (shares[at] ?? 0));
    }
    adapted[phase] = weights;
  }
  return adapted;
}
