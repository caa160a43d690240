import type { Message } from "../transcript/conversation.ts";
import { readToolCall } from "./calls.ts";

/** The tagged blocks that a text ends with, and what stands before them. Null where it does not end with one. */
function tagged(text: string, tag: string): { before: string; blocks: string[] } | null {
  const trimmed = text.trimEnd();
  if (!trimmed.endsWith(">") || !trimmed.endsWith(`</${tag}>`)) return null;
  const [before = "", ...rest] = text.split(`<${tag}>`);
  const blocks = rest.map((block) => block.split(`</${tag}>`));
  const onlyBlocks = blocks.length > 0 && blocks.every((parts) => parts.length === 2 && parts[1]?.trim() === "");
  return onlyBlocks ? { before: before.trim(), blocks: blocks.map(([block = ""]) => block.trim()) } : null;
}

/** The chat templates of open models write calls into the reply, and send results back under the user role. */
export function fromChatTemplate(message: Message): Message[] {
  const results = message.role === "user" ? tagged(message.text, "tool_response") : null;
  if (results?.before === "") return results.blocks.map((text) => ({ role: "tool", text }));
  const calls = message.role === "assistant" && !message.toolCalls ? tagged(message.text, "tool_call") : null;
  if (!calls) return [message];
  return [
    {
      ...message,
      text: calls.before,
      toolCalls: calls.blocks.map((block) => ({ ...readToolCall(block), inText: true })),
    },
  ];
}
