import { descending, greatest, rollups } from "d3-array";
import type { Usage } from "../../model/endpoint.ts";
import type { Portrait } from "../portrait/portrait.ts";
import type { RankedAct, Search, TracePoint } from "../search/nrpa.ts";
import type { Rollout } from "../search/rollouts.ts";

export interface SearchSettings {
  level: number;
  iterations: number;
  seed: number;
}

export interface ImaginedExchange {
  act: string;
  assistant: string;
  /** Empty where the assistant's act ends the conversation. */
  user: string;
}

export interface Imagined {
  exchanges: ImaginedExchange[];
  /** How it ends, in a few words. */
  outcome: string;
  reward: number;
}

interface AdvisedAct extends RankedAct<string> {
  meaning: string;
  /** Of the rollouts that began with this act, commonest first. */
  outcomes: { outcome: string; rollouts: number }[];
  best: Imagined | null;
}

interface Findings {
  /** Best first. The first act's `best` is the best rollout of the search. */
  ranked: AdvisedAct[];
  trace: TracePoint<string>[];
  rollouts: number;
}

/** What "Plan from here" found. Plain data, all of it imagined. */
export interface Advice extends Findings {
  /** Null where a script imagined both sides. */
  model: string | null;
  portrait: Portrait;
  /** How a rollout's reward is worked out, as a sentence. */
  scoring: string;
  /** Null where no rollout ended. */
  draft: string | null;
  /** The rollouts of a search that nothing stops. */
  planned: number;
  spent: Usage;
  /** Why the search ended early. */
  stoppedBy: string | null;
  /** What went wrong without stopping it. */
  cautions: string[];
}

export interface AdviceProgress {
  rollouts: number;
  calls: number;
}

export interface AdviceHost {
  signal: AbortSignal;
  onProgress(progress: AdviceProgress): void;
}

export const CANCELLED = "It was cancelled.";

export function plannedRollouts({ level, iterations }: SearchSettings): number {
  return iterations ** level;
}

export function findingsOf<State, Act extends string>(
  search: Search<State, Act>,
  meanings: Record<string, string>,
  tell: (end: State) => Omit<Imagined, "reward">,
): Findings {
  const imagined = ({ end, reward }: Rollout<State, Act>): Imagined => ({ ...tell(end), reward });
  const ranked = search.ranked.map((one): AdvisedAct => {
    const own = search.rollouts.filter(({ moves }) => moves[0]?.act === one.act).map(imagined);
    const outcomes = rollups(
      own,
      ({ length }) => length,
      ({ outcome }) => outcome,
    ).map(([outcome, rollouts]) => ({ outcome, rollouts }));
    return {
      ...one,
      meaning: meanings[one.act] ?? "",
      outcomes: outcomes.sort((a, b) => b.rollouts - a.rollouts),
      best: greatest(own, ({ reward }) => reward) ?? null,
    };
  });
  // The sort is stable, so acts that are level on both stay in the order of the policy.
  ranked.sort(
    (a, b) =>
      descending(a.bestReward ?? -Infinity, b.bestReward ?? -Infinity) ||
      descending(a.meanReward ?? 0, b.meanReward ?? 0),
  );
  return { ranked, trace: search.trace, rollouts: search.rollouts.length };
}
