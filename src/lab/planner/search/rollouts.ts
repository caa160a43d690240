import type { Chance } from "../../chance.ts";
import { type Choice, drawAct, type Move, type Policy } from "./policy.ts";

/** Anything that is played one act at a time. States are never changed in place. */
export interface SearchProblem<State, Act extends string> {
  start: State;
  /** Empty once the rollout is over. */
  legal(state: State): readonly Act[];
  phase(state: State): string;
  /** What is known of an act before any search, as an addition to its weight. */
  bias?(state: State, act: Act): number;
  step(state: State, act: Act): State | Promise<State>;
  /** Of a state with no legal act. */
  reward(state: State): number;
}

export interface Rollout<State, Act extends string> {
  moves: Move<Act>[];
  end: State;
  reward: number;
}

export interface RolloutOptions {
  /** Draws the acts. */
  chance: Chance;
  /** The most times that `step` is called. A rollout that this cuts short counts for nothing. */
  calls?: number;
  /** Looked at before each step. An `AbortSignal` will do. */
  signal?: { readonly aborted: boolean };
  /** After each finished rollout. */
  onRollout?(progress: { rollouts: number; calls: number }): void;
}

export function choiceAt<State, Act extends string>(problem: SearchProblem<State, Act>, state: State): Choice<Act> {
  const legal = problem.legal(state);
  return { phase: problem.phase(state), legal, biases: legal.map((act) => problem.bias?.(state, act) ?? 0) };
}

export type Stop = "budget" | "cancelled";

/** Plays a problem out again and again, within one budget. */
export class Rollouts<State, Act extends string> {
  readonly finished: Rollout<State, Act>[] = [];
  calls = 0;
  stopped: Stop | null = null;

  constructor(
    private readonly problem: SearchProblem<State, Act>,
    private readonly options: RolloutOptions,
  ) {}

  /** Null where it was stopped. It plays the acts of `plan` where they are legal, and draws the others. */
  async play(policy: Policy, plan: string[] = []): Promise<Rollout<State, Act> | null> {
    const { problem, options } = this;
    const moves: Move<Act>[] = [];
    let state = problem.start;
    for (let choice = choiceAt(problem, state); choice.legal.length > 0; choice = choiceAt(problem, state)) {
      if (options.signal?.aborted) this.stopped = "cancelled";
      else if (this.calls >= (options.calls ?? Infinity)) this.stopped = "budget";
      if (this.stopped) return null;
      const act = choice.legal.find((one) => one === plan[moves.length]) ?? drawAct(policy, choice, options.chance);
      moves.push({ ...choice, act });
      this.calls++;
      state = await problem.step(state, act);
    }
    const rollout = { moves, end: state, reward: problem.reward(state) };
    this.finished.push(rollout);
    options.onRollout?.({ rollouts: this.finished.length, calls: this.calls });
    return rollout;
  }
}
