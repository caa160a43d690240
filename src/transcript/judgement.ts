import type { Conversation } from "./conversation.ts";
import { fromWritten, type WrittenFinding } from "./finding.ts";

/** What a model judge said of a conversation, apart from its findings. */
export interface Judgement {
  /** The model that was asked for, and the one that the server says answered. */
  model: string;
  answeredBy: string | null;
  fingerprint: string | null;
  /** The judge read the turns up to this one. Fewer than all where the transcript was too long to send. */
  turnsRead: number;
  /** Quotes that were not in the transcript, and were dropped. */
  droppedQuotes: number;
  /** All three are null unless an unscored conversation was scored against a rubric. */
  rubric: string | null;
  score: number | null;
  scoreReason: string | null;
}

export interface Verdict {
  judgement: Judgement;
  findings: WrittenFinding[];
}

/** A new verdict takes the place of an earlier one, but one that gives no score leaves the earlier score standing. */
export function overEarlier(verdict: Verdict, earlier: Judgement | undefined): Verdict {
  if (verdict.judgement.score !== null || !earlier) return verdict;
  const { rubric, score, scoreReason } = earlier;
  return { ...verdict, judgement: { ...verdict.judgement, rubric, score, scoreReason } };
}

/** The recorded score is never touched. */
export function withVerdict(conversation: Conversation, verdict: Verdict): Conversation {
  const { judgement, findings } = overEarlier(verdict, conversation.judgement);
  const others = conversation.externalFindings.filter(({ source }) => source !== "judge");
  return { ...conversation, judgement, externalFindings: [...others, ...findings.map(fromWritten)] };
}
