import type { Fields } from "../../formats/fields.ts";
import { type ChatMessage, THINKING, type Thought } from "./chat.ts";

/** DeepSeek's and Kimi's, OpenRouter's, LiteLLM's for Claude, and Gemini's. */
const FIELDS = ["reasoning_content", "reasoning_details", "thinking_blocks", "extra_content"];

/** Gemini documents this for a call that it did not make itself. */
const NO_SIGNATURE = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };

/** What a server may demand of a recorded history, which has no thinking to send. */
export const DEMANDS = ["thought_signature", "reasoning_content"] as const;

export function thoughtIn(message: Fields, calls: Fields[]): Thought {
  const kept = (fields: Fields): Fields =>
    Object.fromEntries(FIELDS.flatMap((name) => (fields[name] == null ? [] : [[name, fields[name]]])));
  const thinking = { message: kept(message), calls: calls.map(kept) };
  return [thinking.message, ...thinking.calls].some((one) => Object.keys(one).length > 0)
    ? { [THINKING]: thinking }
    : {};
}

/** To spread into a message that is made from this one. */
export function thoughtOf(source: object): Thought {
  const thinking = (source as Thought)[THINKING];
  return thinking ? { [THINKING]: thinking } : {};
}

/** `demanded` has those of `DEMANDS` that the server has asked for. */
export function withThinking(message: ChatMessage, demanded: ReadonlySet<string>): ChatMessage {
  if (message.role !== "assistant") return message;
  const thinking = message[THINKING];
  return {
    ...message,
    ...(demanded.has("reasoning_content") && { reasoning_content: "" }),
    ...thinking?.message,
    tool_calls: message.tool_calls?.map((call, at) => ({
      ...call,
      ...(at === 0 && demanded.has("thought_signature") && NO_SIGNATURE),
      ...thinking?.calls[at],
    })),
  };
}
