import { group } from "d3-array";
import { isFailure } from "../../analysis/kinds/registry.ts";
import { type MarksByCall, markCalls, marksByCall } from "../../analysis/signals/marks.ts";
import type { Analysis, Requirement, ToolError, TurnAnalysis } from "../../transcript/analysis.ts";
import type { Conversation, Message, SimulatorLog } from "../../transcript/conversation.ts";
import { type Label, standing } from "../../transcript/label.ts";
import type { MarkKind, Scope } from "../../transcript/signals.ts";
import { splitTurns } from "../../transcript/turns.ts";
import type { Quote } from "./reading.ts";

type ShownAnalysis = Omit<TurnAnalysis, "answer" | "applies">;

/** All that is drawn for one turn. */
export interface ShownTurn {
  messages: Message[];
  /** The step number of each assistant message, where the turn has several. */
  steps: Map<Message, number>;
  /** Null on a last user message that nothing answers. */
  analysis: ShownAnalysis | null;
  log: SimulatorLog;
  startsTopic: boolean;
  toolErrors: ToolError[];
  /** The whole conversation's. */
  marks: MarksByCall;
  /** The kind of each mark in this turn. */
  markKinds: MarkKind[];
  quotes: Quote[];
  labels: Label[];
  /** This attempt, and the one before it at the same task. */
  previous: { turn: number; before: string; after: string } | null;
  used: Requirement[];
  dropped: Requirement[];
}

/** A turn of one step does not number it. */
export function stepOf({ steps, messages }: ShownTurn, step: number): Message | undefined {
  return [...steps.keys()][step - 1] ?? messages.findLast(({ role }) => role === "assistant");
}

/** An opened conversation, or an annotated line, whose turns have no answers to compare. */
interface Analysed {
  conversation: Pick<Conversation, "messages" | "labels" | "metadata">;
  analysis: Pick<Analysis, "ledger" | "toolErrors"> & {
    turns: (ShownAnalysis & { answer?: string | null })[];
  };
}

/** `scope` comes from baseline runs, and takes the place of the one that the task declares. */
export function shownTurns({ conversation, analysis }: Analysed, scope?: Scope | null): ShownTurn[] {
  const { turns, unanswered } = splitTurns(conversation.messages);
  // The kinds that describe calls are shown at their calls, and not beside the turn.
  const analysed = analysis.turns.map((turn) => ({
    ...turn,
    findings: turn.findings.filter(({ kind }) => isFailure(kind)),
  }));
  const evidence = analysed.flatMap(({ findings }) =>
    findings.flatMap(({ kind, evidence }) => evidence.map((one) => ({ ...one, kind }))),
  );
  const quotes = group(evidence, ({ turn }) => turn);
  const labels = group(conversation.labels, (label) => ("turn" in label ? label.turn : 0));
  const byTurn = (turnsOf: (requirement: Requirement) => number[]): ((turn: number) => Requirement[]) => {
    const uses = group(
      analysis.ledger.flatMap((requirement) => turnsOf(requirement).map((turn) => ({ turn, requirement }))),
      ({ turn }) => turn,
    );
    return (turn) => uses.get(turn)?.map(({ requirement }) => requirement) ?? [];
  };
  const usedIn = byTurn(({ usedAt }) => usedAt);
  const droppedIn = byTurn(({ droppedAt }) => droppedAt);
  const toolErrors = group(analysis.toolErrors, ({ turn }) => turn);
  const marked = markCalls(turns, conversation.metadata, scope);
  const marks = marksByCall(marked);
  const calls = group(marked.calls, ({ turn }) => turn);
  const lastAttempts = new Map<number, Attempt>();
  const shown = turns.map(({ index, messages, steps, log, reply }, at): ShownTurn => {
    const own = analysed[at] ?? null;
    const attempt = own?.answer ? { turn: index, answer: own.answer, reply } : null;
    const previous = own && attempt ? change(lastAttempts.get(own.topic), attempt) : null;
    if (own && attempt) lastAttempts.set(own.topic, attempt);
    return {
      messages,
      steps: new Map(steps.length > 1 ? steps.map((step) => [step.message, step.index]) : []),
      analysis: own,
      log,
      startsTopic: at > 0 && own?.topic !== analysis.turns[at - 1]?.topic,
      quotes: [
        ...(quotes.get(index)?.map(({ quote, kind }) => ({ text: quote, kind })) ?? []),
        ...standing(labels.get(index) ?? [], "note").flatMap(({ quote }) => (quote ? { text: quote, kind: null } : [])),
      ],
      labels: labels.get(index) ?? [],
      previous,
      toolErrors: toolErrors.get(index) ?? [],
      marks,
      markKinds: calls.get(index)?.flatMap((call) => call.marks.map(({ kind }) => kind)) ?? [],
      used: usedIn(index),
      dropped: droppedIn(index),
    };
  });
  const rest = {
    steps: new Map(),
    analysis: null,
    log: {},
    startsTopic: false,
    toolErrors: [],
    marks,
    markKinds: [],
    quotes: [],
    labels: [],
    previous: null,
    used: [],
    dropped: [],
  };
  return unanswered.length > 0 ? [...shown, { ...rest, messages: unanswered }] : shown;
}

interface Attempt {
  turn: number;
  answer: string;
  reply: string;
}

/** An extracted answer is compared only with another. Where one of them has none, the replies are compared. */
function change(before: Attempt | undefined, after: Attempt): ShownTurn["previous"] {
  if (!before) return null;
  const part = [before, after].some(({ answer, reply }) => answer === reply) ? "reply" : "answer";
  return { turn: before.turn, before: before[part], after: after[part] };
}
