import type { Message } from "../../transcript/conversation.ts";

export function systemPromptOf(messages: Message[]): string {
  return messages.find(({ role }) => role === "system")?.text ?? "";
}

/** With this text in place of the first system message, or before all where there is none. */
export function withSystemPrompt<One extends Message>(
  messages: One[],
  text: string,
): (One | { role: "system"; text: string })[] {
  const at = messages.findIndex(({ role }) => role === "system");
  const prompt = text ? [{ role: "system" as const, text }] : [];
  return [...messages.slice(0, Math.max(0, at)), ...prompt, ...messages.slice(at + 1)];
}
