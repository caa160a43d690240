import { group } from "d3-array";
import { markCalls, stepMarks } from "../analysis/signals/marks.ts";
import { signalsFrom } from "../analysis/signals/signals.ts";
import { ANNOTATED_VERSION } from "../formats/annotated.ts";
import type { Analysis, Measures, Provenance, TurnAnalysis } from "../transcript/analysis.ts";
import { assistantTotals, type Conversation, type Message, type Run } from "../transcript/conversation.ts";
import type { Finding } from "../transcript/finding.ts";
import type { Judgement } from "../transcript/judgement.ts";
import { MARKED_BY, standing } from "../transcript/label.ts";
import type { Signals, StepMark } from "../transcript/signals.ts";
import { splitTurns } from "../transcript/turns.ts";

/** A line of `annotate`. Scripts rely on these names: add, never rename. */
export interface Annotated extends Omit<Run, "readFrom">, Omit<Analysis, "turns"> {
  /** The format's version. */
  turnscope: number;
  /** The assistant's structured calls. */
  toolCalls: number;
  /** Calls that the assistant wrote into its replies (ReAct). */
  textToolCalls: number;
  outputTokens: number | null;
  /** These two are worked out again from the messages and the metadata when the line is read. */
  signals: Signals;
  marks: StepMark[];
  /** Null unless a model judge has read it. A judged score stands here, never in `score`. */
  judgement: Judgement | null;
  messages: Message[];
  turns: Omit<TurnAnalysis, "answer">[];
  /** Lets the figures be made from the line without analysing it again. */
  analysis?: Provenance & Measures;
}

export function toAnnotated(conversation: Conversation, analysis: Analysis): Annotated {
  const { id, key, file, model, task, taskId, condition, family, score, bestScore, synthetic, metadata, messages } =
    conversation;
  const { risk, turns, ledger, toolErrors, limitation } = analysis;
  const added = group(reviewersFindings(conversation), ({ turn }) => turn);
  const marked = markCalls(splitTurns(messages).turns, metadata);
  return {
    turnscope: ANNOTATED_VERSION,
    ...{ id, key, file, model, task, taskId, condition, family, score, bestScore, synthetic, metadata },
    risk,
    ...assistantTotals(messages),
    signals: signalsFrom(conversation, marked),
    marks: stepMarks(marked),
    judgement: conversation.judgement ?? null,
    labels: conversation.labels,
    messages,
    turns: turns.map(({ answer: _, ...turn }) => ({
      ...turn,
      findings: [...turn.findings, ...(added.get(turn.index) ?? [])],
    })),
    ledger,
    toolErrors,
    limitation,
  };
}

const OPENING = 200;

/** A finding for each mode that a reviewer marked present. Its evidence is what they quoted, else how the reply opens. */
function reviewersFindings({ labels, messages }: Conversation): Finding[] {
  const marked = standing(labels, "mode").filter(({ present }) => present);
  const { turns } = splitTurns(marked.length > 0 ? messages : []);
  return marked.map(({ mode, turn, reviewer }) => {
    const quotes = standing(labels, "note").flatMap(
      (note) => (note.turn === turn && note.reviewer === reviewer && note.quote) || [],
    );
    const opening = turns[turn - 1]?.steps.find(({ message }) => message.text)?.message.text.slice(0, OPENING);
    const evidence = (quotes.length > 0 ? quotes : opening ? [opening] : []).map((quote) => ({ turn, quote }));
    return { mode, turn, step: 1, source: "reviewer", confidence: 1, reason: `${MARKED_BY}${reviewer}.`, evidence };
  });
}
