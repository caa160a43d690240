import type { Topic } from "../analysis/topics/topics.ts";
import type { Family } from "../transcript/family.ts";

export const SCORE_RULES = ["last", "best", "verdict"] as const;
export type ScoreRule = (typeof SCORE_RULES)[number];

/** Whose findings the figures count. */
export const COUNTED = ["both", "detectors", "judge"] as const;
export type Counted = (typeof COUNTED)[number];

/** Whether the figures show what was detected, what reviewers ruled, or the first as corrected by the second. */
export const REVIEWS = ["both", "detected", "reviewed"] as const;
export type Reviews = (typeof REVIEWS)[number];

/** How the user wants the data read. None of it changes what is stored. */
export interface Settings {
  /** `last`: the score that the file recorded. `best`: the best mark of any attempt, as in the paper. `verdict`: the reviewers', where they gave one. */
  score: ScoreRule;
  /** A metadata field that serves as the score in place of the recorded one. */
  scoreField: string | null;
  counted: Counted;
  reviews: Reviews;
  /** By condition, in place of the guess. */
  families: Map<string, Family>;
  /** By model: the name to count it under. */
  modelNames: Map<string, string>;
  /** By file: the condition of its runs that record none. Files given one name are joined. */
  fileConditions: Map<string, string>;
  /** By file: the model of its runs that record none. */
  fileModels: Map<string, string>;
  /** By id: the topics as they stood when the user last renamed or merged one. */
  topics: Map<string, Topic>;
}

export const DEFAULT_SETTINGS: Settings = {
  score: "last",
  scoreField: null,
  counted: "both",
  reviews: "both",
  families: new Map(),
  modelNames: new Map(),
  fileConditions: new Map(),
  fileModels: new Map(),
  topics: new Map(),
};

export function scoreRuleName({ score, scoreField }: Settings): string {
  if (scoreField !== null) return `the field "${scoreField}"`;
  if (score === "verdict") return "the reviewers' verdicts, else as recorded";
  return score === "best" ? "each run's best attempt" : "each run's recorded score (its last attempt)";
}
