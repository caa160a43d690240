import type { PlanTask } from "../../../stats/planning/names.ts";
import { type Exchange, progressOf, type Rules, timesUsed } from "../tasks/rules.ts";
import type { Beliefs } from "./beliefs.ts";
import type { Imagination } from "./lookahead.ts";
import { logistic, strainOf } from "./strain.ts";

/** What the planner supposes of a task. */
interface Course {
  /** The steps of progress that it takes. */
  steps?: number;
  /** The act that must end it, if one must. */
  closer?: string;
  /** How much an act's help depends on its being customary. */
  strictness: number;
  /** How much less an act helps each time that it is used. */
  wear: number;
}

const COURSES: Partial<Record<PlanTask, Course>> = {
  support: { steps: 5, strictness: 2.5, wear: 0.25 },
  tutoring: { strictness: 2.5, wear: 0.1 },
  persuasion: { steps: 2, closer: "proposition", strictness: 1, wear: 0.5 },
  requirements: { steps: 7, closer: "answer", strictness: 0.7, wear: 0.1 },
};

/** The scripted assistant's imagined user. An act helps as far as it is customary at that stage, and liked. */
export function imaginedUser(rules: Rules, beliefs: Beliefs): Imagination {
  const { steps = rules.steps ?? 1, closer, strictness = 1, wear = 0 } = COURSES[rules.task] ?? {};
  const readiness = (past: Exchange[]): number =>
    past.at(-1)?.isReady ? 0.95 : logistic(1.5 * (progressOf(past) - steps));
  return (past, { act, price }) => {
    const custom = rules.habits[rules.stage(past)]?.[act] ?? 0;
    const worn = 1 + wear * timesUsed(past, act);
    const helps = Math.min(1, (0.8 * logistic(strictness * (custom - 1) + 1.5) * (1 + beliefs.liking(act))) / worn);
    const progress = act === closer ? 0 : helps;
    const { isWeary, leaves } = strainOf(past, act, beliefs, (one) => (one === closer ? 1.5 : 0.8));
    const lastStep = Math.min(1, Math.max(0, progressOf(past) + 2 - steps));
    return {
      exchange: { act, price, text: "", reply: "", mood: 0, isWeary, isReady: false, progress, ask: null },
      succeeds: closer ? Number(act === closer) * readiness(past) : helps * lastStep,
      leaves,
    };
  };
}
