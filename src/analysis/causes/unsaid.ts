import { grades } from "../../transcript/expectation.ts";
import { oncePerRun } from "../conversation-index.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { isOfAnotherTask } from "./aligned-calls.ts";
import type { Departure } from "./expected-faults.ts";
import { firstOf, quoted, saidIn, sentencesOf } from "./trace.ts";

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
    const gives = (text: string): boolean =>
      (counting ? /\b\d{1,2}\b(?!\.)/ : /[$€£]\d/).test(text) && /total|refund|\b(?:have|are)\b/i.test(text);
    // The answer may wait until the user is known, so it is looked for in the next turns too.
    const answer = asked && firstOf(transcript.slice(asked.index - 1, asked.index + 2), (one) => saidIn(one, gives));
    const { index: turn, steps } = transcript[(answer?.turn ?? 0) - 1] ?? asked ?? last;
    const step = answer?.step ?? steps.findLast(({ message }) => message.text !== "")?.index ?? 1;
    const trace: Departure["trace"] = () => {
      const question = asked && questionIn(asked.prompt);
      const reason = `Never told the user ${inQuotes(statement)}, which the task requires.${question ? ` The user asked in turn ${asked.index}: ${quoted(question)}.` : ""}${answer ? ` It answered in turn ${turn}: ${quoted(answer.text)}.` : ""}`;
      return {
        kind: "missing_information",
        tool: null,
        detail: null,
        turn,
        step,
        reason,
        evidence: cite(turn, answer?.text ?? question ?? steps[step - 1]?.message.text),
      };
    };
    return { kind: "missing_information", turn, step, trace };
  });
});
