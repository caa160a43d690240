import type { Message, ToolCall } from "../transcript/conversation.ts";
import { type Fields, fieldsOf, isObject, labelOf } from "./fields.ts";
import { tryParseJson } from "./json/parse.ts";
import { plainParts, unwrappedResult } from "./part-dialects.ts";
import { attachmentOf, kindOfPart } from "./part-kinds.ts";
import { reasoningIn } from "./reasoning.ts";

/** A message's content, sorted by what each part is. */
export interface Content {
  text: string;
  reasoning: string;
  toolCalls: ToolCall[];
  results: Message[];
  attachments: string[];
}

export function readContent(value: unknown): Content {
  const content: Content = { text: "", reasoning: "", toolCalls: [], results: [], attachments: [] };
  if (typeof value === "string") {
    content.text = value;
    return content;
  }
  const parts = Array.isArray(value) ? plainParts(value) : [value];
  // Anthropic cuts a text into blocks wherever a citation begins or ends, in mid-sentence too.
  const join = parts.some(isCited) ? (before: string, text: string) => before + text : joined;
  for (const part of parts) content.text = join(content.text, isObject(part) ? takePart(content, part) : asText(part));
  return content;
}

function isCited(part: unknown): boolean {
  return isObject(part) && Array.isArray(part.citations) && part.citations.length > 0;
}

/** Files a part under its kind, and gives back its visible text. */
function takePart(content: Content, raw: Fields): string {
  const part = fieldsOf(raw);
  const text = part.text ?? part.value ?? part.refusal;
  switch (kindOfPart(part)) {
    case "text":
      if (Array.isArray(part.tool_calls)) content.toolCalls.push(...part.tool_calls.map(readToolCall));
      return asText(isObject(text) ? (text.value ?? text) : text);
    case "reasoning":
      content.reasoning = joined(content.reasoning, reasoningIn(part) || reasoningIn(part.reasoning_content ?? text));
      return "";
    case "call":
      content.toolCalls.push(readToolCall(part.function_call ?? part.tool_use ?? part.value ?? part));
      return "";
    case "result":
      content.results.push(readResult(fieldsOf(part.function_response ?? part.tool_result ?? part)));
      return "";
    case "page": {
      const page = readContent(part.content);
      content.attachments.push(...page.attachments);
      return [part.title, part.url ?? part.source, page.text].filter(Boolean).map(asText).join("\n");
    }
    case "media":
      content.attachments.push(attachmentOf(part));
      return "";
    case "bookkeeping":
      return "";
    case "unknown":
      // Structured output of a tool, or a part of a kind we do not know: shown as it was written.
      return asText(Object.keys(part).join() === "json" ? part.json : raw);
  }
}

function readResult(part: Fields): Message {
  const { output, failed: isError } = unwrappedResult(part.content ?? part.output ?? part.result);
  const { text, attachments } = readContent(output ?? asText(part.response));
  const toolCallId = labelOf(part.tool_use_id, part.tool_call_id, part.response ? part.id : null);
  const name = part.response ? labelOf(part.name) : null;
  const failed = isError || part.status === "error" || String(fieldsOf(output).type).endsWith("_error");
  return {
    role: "tool",
    text,
    ...(name && { name }),
    ...(toolCallId && { toolCallId }),
    ...(typeof part.is_error === "boolean" ? { isError: part.is_error } : failed && { isError: true }),
    ...(attachments.length > 0 && { attachments }),
  };
}

/** Takes the nested shape (`function.name`), the flat one, or either written as a JSON string. */
export function readToolCall(value: unknown): ToolCall {
  const parsed = typeof value === "string" ? tryParseJson(value) : value;
  if (!isObject(parsed)) return { name: "", arguments: asText(value) };
  const outer = fieldsOf(parsed);
  const call = isObject(outer.function ?? outer.custom) ? fieldsOf(outer.function ?? outer.custom) : outer;
  const id = labelOf(outer.id, outer.call_id, outer.tool_call_id, outer.tool_use_id);
  const name = labelOf(call.name, call.tool_name, call.function) ?? "";
  const written = asText(call.arguments ?? call.input ?? call.args ?? call.parameters);
  return id ? { id, name, arguments: written } : { name, arguments: written };
}

const THINK_CLOSE = "</think>";

/** Reasoning models write `<think>…</think>` first. Some chat templates put the opening tag in the prompt. */
export function splitReasoning(text: string): { text: string; reasoning: string } {
  const opening = /^\s*<think>/.exec(text)?.[0];
  const close = text.indexOf(THINK_CLOSE);
  const closesAlone = close > 0 && text[close - 1] === "\n" && !text.slice(0, close).includes("<think>");
  if (!opening && !closesAlone) return { text, reasoning: "" };
  return {
    reasoning: text.slice(opening?.length ?? 0, close < 0 ? undefined : close).trim(),
    text: close < 0 ? "" : text.slice(close + THINK_CLOSE.length).trim(),
  };
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function joined(before: string, text: string): string {
  return before && text ? `${before}\n\n${text}` : before + text;
}
