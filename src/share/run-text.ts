/** One run as plain text, for a terminal or a model. */

import { sort, sum } from "d3-array";
import { clipped } from "../analysis/text/quote.ts";
import type { Message, Run } from "../transcript/conversation.ts";
import type { Ending } from "../transcript/ending.ts";
import type { Expectation, Feedback } from "../transcript/expectation.ts";
import { type Finding, fromWritten } from "../transcript/finding.ts";
import { splitTurns } from "../transcript/turns.ts";
import type { Annotated } from "./annotated.ts";
import { printable } from "./printable.ts";

/** A label that is always shown whole, and a text that may be shortened. */
export type Line = [label: string, text?: string];

/** Texts are cut to the first of these lengths that brings them all within the budget. */
const LENGTHS = [2000, 1000, 600, 400, 250, 150];
const SHORTEST = 80;
const BUDGET = 12_000;

const ENDED: Record<Ending, string> = { crash: "by a crash", limit: "at a limit", filter: "by a content filter" };

const oneLine = (text: string): string => printable(text).replace(/\s+/g, " ").trim();

export const shownScore = (score: number): string => String(Number(score.toFixed(3)));

export function describeRun({ model, task, taskId, condition, score, file, synthetic }: Run): string {
  const parts = { model, task, "task id": taskId, condition, score: score === null ? null : shownScore(score), file };
  const known = Object.entries(parts).flatMap(([name, value]) => (value === null ? [] : `${name} ${value}`));
  return oneLine([...known, ...(synthetic ? ["synthetic"] : [])].join(", "));
}

export function expectationLines({ actions, statements, checks }: Expectation): Line[] {
  return [
    ...(actions?.length === 0 ? [["Expected: no change"] as Line] : []),
    ...(actions ?? []).map(
      (one): Line => [`Expected call${one.byUser ? " by the user" : ""}: ${one.name}`, one.arguments],
    ),
    ...statements.map((text): Line => ["Expected to say:", text]),
    ...checks.map(
      ({ kind, subject, passed, counts, note }): Line => [
        `Check ${passed ? "passed" : "failed"} (${kind}${counts ? "" : ", not in the score"}):`,
        note ? `${subject}: ${note}` : subject,
      ],
    ),
  ];
}

function feedbackLine({ positive, rating, comment }: Feedback): Line {
  const parts = [positive !== null && (positive ? "positive" : "negative"), rating !== undefined && `rated ${rating}`];
  return [`  feedback: ${parts.filter(Boolean).join(", ")}`, comment];
}

export function messageLines(message: Message, step?: number): Line[] {
  const { role, name, text, toolCalls = [], isError, attachments = [], feedback, thread } = message;
  const speaker = [role, step && `step ${step}`, role !== "assistant" && name, isError && "(error)"].filter(Boolean);
  const extras = [...attachments, ...(thread ? [`${thread.kind} of ${thread.messages.length} messages`] : [])];
  const calls = toolCalls.map((call): Line => [`  ${speaker.join(" ")} calls ${call.name}`, call.arguments]);
  const said = [...extras.map((extra) => `[${extra}]`), text].join(" ").trim();
  return [
    ...(said || calls.length === 0 ? [[`  ${speaker.join(" ")}:`, said] as Line] : []),
    ...calls,
    ...(feedback ? [feedbackLine(feedback)] : []),
  ];
}

/** Of every kind, in order. */
export function findingsOf({ turns }: Pick<Annotated, "turns">): Finding[] {
  return turns.flatMap((turn) => sort([...turn.findings.map(fromWritten), ...turn.flags], ({ step }) => step));
}

/** A quote that is only a tool's name is left out, since the finding's step shows that call. */
function findingLines({ kind, turn, step, source, reason, evidence }: Finding, tools: Set<string>): Line[] {
  const quotes = evidence.filter((one) => one.turn !== turn || !tools.has(one.quote));
  return [
    [`  ${kind} at turn ${turn}, step ${step} (${source}): ${reason}`],
    ...quotes.map((one): Line => [`    turn ${one.turn} says:`, one.quote]),
  ];
}

/** The run, its expectation, ending and findings, then its turns. No text from the file can start a line of its own. */
export function runText(run: Annotated, isFull = false): string {
  const { id, key, expectation, ending, limitation } = run;
  const { turns, unanswered } = splitTurns(run.messages);
  const findings = findingsOf(run);
  const tools = new Set(run.messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ name }) => name)));
  const lines: Line[] = [
    [id === key ? `Run ${key}` : `Run ${id} (key ${key})`],
    [describeRun(run)],
    ...(ending ? [[`Ended early, ${ENDED[ending]}`] as Line] : []),
    ...(expectation ? expectationLines(expectation) : []),
    [""],
    [`Findings: ${findings.length || "none"}`],
    ...(limitation ? [[`  ${limitation}`] as Line] : []),
    ...findings.flatMap((one) => findingLines(one, tools)),
    ...turns.flatMap(({ index, messages, steps }): Line[] => {
      const stepOf = new Map(steps.length > 1 ? steps.map((step) => [step.message, step.index]) : []);
      return [[""], [`Turn ${index}`], ...messages.flatMap((one) => messageLines(one, stepOf.get(one)))];
    }),
    ...(unanswered.length > 0 ? ([[""], ["Unanswered"]] as Line[]) : []),
    ...unanswered.flatMap((one) => messageLines(one)),
  ];
  const wholeText = (text: string): string => text.split(/\r?\n/).map(printable).join("\n    | ");
  const texts = lines.map(([, text = ""]) => (isFull ? wholeText(text) : oneLine(text)));
  const fits = (length: number): boolean => sum(texts, (text) => Math.min(length, text.length)) <= BUDGET;
  const length = isFull ? Infinity : (LENGTHS.find(fits) ?? SHORTEST);
  return lines.map(([label], at) => `${printable(label)} ${clipped(texts[at] ?? "", length)}`.trimEnd()).join("\n");
}
