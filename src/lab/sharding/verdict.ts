// Decides whether a prompt's shards are valid. Ten runs make a rough test, so shards near the line can fall either way.

import { percent } from "../../stats/wording.ts";

export const CHECKED_CONDITIONS = ["full", "concat", "shuffle-concat"] as const;
const KEPT = 0.8;
/** So that 8 of 10 against 10 of 10 is never lost to rounding. */
const SLACK = 1e-9;

/** The mean score of each condition. Null where no answer was scored. */
export type CheckedScores = Record<(typeof CHECKED_CONDITIONS)[number], number | null>;

export interface Validity {
  verdict: "valid" | "not valid" | "inconclusive";
  reason: string;
}

/** Shards are valid when, given all at once, in order and shuffled, they keep 80% of the original's score. */
export function validityOf(scores: CheckedScores, scripted: boolean): Validity {
  const inconclusive = (reason: string): Validity => ({ verdict: "inconclusive", reason });
  const { full, concat, "shuffle-concat": shuffled } = scores;
  if (scripted) return inconclusive("The scripted model does not understand your prompt. Only a real model can tell.");
  if (full === null || concat === null || shuffled === null) return inconclusive("A condition has no scored answer.");
  if (full === 0) {
    return inconclusive(
      "The model never got the whole instruction right. Check the reference, or try a stronger model.",
    );
  }
  const kept = `Concat keeps ${percent(concat / full)} of full's score, and shuffle-concat ${percent(shuffled / full)}.`;
  const keeps = (score: number): boolean => score >= KEPT * full - SLACK;
  if (!keeps(concat)) return { verdict: "not valid", reason: `${kept} The shards may leave something out.` };
  if (!keeps(shuffled)) return { verdict: "not valid", reason: `${kept} A shard may lean on the one before it.` };
  return { verdict: "valid", reason: kept };
}
