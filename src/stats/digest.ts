import { mean } from "d3-array";
import { type Analyses, analyse } from "../analysis/analyse.ts";
import { listedSignals, signalsOf } from "../analysis/signals/signals.ts";
import type { Thresholds } from "../analysis/thresholds.ts";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import type { Outcome, ToolError } from "../transcript/analysis.ts";
import { assistantTotals, type Conversation, type Run } from "../transcript/conversation.ts";
import type { Finding, Mode } from "../transcript/finding.ts";
import type { Signals } from "../transcript/signals.ts";
import { splitTurns, type Turn } from "../transcript/turns.ts";
import { type JudgeDigest, judgeDigestOf } from "./judged.ts";
import { measuresOf, provenanceOf } from "./measures.ts";
import { type ModeSet, modeSet } from "./mode-set.ts";

/** All that the lists and figures need of a conversation, so that they never touch its text. */
export interface Digest extends Run {
  title: string;
  /** Listed, but the detectors have yet to read it. No mode applies to it, so it is neither clean nor flagged. */
  waiting: boolean;
  risk: number;
  toolCalls: number;
  limitation: string | null;
  /** By turn: the modes that apply, the modes found, and the number of steps. */
  applies: ModeSet[];
  flagged: ModeSet[];
  steps: number[];
  /** Each finding's step, counted through the whole conversation. */
  flaggedSteps: { mode: Mode; step: number }[];
  /** Over the whole conversation, from text alone. These read no marks, so they can be set against the score. */
  textApplies: ModeSet;
  textFlagged: ModeSet;
  firstAttempt: number | null;
  /** The first turn whose answer was marked right, where turns are marked. */
  firstRight: number | null;
  /** By attempt; null where the simulator extracted no answer from that one. */
  answerLengths: (number | null)[];
  replyLength: number | null;
  /** For the attempt at turn Y, at [Y - 1][X - 1]: how many of the facts it uses came from turn X. */
  factSources: number[][];
  /** The outcomes that its failed tool calls had, each named once. */
  toolErrors: ToolError["outcome"][];
  signals: Signals;
  /** A model judge's findings are here, and not in `flagged`. */
  judge: JudgeDigest | null;
}

const TITLE_LENGTH = 160;

/** The digest of a conversation that no detector has read. It costs little beside reading the record. */
export function listedDigestOf(conversation: Conversation): Digest {
  return listed(conversation, splitTurns(conversation.messages).turns, listedSignals(conversation));
}

function listed(conversation: Conversation, turns: Turn[], signals: Signals): Digest {
  const { messages, externalFindings, judgement } = conversation;
  const { toolCalls, textToolCalls } = assistantTotals(messages);
  const opening =
    messages.find(({ role, text }) => role === "user" && text.trim() !== "")?.text ??
    conversation.taskId ??
    turns[0]?.reply;
  return {
    key: conversation.key,
    id: conversation.id,
    file: conversation.file,
    readFrom: conversation.readFrom,
    model: conversation.model,
    task: conversation.task,
    taskId: conversation.taskId,
    condition: conversation.condition,
    family: conversation.family,
    score: conversation.score,
    bestScore: conversation.bestScore,
    synthetic: conversation.synthetic,
    metadata: conversation.metadata,
    labels: conversation.labels,
    title: (opening ?? "")
      .slice(0, TITLE_LENGTH * 2)
      .replace(/\s{2,}|[^\S ]/g, " ")
      .trim()
      .slice(0, TITLE_LENGTH),
    waiting: true,
    risk: 0,
    toolCalls: toolCalls + textToolCalls,
    limitation: null,
    applies: turns.map(() => 0),
    flagged: turns.map(() => 0),
    steps: turns.map(({ steps }) => steps.length),
    flaggedSteps: [],
    textApplies: 0,
    textFlagged: 0,
    firstAttempt: null,
    firstRight: turns.find(({ log }) => log.score === 1)?.index ?? null,
    answerLengths: [],
    replyLength: mean(turns, ({ reply }) => reply.length) ?? null,
    factSources: [],
    toolErrors: [],
    signals,
    judge: judgement ? judgeDigestOf(judgement, externalFindings) : null,
  };
}

export function digestOf(conversation: Conversation, analyses: Analyses): Digest {
  const { turns } = splitTurns(conversation.messages);
  return digestFrom(conversation, turns, Object.assign(measuresOf(turns, analyses), analyses.shown));
}

/** Runs the detectors, unless the conversation came with what they would find. */
export function analysedDigestOf(conversation: Conversation, thresholds: Thresholds): Digest {
  return carriedDigestOf(conversation, thresholds) ?? digestOf(conversation, analyse(conversation, thresholds));
}

export function carriedDigestOf(conversation: Conversation, thresholds: Thresholds): Digest | null {
  const { analysed } = conversation;
  if (analysed?.version !== ANALYSIS_VERSION) return null;
  const { turns } = splitTurns(conversation.messages);
  const same = Object.entries(provenanceOf(thresholds).thresholds).every(
    ([name, value]) => analysed.thresholds[name] === value,
  );
  return same && analysed.turns.length === turns.length ? digestFrom(conversation, turns, analysed) : null;
}

function digestFrom(conversation: Conversation, turns: Turn[], outcome: Outcome): Digest {
  return Object.assign(listed(conversation, turns, signalsOf(conversation, turns)), {
    waiting: false,
    risk: outcome.risk,
    limitation: outcome.limitation,
    applies: outcome.turns.map(({ applies }) => modeSet(applies)),
    flagged: outcome.turns.map(({ findings }) => modeSet(notJudged(findings).map(({ mode }) => mode))),
    flaggedSteps: flaggedSteps(turns, outcome),
    textApplies: modeSet(outcome.textApplies),
    textFlagged: modeSet(outcome.textFlagged),
    firstAttempt: outcome.turns.findIndex(({ responseType }) => responseType === "answer_attempt") + 1 || null,
    answerLengths: outcome.answerLengths,
    factSources: outcome.factSources,
    toolErrors: [...new Set(outcome.toolErrors.map((error) => error.outcome))],
  });
}

function notJudged(findings: Finding[]): Finding[] {
  return findings.filter(({ source }) => source !== "judge");
}

function flaggedSteps(turns: Turn[], analysis: Outcome): Digest["flaggedSteps"] {
  let before = 0;
  return turns.flatMap(({ steps }, at) => {
    const found = notJudged(analysis.turns[at]?.findings ?? []).map(({ mode, step }) => ({
      mode,
      step: before + step,
    }));
    before += steps.length;
    return found;
  });
}
