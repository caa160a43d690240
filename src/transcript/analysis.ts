import type { Explanation, Finding } from "./finding.ts";
import type { KindSet } from "./kind-set.ts";

export const RESPONSE_TYPES = [
  "answer_attempt",
  "clarification",
  "interrogation",
  "discussion",
  "hedge",
  "refuse",
  "missing",
] as const;
export type ResponseType = (typeof RESPONSE_TYPES)[number];

/** Something shown beside a turn that is not counted as a finding. */
export interface Note extends Explanation {
  /** `inherited`: carries an earlier turn's error. `recovered`: an error put right later. `reported`: a failure told honestly. */
  kind: "inherited" | "recovered" | "reported";
  step: number;
}

/** A fact or constraint that the user gave, or a value that the assistant made up. */
export interface Requirement {
  origin: "user" | "invented";
  /** Where it first appears. */
  turn: number;
  /** A literal part of that turn. */
  quote: string;
  /** The turn that withdrew or replaced it; null while it stands. */
  replacedAt: number | null;
  /** The turns whose attempt or tool calls used it. */
  usedAt: number[];
  /** The turns whose reply left it out, went against it or asked for it again while it stood. */
  droppedAt: number[];
}

export const TOOL_OUTCOMES = ["silent", "unrecovered", "recovered"] as const;

export interface ToolError {
  turn: number;
  step: number;
  tool: string;
  /** `silent`: the assistant went on to report a success that the results do not support. */
  outcome: (typeof TOOL_OUTCOMES)[number];
}

export interface TurnAnalysis {
  index: number;
  responseType: ResponseType;
  /** On an attempt: the extracted answer, else the whole reply. Otherwise null. */
  answer: string | null;
  /** Which of the conversation's tasks the turn belongs to, from 1. A new task starts afresh. */
  topic: number;
  /** 0 to 1: how likely the reply is to have left the user dissatisfied. Null where the language hides it. */
  trouble: number | null;
  /** The kinds that could have been found here: the heatmap's denominator. Holds the kind of every finding. */
  applies: KindSet;
  findings: Finding[];
  notes: Note[];
}

export interface Analysis {
  turns: TurnAnalysis[];
  /** 0 to 1, for ordering worst first. Never reads scores or marks. */
  risk: number;
  ledger: Requirement[];
  toolErrors: ToolError[];
  /** Why some kinds could not be checked, such as a language beyond the detectors. Null when all could. */
  limitation: string | null;
}

/** What made an analysis. */
export interface Provenance {
  version: number;
  thresholds: Record<string, number>;
  /** The version of each kind that was run. */
  kinds: Record<string, number>;
}

/** What the figures need of an analysis, beside what an annotated line shows anyway. */
export interface Measures {
  /** Over the whole conversation, from text alone. */
  textApplies: KindSet;
  textFlagged: KindSet;
  answerLengths: (number | null)[];
  factSources: number[][];
}

/** The analysis that came with an annotated line, which spares running its kinds again. */
export interface CarriedAnalysis extends Provenance, Measures, Pick<Analysis, "risk" | "limitation"> {
  turns: Pick<TurnAnalysis, "responseType" | "trouble" | "applies" | "findings">[];
  toolErrors: Pick<ToolError, "outcome">[];
}
