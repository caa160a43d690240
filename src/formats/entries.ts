import { greatest, group } from "d3-array";
import type { Message } from "../transcript/conversation.ts";
import { momentOf } from "../transcript/run-facts.ts";
import { type Fields, fieldsOf, labelOf } from "./fields.ts";
import { tryParseJson } from "./json/parse.ts";

/** Something shown in the transcript that neither party said. An empty one is not shown. */
export function logEntry(name: string, text: string | null): Message[] {
  return text?.trim() ? [{ role: "log", name, text }] : [];
}

/** A kind, type or role, whatever its letter case. */
export function wordOf(value: unknown): string {
  return typeof value === "string" ? value.trim().toLowerCase() : "";
}

export function paragraphs(...texts: unknown[]): string {
  return texts.flatMap((text) => labelOf(text) ?? []).join("\n\n");
}

export function joined(before: string, text: string): string {
  return before && text ? `${before}\n\n${text}` : before + text;
}

export function stamped(messages: Message[], time: unknown): Message[] {
  const timestamp = labelOf(time);
  return timestamp ? messages.map((message) => ({ ...message, timestamp })) : messages;
}

/** With the time of their entry, under any of its usual names and in any unit. */
export function dated(
  messages: Message[],
  { timestamp, created_at, created, create_time, ts, time }: Fields,
): Message[] {
  const moment = momentOf(timestamp ?? created_at ?? created ?? create_time ?? ts ?? fieldsOf(time).created ?? time);
  return stamped(messages, moment && new Date(moment).toJSON());
}

/** A session can change its model part-way. It goes under the one that is named most. */
export function mainModel(names: unknown[]): string | null {
  const known = names.flatMap((name) => labelOf(name) ?? []);
  if (known.length < 2) return known[0] ?? null;
  return greatest(group(known, (name) => name).values(), (uses) => uses.length)?.[0] ?? null;
}

export function modelIn({ model, model_name, model_id, model_version, model_info }: Fields): string | null {
  return labelOf(model, model_name, model_id, model_version, fieldsOf(model_info).model_id);
}

/** A reply's reasoning, text and parallel calls, each logged apart, make one message. */
export function joinSteps(pieces: Message[]): Message[] {
  const messages: Message[] = [];
  for (const piece of pieces) {
    const open = messages.at(-1);
    if (open && continues(open, piece)) {
      const { inputTokens, outputTokens } = open;
      extend(open, piece);
      if (inputTokens) open.inputTokens ||= inputTokens;
      if (outputTokens) open.outputTokens = outputTokens + (piece.outputTokens ?? 0);
    } else messages.push(piece);
  }
  return messages;
}

/** Once a reply has its text, only calls can follow. Once it has calls, it lasts until their results. */
function continues(open: Message, next: Message): boolean {
  if (open.role !== "assistant" || next.role !== "assistant") return false;
  if (open.text === "" && !open.toolCalls) return true;
  // Two that each count their tokens are two requests.
  if (open.outputTokens && next.outputTokens) return false;
  return open.toolCalls !== undefined || (next.text === "" && next.toolCalls !== undefined);
}

/** The later piece's usage replaces the earlier one's: it is a running count. */
export function extend(open: Message, { text, reasoning, toolCalls, attachments, ...rest }: Message): void {
  Object.assign(open, rest, open.timestamp && { timestamp: open.timestamp });
  open.text = joined(open.text, text);
  if (reasoning) open.reasoning = joined(open.reasoning ?? "", reasoning);
  if (toolCalls) open.toolCalls = [...(open.toolCalls ?? []), ...toolCalls];
  if (attachments) open.attachments = [...(open.attachments ?? []), ...attachments];
}

/** Some agents speak to the user by calling a tool, though none runs. `tools` gives the argument with the words, if one has them. */
export function withAnswers(messages: Message[], tools: Record<string, string>): Message[] {
  const answered = new Set<string | undefined>();
  return messages.flatMap((message) => {
    if (message.toolCallId && answered.delete(message.toolCallId)) return [];
    const { toolCalls, ...rest } = message;
    const answer = toolCalls?.find(({ name }) => Object.hasOwn(tools, name));
    if (!answer) return message;
    answered.add(answer.id);
    const words = labelOf(fieldsOf(tryParseJson(answer.arguments))[tools[answer.name] ?? ""]) ?? answer.arguments;
    const others = toolCalls?.filter((call) => call !== answer) ?? [];
    return { ...rest, text: joined(message.text, words), ...(others.length > 0 && { toolCalls: others }) };
  });
}

/** Sets apart the tagged blocks that a tool puts before or after the user's words. In the middle, the user speaks of one. */
export function splitContext(whole: string, tags: string[]): { context: string; text: string } {
  const blocks: string[] = [];
  let text = whole.trim();
  for (;;) {
    const first = tags.find((tag) => text.startsWith(`<${tag}>`) && text.includes(`</${tag}>`));
    const last = tags.find((tag) => text.endsWith(`</${tag}>`) && text.includes(`<${tag}>`));
    if (first) {
      const end = text.indexOf(`</${first}>`) + `</${first}>`.length;
      blocks.push(text.slice(0, end));
      text = text.slice(end).trimStart();
    } else if (last) {
      const start = text.lastIndexOf(`<${last}>`);
      blocks.push(text.slice(start));
      text = text.slice(0, start).trimEnd();
    } else return { context: blocks.join("\n\n"), text };
  }
}

export function inside(text: string, tag: string): string {
  return text.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0]?.trim() ?? "";
}
