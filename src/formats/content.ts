import type { Message, ToolCall } from "../transcript/conversation.ts";
import { callIdIn, errorIn, failedIf, failureIn, readToolCall } from "./calls.ts";
import { joined } from "./entries.ts";
import { asText, type Fields, fieldsOf, isObject, labelOf } from "./fields.ts";
import { plainParts, unwrappedResult } from "./part-dialects.ts";
import { attachmentOf, kindOfPart } from "./part-kinds.ts";
import { reasoningIn } from "./reasoning.ts";

/** A message's content, sorted by what each part is. */
interface Content {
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
  const text = part.text ?? part.value ?? part.refusal ?? part.content;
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
      return labelOf(part.transcript, fieldsOf(part.audio ?? part.input_audio).transcript) ?? "";
    case "bookkeeping":
      return "";
    case "unknown":
      // Structured output of a tool, or a part of a kind we do not know: shown as it was written.
      return asText(Object.keys(part).join() === "json" ? part.json : raw);
  }
}

function readResult(part: Fields): Message {
  const { output, failed } = unwrappedResult(part.content ?? part.output ?? part.result);
  const { text, attachments } = readContent(output ?? asText(part.response));
  const toolCallId = callIdIn(part) ?? labelOf(part.response ? part.id : null);
  const name = part.response ? labelOf(part.name) : null;
  const isError =
    failed || String(fieldsOf(output).type).endsWith("_error") || errorIn(fieldsOf(part.response)) !== null;
  return {
    role: "tool",
    text,
    ...(name && { name }),
    ...(toolCallId && { toolCallId }),
    ...failedIf(failureIn(part) ?? (isError || undefined)),
    ...(attachments.length > 0 && { attachments }),
  };
}

export function readSystem(value: unknown): Message[] {
  const { text } = readContent(value);
  return text ? [{ role: "system", text }] : [];
}
