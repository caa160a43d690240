import { sum } from "d3-array";
import type { KindSet } from "../../transcript/kind-set.ts";
import { changesOf, REMOVES } from "../causes/changes.ts";
import { BAD_NEWS } from "../causes/errors.ts";
import { workOf } from "../causes/work.ts";
import { type ConversationIndex, oncePerRun } from "../conversation-index.ts";
import { USER } from "../dialogue/user-cues.ts";
import { isTestFile } from "../tools/coding.ts";
import { verbIn } from "../tools/effects.ts";
import { AGENT_WEIGHTS } from "./agent-weights.ts";

/** What goes with an agent's failure, each with the words that say so. */
const AGENT_SIGNALS = {
  long: "It is a long run",
  wordy: "The agent wrote a great deal",
  changes: "It made many changes",
  removes: "It cancelled or deleted something",
  rejected: "A change was rejected",
  errand: "The user asked for a change, and none was made",
  calledNothing: "It called no tool",
  badEnd: "Its last result was bad news",
  complaint: "The user ended on a complaint",
  files: "It edited several files",
  edits: "It edited the code many times",
  doubts: "It often doubted or corrected itself",
  patch: "Its patch is large",
  findings: "It hid a failure, made something up or left its work unfinished",
};
type AgentSignals = Partial<Record<keyof typeof AGENT_SIGNALS, number>>;

const ASKS_CHANGE =
  /\b(?:to|please|you) (?:book|reserve|create|schedule|order|buy|set up|change|modify|update|move|switch|upgrade|downgrade|exchange|add|return)\b/i;
const DOUBTS = /\b(?:wait|however|but|actually|hmm|maybe|perhaps|might|probably|not sure)\b/gi;
/** A user who pushes back is as often met by a right refusal, so their reactions are not among these. */
const TELLING = /^(?:unsupported|ungrounded|cut_off|left_failing|untested|empty_reply|negative)/;

/** It calls tools, or was set up to serve under a policy. */
export const isAgentRun = ({ calls, wanted }: ConversationIndex): boolean => calls.length > 0 || wanted.service;

interface RunSignals {
  on: "code" | "service";
  signals: AgentSignals;
}

/** From the text alone. Counts are damped, and sizes are taken against a usual run's, so that no one signal takes over. */
export function agentSignals(index: ConversationIndex, found: KindSet): RunSignals {
  const { on, signals } = signalsOfRun(index);
  const findings =
    found.filter((kind) => TELLING.test(kind)).length +
    Number(index.failures.some(({ outcome }) => outcome === "silent"));
  return { on, signals: { ...signals, findings } };
}

const signalsOfRun = oncePerRun((index): RunSignals => {
  const { calls, readings, transcript, conversation } = index;
  const { kept, edits, patchLines } = workOf(index);
  const over = (value: number, usual: number): number => Math.log((value + 1) / usual);
  if (edits.length > 0 || calls.some(({ operation }) => operation.inShell)) {
    const written =
      sum(transcript, ({ steps }) => sum(steps, ({ message }) => message.text.length)) +
      sum(calls, (call) => call.arguments.length);
    const own = kept.filter(({ path }) => !isTestFile(path));
    const signals = {
      wordy: over(written, 20_000),
      files: over(new Set(own.map(({ path }) => path)).size, 2),
      edits: over(own.length, 3),
      doubts: over(
        sum(transcript, ({ reply }) => reply.match(DOUBTS)?.length ?? 0),
        30,
      ),
      patch: patchLines === null ? 0 : over(patchLines, 10),
    };
    return { on: "code", signals };
  }
  const changes = changesOf(index).filter(({ handoff }) => !handoff);
  const own = changes.filter(({ byUser }) => !byUser);
  const signals = {
    long: over(conversation.messages.length, 25),
    changes: over(own.length, 2),
    removes: Number(own.some(({ name }) => REMOVES.test(verbIn(name) ?? ""))),
    rejected: Number(calls.some(({ failed, effect }) => failed && effect === "write")),
    errand: Number(
      changes.length === 0 && transcript.slice(0, 3).some(({ prompt }) => ASKS_CHANGE.test(prompt.slice(0, 400))),
    ),
    calledNothing: Number(calls.length === 0),
    badEnd: Number(
      BAD_NEWS.test(
        conversation.messages
          .findLast(({ role, text }) => role === "tool" && !/transfer/i.test(text.slice(0, 30)))
          ?.text.slice(0, 100) ?? "",
      ),
    ),
    complaint: Number(readings.slice(-2).some(({ prompt }) => prompt.cues & USER.complains)),
  };
  return { on: "service", signals };
});

/** Each signal's part in the log odds of failure. */
function parts(index: ConversationIndex, found: KindSet): [name: keyof AgentSignals, part: number][] {
  const { on, signals } = agentSignals(index, found);
  return Object.entries(signals).map(([name, value]) => [
    name as keyof AgentSignals,
    value * (AGENT_WEIGHTS[on][name] ?? 0),
  ]);
}

/** Where a run with no signal stands. Only the order of risks is fitted, so this is no probability. */
const USUAL_ODDS = -2;
const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

export function agentRisk(index: ConversationIndex, found: KindSet): number {
  return logistic(USUAL_ODDS + sum(parts(index, found), ([, part]) => part));
}

const WORTH_SAYING = 0.25;

/** The signals that raise a run's risk most. */
export function agentRiskReasons(index: ConversationIndex, found: KindSet): string[] {
  const raising = parts(index, found).filter(([, part]) => part >= WORTH_SAYING);
  return raising
    .sort((a, b) => b[1] - a[1])
    .slice(0, 3)
    .map(([name]) => AGENT_SIGNALS[name]);
}

export interface Disagreement {
  /** The share of the instruction's other runs that left other changes than this one. */
  own: number;
  /** The mean of that over the instruction's runs. */
  overall: number;
}

/**
 * Runs that disagree cannot all be right. Which of them is wrong is less sure, since most may fail alike, so the
 * instruction's disagreement weighs more than the run's. Half is no news.
 */
export function withDisagreement(risk: number, { own, overall }: Disagreement): number {
  return logistic(Math.log(risk / (1 - risk)) + (own - 0.5) + 3 * (overall - 0.5));
}

export function disagreementInWords({ own, overall }: Disagreement): string[] {
  if (own > 0.5) return [`${own === 1 ? "All" : "Most"} other runs of this task made other changes`];
  return overall >= 0.5 ? ["The runs of this task disagree on what to change"] : [];
}
