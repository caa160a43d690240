import { group } from "d3-array";
import { explained } from "../analysis/analyse.ts";
import { ConversationIndex } from "../analysis/conversation-index.ts";
import type { Results } from "../analysis/results.ts";
import { stepMarks } from "../analysis/signals/marks.ts";
import { provenanceOf } from "../analysis/version.ts";
import { ANNOTATED_VERSION } from "../formats/annotated.ts";
import { answerLengths, factSources } from "../query/measures.ts";
import { COLUMNS } from "../query/table/columns.ts";
import type { Analysis, Measures, Provenance, TurnAnalysis } from "../transcript/analysis.ts";
import type { Answer, CheckName } from "../transcript/check.ts";
import { assistantTotals, type Conversation, type Message, type Run } from "../transcript/conversation.ts";
import type { Ending } from "../transcript/ending.ts";
import type { Expectation } from "../transcript/expectation.ts";
import type { Finding, Mode, WrittenFinding } from "../transcript/finding.ts";
import { isMode, MODES, toWritten } from "../transcript/finding.ts";
import type { Judgement } from "../transcript/judgement.ts";
import type { KindSet } from "../transcript/kind-set.ts";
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
  /** The names of the user's checks that the line has a finding or a ruling of, and a model's answers to their questions. */
  checks?: CheckName[];
  answers?: Answer[];
  expectation: Expectation | null;
  ending: Ending | null;
  messages: Message[];
  turns: AnnotatedTurn[];
  /** Lets the figures be made from the line without analysing it again. */
  analysis?: Provenance & Measures & { flags: Pick<Measures, "textApplies" | "textFlagged"> };
}

/** The four modes are in `findings` and `applies`, and every other kind in `flags` and `flagsApply`. */
interface AnnotatedTurn extends Omit<TurnAnalysis, "answer" | "applies" | "findings"> {
  applies: Mode[];
  findings: WrittenFinding<Mode>[];
  flagsApply: string[];
  flags: Finding[];
}

const modesIn = (kinds: KindSet): Mode[] => MODES.filter((mode) => kinds.includes(mode));
const othersIn = (kinds: KindSet): string[] => kinds.filter((kind) => !isMode(kind));

function annotatedTurn({ answer: _, applies, findings, ...turn }: TurnAnalysis, added: Finding[] = []): AnnotatedTurn {
  const all = [...findings, ...added];
  return {
    ...turn,
    applies: modesIn(applies),
    findings: all.filter((one): one is Finding & { kind: Mode } => isMode(one.kind)).map(toWritten),
    flagsApply: othersIn(applies),
    flags: all.filter(({ kind }) => !isMode(kind)),
  };
}

/** A line with its `analysis`, as `annotate` writes it. */
export function annotatedLine(results: Results): Annotated {
  const [applies, flagged] = [COLUMNS.textApplies.of(results), COLUMNS.textFlagged.of(results)];
  const analysis = {
    ...provenanceOf(results.thresholds),
    textApplies: modesIn(applies),
    textFlagged: modesIn(flagged),
    flags: { textApplies: othersIn(applies), textFlagged: othersIn(flagged) },
    answerLengths: answerLengths(results),
    factSources: factSources(results),
  };
  return { ...toAnnotated(results.conversation, explained(results), results.index), analysis };
}

export function toAnnotated(
  conversation: Conversation,
  analysis: Analysis,
  index = new ConversationIndex(conversation),
): Annotated {
  const { id, key, file, model, task, taskId, condition, family, score, bestScore, synthetic, metadata, messages } =
    conversation;
  const { risk, turns, ledger, toolErrors, limitation } = analysis;
  const added = group(reviewersFindings(conversation), ({ turn }) => turn);
  const shown = new Set([
    ...turns.flatMap(({ findings }) => findings.map(({ kind }) => kind)),
    ...standing(conversation.labels, "mode").map(({ mode }) => mode),
  ]);
  const checks = conversation.checkFindings?.names.filter(({ kind }) => shown.has(kind)) ?? [];
  return {
    turnscope: ANNOTATED_VERSION,
    ...{ id, key, file, model, task, taskId, condition, family, score, bestScore, synthetic, metadata },
    risk,
    ...assistantTotals(messages),
    signals: index.signals,
    marks: stepMarks(index.marked),
    judgement: conversation.judgement ?? null,
    ...(checks.length > 0 && { checks }),
    ...(conversation.answers?.length && { answers: conversation.answers }),
    labels: conversation.labels,
    expectation: conversation.expectation ?? null,
    ending: conversation.ending ?? null,
    messages,
    turns: turns.map((turn) => annotatedTurn(turn, added.get(turn.index))),
    ledger,
    toolErrors,
    limitation,
  };
}

const OPENING = 200;

/** A finding for each kind that a reviewer marked present. Its evidence is what they quoted, else how the reply opens. */
export function reviewersFindings({ labels, messages }: Conversation): Finding[] {
  const marked = standing(labels, "mode").filter(({ present }) => present);
  const { turns } = splitTurns(marked.length > 0 ? messages : []);
  return marked.map(({ mode: kind, turn, step = 1, reviewer }) => {
    const quotes = standing(labels, "note").flatMap(
      (note) => (note.turn === turn && note.reviewer === reviewer && note.quote) || [],
    );
    const opening = turns[turn - 1]?.steps.find(({ message }) => message.text)?.message.text.slice(0, OPENING);
    const evidence = (quotes.length > 0 ? quotes : opening ? [opening] : []).map((quote) => ({ turn, quote }));
    return { kind, turn, step, source: "reviewer", confidence: 1, reason: `${MARKED_BY}${reviewer}.`, evidence };
  });
}
