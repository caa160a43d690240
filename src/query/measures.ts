import { answerAt } from "../analysis/analyse.ts";
import type { Results } from "../analysis/results.ts";
import type { Finding, Occurrence } from "../transcript/finding.ts";
import { type KindSet, NO_KINDS, withKind } from "../transcript/kind-set.ts";

export const MAX_ANSWER_TURN = 10;
const TITLE_LENGTH = 160;

const WRAPPED =
  /^<[\s\S]{0,400}?(?<=<(?:pr_description|issue_description|issue|task)>)\s*(?:Consider the following PR description:)?/;

/** A coding harness wraps every task in the same words, which would be all that a list shows of it. */
function unwrapped(text: string): string {
  return text.startsWith("<") ? text.replace(WRAPPED, "") : text;
}

export function titleOf({ conversation: { messages, taskId }, turns }: Results): string {
  const opening = messages.find(({ role, text }) => role === "user" && text.trim() !== "")?.text;
  return onOneLine((opening && unwrapped(opening)) ?? taskId ?? turns[0]?.reply ?? "", TITLE_LENGTH);
}

function onOneLine(text: string, length: number): string {
  return text
    .slice(0, length * 2)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim()
    .slice(0, length);
}

const REQUEST_LENGTH = 400;
const REQUEST_MESSAGES = 3;

/** Continues the title with the rest of the user's first messages, a line each. One that is cut ends in an ellipsis. */
export function sequelOf(results: Results): string {
  const lines: string[] = [];
  let room = REQUEST_LENGTH;
  for (const { role, text } of results.conversation.messages) {
    if (room <= 0 || lines.length === REQUEST_MESSAGES) break;
    const line = role === "user" ? onOneLine(unwrapped(text), room) : "";
    if (line) lines.push(line.length === room || text.length > 2 * room ? `${line}…` : line);
    room -= line.length;
  }
  return lines.join("\n").slice(titleOf(results).length);
}

/** The findings that came with the record, of the kinds that are being run. */
function external({ conversation, kinds, turns }: Results): Finding[] {
  return conversation.externalFindings.filter(
    ({ kind, turn }) => turns[turn - 1] && kinds.some(({ id }) => id === kind),
  );
}

export function appliesByTurn(results: Results): KindSet[] {
  const applies = [...results.shown.applies];
  for (const { kind, turn } of external(results)) applies[turn - 1] = withKind(applies[turn - 1] ?? NO_KINDS, kind);
  return applies;
}

export function occurrencesOf(results: Results): Occurrence[] {
  const detected = results.shown.findings.map(({ kind, turn, step, detection }) => ({
    kind,
    turn,
    step,
    confidence: detection.confidence ?? 1,
  }));
  return [...detected, ...external(results).filter(({ source }) => source !== "judge")];
}

/** Extracted answers and whole replies are never mixed in one run: "42" beside a page of working is not shrinkage. */
export function answerLengths(results: Results): (number | null)[] {
  const { turns, shown } = results;
  const extracted = turns.some(({ log }) => log.answer !== undefined || log.score !== undefined);
  const { types } = shown.index;
  return turns
    .filter(({ log }, at) => log.score !== undefined || types[at] === "answer_attempt")
    .map(({ log, index }) => (extracted ? log.answer : answerAt(results, index - 1))?.length ?? null);
}

export function factSources({ shown }: Results): number[][] {
  const { types, ledger } = shown.index;
  const sources = types.slice(0, MAX_ANSWER_TURN).map((): number[] => []);
  for (const { turn, usedAt } of ledger.entries.concat(ledger.documents)) {
    for (const at of usedAt) {
      const counts = sources[at - 1];
      if (!counts || turn > at || types[at - 1] !== "answer_attempt") continue;
      while (counts.length < at) counts.push(0);
      counts[turn - 1] = (counts[turn - 1] ?? 0) + 1;
    }
  }
  return sources;
}
