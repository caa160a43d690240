import type { Explanation, Finding } from "./finding.ts";
import type { KindSet } from "./kind-set.ts";

/** A kind of finding that a user defined. Of `where`, `like` and `question`, all that are given must hold. */
export interface Check {
  /** Rulings, filters and links hang on it, so it stays when the title changes. */
  id: string;
  title: string;
  /** What happens, to follow "the assistant…". */
  description?: string;
  advice?: string;
  where?: string;
  like?: Likeness;
  /** Put to a model. Yes means that the failure is there. */
  question?: string;
}

/** What some marked turns have in common, and how much of it another turn must have. */
export interface Likeness {
  terms: Record<string, number>;
  least: number;
}

/** All that a link, a report or an annotated line says of a check. Its query and its question stay with their author. */
export interface CheckName {
  kind: string;
  title: string;
  description: string;
}

/** A model's answer to a question about one conversation. */
export interface Answer extends Explanation {
  question: string;
  model: string;
  isYes: boolean;
  /** False for a yes with no quote that is in the transcript, and for a no about a transcript too long to send whole. */
  counts: boolean;
  turn: number;
  step: number;
  droppedQuotes: number;
}

/** What the checks found in one conversation, written out for a reader. */
export interface CheckFindings {
  names: CheckName[];
  applies: KindSet;
  findings: Finding[];
}

/** The latest answer to a question as it is now worded. */
export function answerTo({ question }: Check, answers?: Answer[] | null): Answer | undefined {
  return answers?.findLast((answer) => answer.question === question);
}
