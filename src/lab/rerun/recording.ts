import { ascending } from "d3-array";
import { isObject } from "../../formats/fields.ts";
import { tryParseJson } from "../../formats/json/parse.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import type { Exchange, Turn } from "../../transcript/turns.ts";

export function exchangesOf(turns: Turn[]): Exchange[] {
  return turns.flatMap(({ steps }) => steps.flatMap(({ exchanges }) => exchanges));
}

/** The original's tool results, for one new try. No tool is ever run. */
export class Recording {
  private readonly coming = new Map<string, Message[]>();
  private readonly latest = new Map<string, Message>();

  constructor(kept: Turn[], runAgain: Turn[]) {
    for (const { call, result } of exchangesOf(kept)) if (result) this.latest.set(callKey(call), result);
    for (const { call, result } of exchangesOf(runAgain)) {
      if (result) this.coming.set(callKey(call), [...(this.coming.get(callKey(call)) ?? []), result]);
    }
  }

  /** A call that the original made several times gets its results in order, and then the last one again. */
  resultOf(call: ToolCall): Message | undefined {
    const key = callKey(call);
    const next = this.coming.get(key)?.shift();
    if (next) this.latest.set(key, next);
    return this.latest.get(key);
  }
}

/** Equal for calls that differ only in spacing and in the order of their arguments. */
export function callKey({ name, arguments: written }: ToolCall): string {
  return JSON.stringify([name, tryParseJson(written.trim() || "{}") ?? written], (_, value) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => ascending(a, b))) : value,
  );
}

/** Its tools answered something that a new reply cannot be matched with: a call written in text, or no call at all. */
export function usesTextTools(turn: Turn): boolean {
  const answers = new Set(exchangesOf([turn]).flatMap(({ call, result }) => (call.inText ? [] : result)));
  return turn.messages.some((message) => message.role === "tool" && !answers.has(message));
}
