import type { Conversation, Message, Run } from "../transcript/conversation.ts";
import { applyFilter } from "./filter.ts";
import { phrasesOf, type Query } from "./grammar/print.ts";
import type { TableRow } from "./table/table-row.ts";

/** Matches the text itself, in any letter case. */
export function patternOf(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
}

/** Of the phrases that a search wants to find, and not those that it leaves out. */
export function soughtPatterns(search: string): RegExp[] {
  return phrasesOf(search).flatMap(({ text, negated }) => (negated ? [] : patternOf(text)));
}

export function holdsSought(texts: string[], search: string): boolean {
  return soughtPatterns(search).some((pattern) => texts.some((text) => pattern.test(text)));
}

/** A search also reads a conversation's id and task id. */
export function searchedIds({ id, taskId }: Pick<Run, "id" | "taskId">): string {
  return `${id}\n${taskId ?? ""}`;
}

/** Gives a function that says which of the phrases a transcript holds. */
export function phraseFinder(phrases: string[]): (conversation: Conversation) => string[] {
  const patterns = phrases.map(patternOf);
  return ({ messages }) => {
    const texts = searchedTexts(messages);
    return phrases.filter((_, at) => texts.some((text) => patterns[at]?.test(text)));
  };
}

/** The rows that match a query. `found` has what `phraseFinder` gave for each row of their table. */
export function applyQuery(rows: TableRow[], { filter, phrases }: Query, found: string[][]): TableRow[] {
  return phrases.reduce(
    (passed, { text, negated }) => {
      const pattern = patternOf(text);
      return passed.filter(
        (row) => (found[row.position]?.includes(text) || pattern.test(searchedIds(row))) !== negated,
      );
    },
    applyFilter(rows, filter),
  );
}

/** All that a search reads of a transcript: what was said, reasoning and tool calls, in threads too. */
export function searchedTexts(messages: Message[]): string[] {
  return messages.flatMap(({ text, reasoning = "", toolCalls = [], thread }) => [
    text,
    reasoning,
    ...toolCalls.flatMap((call) => [call.name, ...withUnescaped(call.arguments)]),
    ...(thread ? searchedTexts(thread.messages) : []),
  ]);
}

/** Arguments stay as written, and Python writes `é` there as `\u00e9`. */
function withUnescaped(json: string): string[] {
  if (!json.includes("\\")) return [json];
  return [json, json.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escaped) => JSON.parse(`"${escaped}"`))];
}
