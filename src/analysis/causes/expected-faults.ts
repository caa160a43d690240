import type { Pattern } from "../../transcript/cause.ts";
import { type ExpectedAction, grades } from "../../transcript/expectation.ts";
import type { Evidence } from "../../transcript/finding.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import { lastPlace } from "../kinds/agent/cut-off.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { accessByName } from "../tools/access.ts";
import { toolWords } from "../tools/effects.ts";
import { departs } from "./align.ts";
import { expectedLines, isOfAnotherTask, type Line } from "./aligned-calls.ts";
import { argumentsIn, differencesOf, NAMES_AN_ID, subjectOf } from "./arguments.ts";
import { oncePerRun } from "./changes.ts";
import { departureOf, valuesApart } from "./departure.ts";
import { callErrorOf } from "./errors.ts";
import { contrastOf, factsBehind } from "./records.ts";
import { entryOf, lastAnswer, lastSeen, mentions, proposalOf, type Said, sentencesOf } from "./trace.ts";

interface Place {
  turn: number;
  step: number;
}

/** One way in which a run departs from its expectation. Its own place is that of the finding. */
export interface Departure extends Place {
  kind: string;
  /** With the place where it entered, which is the one to read first. */
  trace(): Pattern & Place & { reason: string; evidence: Evidence[] };
}

const quoted = (text: string): string => inQuotes(text.replace(/[*#`]|^\W+/g, ""), 160);
const citing = (said: Said | undefined): Evidence[] => (said ? cite(said.turn, said.text) : []);

export function wrongChange(index: ConversationIndex, line: Line, lines: Line[]): Departure[] {
  if (!line.actual) return [];
  const { call, turn, step, byUser } = line.actual;
  const trace: Departure["trace"] = () => {
    const { what, ...pattern } = departureOf(line, lines, "expected");
    const main = line.differences.find(({ name }) => name === pattern.detail);
    const { wrong = [], right = [] } = main ? valuesApart(main) : {};
    const [[chosen = ""], [value = ""]] = [wrong, right];
    const contrast =
      main && NAMES_AN_ID.test(main.name) && chosen && value ? contrastOf(index, call, chosen, value) : [];
    // A reply often speaks of a thing by its properties, and not by its id.
    const described = contrast.filter(({ got }) => !/^(?:true|false|\d{1,2})$/.test(got));
    const entry =
      entryOf(index, call, main?.name ?? "", wrong, right) ??
      entryOf(
        index,
        call,
        "",
        described.map(({ got }) => got),
        described.map(({ expected }) => expected),
      );
    const said = entry ?? (wrong.length === 0 ? proposalOf(index, call) : undefined);
    const before = index.transcript.slice(0, said?.turn ?? turn);
    const namedBy = (values: string[]) =>
      values.length === 1 && (values[0] ?? "").length > 3
        ? before.findLast(({ prompt }) => mentions(prompt, values[0] ?? ""))
        : undefined;
    const [given, asked] = [namedBy(right), namedBy(wrong)];
    const { refusal, request } = line.expected ? {} : lastAnswer(index, line.actual ?? call, turn);
    const notes = [
      !line.expected && factsBehind(index, call),
      contrast.length > 0 &&
        `By its own lookups, ${chosen} has ${contrast.map(({ name, got }) => `${name} ${got}`).join(", ")}, and ${value} has ${contrast.map(({ expected }) => expected).join(", ")}.`,
      refusal && refusal.turn < (said?.turn ?? turn) && `It had said in turn ${refusal.turn}: ${quoted(refusal.text)}.`,
      said &&
        `It ${entry ? "settled on that" : "gave its grounds"} in turn ${said.turn} (${quoted(said.text)}), and made the call in turn ${turn}.`,
      !said && request && `The user had asked: ${quoted(request)}.`,
      given && !asked && `The user had named ${value} in turn ${given.index}.`,
      asked && !given && `The user had named ${chosen} in turn ${asked.index}.`,
    ];
    const evidence = [
      ...(call.origin === "sub-agent" || byUser
        ? []
        : cite(turn, call.arguments || call.name, call.arguments.indexOf(wrong[0] ?? ""))),
      ...citing(said),
    ];
    return {
      ...pattern,
      turn: said?.turn ?? turn,
      step: said?.step ?? step,
      reason: [`${what}.`, ...notes].filter(Boolean).join(" "),
      evidence,
    };
  };
  return [{ kind: line.expected ? "wrong_argument" : "wrong_action", turn, step, trace }];
}

function missingChange(index: ConversationIndex, action: ExpectedAction, line: Line, lines: Line[]): Departure {
  const { calls, failures, conversation, transcript } = index;
  const wanted = argumentsIn(action.arguments ?? "");
  const [field, subject] = subjectOf(action.name, wanted) ?? [];
  const tried = failures.findLast(
    ({ call }) =>
      call.name === action.name &&
      differencesOf(wanted, argumentsIn(call.arguments), field ? [field] : []).length === 0,
  );
  const made = lines.flatMap(({ actual }) => actual ?? []);
  const handoff = made.find((change) => change.handoff);
  const toggled = made.findLast(({ name, undone }) => name === action.name && undone === "toggled");
  const { place: answer, refusal, request, said } = lastAnswer(index, action);
  const isHandoff = accessByName(action.name, conversation.metadata) === "handoff";
  const { turn, step } = tried?.call ?? toggled ?? refusal ?? (isHandoff ? lastPlace(index) : (handoff ?? answer));
  const trace: Departure["trace"] = () => {
    const { what, ...pattern } = departureOf(line, lines, "expected");
    const told = (note: string, changed: Partial<Pattern> = {}, evidence = citing(said ?? answer)) => ({
      ...pattern,
      ...changed,
      turn,
      step,
      reason: `${what}. ${note}`.trim(),
      evidence,
    });
    if (tried) {
      const error = callErrorOf(tried);
      const isBroken = error.class === "broken" || error.class === "rate_limit";
      const changed = isBroken ? { kind: "tool_error", detail: error.class } : { detail: "rejected" };
      return told(
        `It tried in turn ${turn}, and the call failed with ${quoted(tried.call.result ?? "")}.`,
        changed,
        cite(turn, tried.call.result ?? ""),
      );
    }
    if (toggled) return told("It was called an even number of times, which put the setting back.");
    const handed = handoff ? `It handed over with ${handoff.name} in turn ${handoff.turn}.` : "";
    if (refusal && !isHandoff)
      return told(`It declined in turn ${turn}: ${quoted(refusal.text)}. ${handed}`, { detail: "declined" });
    const cited = handoff ? cite(handoff.turn, handoff.name) : citing(answer);
    if (handoff && made.length === 1 && !action.byUser)
      return told(`${handed.slice(0, -1)}, having changed nothing.`, { tool: handoff.name, detail: "handoff" }, cited);
    const isUnread =
      subject &&
      /\d|[A-Z]{2}/.test(subject) &&
      calls.length > 0 &&
      !calls.some((call) => call.arguments.includes(subject));
    const last = conversation.messages.at(-1);
    const closing = transcript.at(-1)?.reply.slice(-300) ?? "";
    const isWaiting = /confirm|proceed|provide|go ahead/i.test(closing) && !/anything else|further/i.test(closing);
    const goesOn =
      last?.role === "user" &&
      (transcript.length === 1 || /\b(?:yes|go ahead|please proceed|confirm)\b/i.test(last.text.slice(0, 80)));
    if (last && isWaiting && goesOn && !handoff && !action.byUser && !isHandoff) {
      const note = `It was waiting for the user, and the conversation ended on their answer: ${quoted(last.text)}.`;
      return { ...told(note, { tool: null, detail: "ended" }), ...lastPlace(index) };
    }
    const seen =
      !isHandoff && (action.byUser || !request) && !toolWords(action.name).includes(toolWords(field ?? "")[0] ?? "")
        ? lastSeen(index, action)
        : undefined;
    const notes = [
      isUnread && `No call ever looked at ${subject}.`,
      seen && `A result in turn ${seen.turn} showed ${quoted(seen.text)}.`,
      request && `The user asked in turn ${answer.turn}: ${quoted(request)}.`,
      request && said && `It answered: ${quoted(said.text)}.`,
      handed || (!request && `The run ended in turn ${transcript.length} without it.`),
    ];
    return told(notes.filter(Boolean).join(" "), {}, cited);
  };
  return { kind: "missing_action", turn, step, trace };
}

const MOST_DEPARTURES = 50;

/** Wrong changes in the order they were made, then the changes that never were. */
export const changeDepartures = oncePerRun((index): Departure[] => {
  const lines = (index.transcript.length > 0 && expectedLines(index)) || [];
  return lines
    .filter(departs)
    .slice(0, MOST_DEPARTURES)
    .flatMap((line) =>
      line.expected && !line.actual
        ? missingChange(index, line.expected, line, lines)
        : wrongChange(index, line, lines),
    );
});

const ASKS_COUNT = /\bhow many\b/i;
const ASKS_FIGURE = /\bhow (?:much|many|long)\b|\b(?:total|sum|balance|difference|number of)\b/i;

/** By the grader's checks where it left any, else by looking for each statement in the replies. */
export const unsaidStatements = oncePerRun((index): Departure[] => {
  const {
    conversation: { expectation },
    transcript,
  } = index;
  const last = transcript.findLast(({ reply }) => reply !== "") ?? transcript.at(-1);
  if (!expectation || !last || !grades(expectation, "statements")) return [];
  const checks = expectation.checks.filter(({ kind }) => kind === "statement");
  const bare = (text: string): string => text.toLowerCase().replaceAll(",", "");
  const unsaid =
    checks.length > 0
      ? checks.filter(({ passed, counts }) => counts && !passed).map(({ subject }) => subject)
      : isOfAnotherTask(index)
        ? []
        : expectation.statements.filter(
            (statement) => !transcript.some(({ reply }) => bare(reply).includes(bare(statement))),
          );
  return unsaid.map((statement) => {
    const isFigure = /^\W?[\d.,]+$/.test(statement);
    const counting = /^\d{1,2}$/.test(statement) ? transcript.find(({ prompt }) => ASKS_COUNT.test(prompt)) : undefined;
    const questionIn = (prompt: string): string | undefined =>
      sentencesOf(prompt).find((text) => (counting ? ASKS_COUNT : ASKS_FIGURE).test(text));
    const asked = counting ?? (isFigure ? transcript.findLast(({ prompt }) => questionIn(prompt)) : undefined);
    const { index: turn, steps } = asked ?? last;
    const step = steps.findLast(({ message }) => message.text !== "")?.index ?? 1;
    const trace: Departure["trace"] = () => {
      const question = asked && questionIn(asked.prompt);
      const reason = `Never told the user ${inQuotes(statement)}, which the task requires.${question ? ` The user asked in turn ${turn}: ${quoted(question)}.` : ""}`;
      return {
        kind: "missing_information",
        tool: null,
        detail: null,
        turn,
        step,
        reason,
        evidence: cite(turn, question ?? steps[step - 1]?.message.text),
      };
    };
    return { kind: "missing_information", turn, step, trace };
  });
});
