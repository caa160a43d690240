import type { Message } from "../../transcript/conversation.ts";
import { phrasesOf } from "./print.ts";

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
