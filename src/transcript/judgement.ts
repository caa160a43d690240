import type { Fault } from "./cause.ts";
import type { WrittenFinding } from "./finding.ts";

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
  /** What it took for the likeliest cause, were the run to have failed. */
  cause?: Omit<Fault, "basis">;
  /** Set where the score is not this judge's, but stands from an earlier one. */
  scoredBy?: string;
  /** The verdicts of other judges, or under other rubrics, the oldest first. They are kept, and not counted. */
  earlier?: { judgement: Omit<Judgement, "scoredBy" | "earlier">; findings: WrittenFinding[] }[];
}

export interface Verdict {
  judgement: Judgement;
  findings: WrittenFinding[];
}

/** Each judge's own verdict, the oldest first. */
export function verdictsIn({ judgement: { earlier = [], scoredBy, ...own }, findings }: Verdict): Verdict[] {
  const judgement = scoredBy === undefined ? own : { ...own, rubric: null, score: null, scoreReason: null };
  return [...earlier, { judgement, findings }];
}

/** The new verdict counts and the others are kept, but one that gives no score leaves the last score standing. */
export function overEarlier(verdict: Verdict, before: Verdict | undefined): Verdict {
  if (!before) return verdict;
  const judgeOf = ({ judgement: { model, answeredBy, rubric } }: Verdict): string =>
    JSON.stringify([model, answeredBy, rubric]);
  const all = [before, verdict].flatMap(verdictsIn);
  const kept = all.filter((one, at) => !all.slice(at + 1).some((later) => judgeOf(later) === judgeOf(one)));
  const { judgement, findings } = kept.pop() ?? verdict;
  if (kept.length === 0) return { judgement, findings };
  const scored = judgement.score === null && kept.findLast((one) => one.judgement.score !== null)?.judgement;
  const standing = scored && {
    rubric: scored.rubric,
    score: scored.score,
    scoreReason: scored.scoreReason,
    scoredBy: scored.model,
  };
  return { judgement: { ...judgement, ...standing, earlier: kept }, findings };
}
