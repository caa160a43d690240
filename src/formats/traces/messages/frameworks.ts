import type { Message } from "../../../transcript/conversation.ts";
import { readItems } from "../../api/response-items.ts";
import { withAnswers } from "../../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf } from "../../fields.ts";
import { withoutHarness } from "../../harnesses.ts";
import { readMessage } from "../../messages.ts";
import { kindOfPart } from "../../part-kinds.ts";
import { reasoningBeside } from "../../reasoning.ts";
import { roleNamed } from "../../roles.ts";
import { unknownEntry } from "../../unread.ts";
import { decoded, isPresent, listIn } from "../span.ts";
import { partsIn, resultContent, standardParts } from "./parts.ts";

const ITEM_TYPE = /^reasoning$|^item_reference$|^(?!tool_call$)\w+_call(_output)?$/;
/** Pydantic AI has the model give a structured answer by calling this. No tool runs. */
export const FINAL_RESULT = { final_result: "" };

/**
 * Reads messages as frameworks write them: LangChain's (plain or serialised), OpenTelemetry GenAI's, Gemini's,
 * Bedrock's, the AI SDK's and Responses items, as well as OpenAI's and Anthropic's own.
 */
export function readFrameworkMessages(list: unknown[], where: string): Message[] {
  const entries = list.filter((entry) => !isToolDefinition(entry)).map((entry) => standardEntry(entry));
  const messages = entries.some(isItem)
    ? readItems(entries, where)
    : entries.flatMap((entry, at) => readMessage(entry, `${where}[${at}]`));
  return withAnswers(withoutHarness(messages), FINAL_RESULT);
}

export function isFrameworkMessage(value: unknown): boolean {
  if (Array.isArray(value)) return isPair(value);
  const fields = unwrapped(value);
  const hasBody = ["content", "parts", "tool_calls"].some((name) => name in fields);
  return typeof fields.role === "string" || (hasBody && roleOfClass(fields.type) !== undefined) || isItem(value);
}

function isItem(value: unknown): boolean {
  const { type, summary, id } = fieldsOf(value);
  // Reasoning is also a type of part, which has neither of these.
  return typeof type === "string" && ITEM_TYPE.test(type) && (type !== "reasoning" || Boolean(summary ?? id));
}

/** LangChain takes `["human", "Hello"]` for a message. */
function isPair(list: unknown[]): boolean {
  return list.length === 2 && typeof list[0] === "string" && roleNamed(list[0]) !== undefined;
}

/** Langfuse's LangChain handler lists the tools on offer among the messages. */
function isToolDefinition(entry: unknown): boolean {
  const { role, content, tool_call_id } = fieldsOf(entry);
  const tool = fieldsOf(content);
  const isDefinition = (tool.type === "function" && Boolean(tool.function ?? tool.name)) || "input_schema" in tool;
  return role === "tool" && !tool_call_id && isDefinition;
}

/** LangChain serialises a message with its class in `id` and its fields in `kwargs`, or stores them in `data`. */
function unwrapped(entry: unknown): Fields {
  const fields = fieldsOf(entry);
  if (isObject(fields.kwargs) && Array.isArray(fields.id))
    return { ...fieldsOf(fields.kwargs), type: fields.id.at(-1) };
  return isObject(fields.data) && roleOfClass(fields.type) ? { ...fieldsOf(fields.data), type: fields.type } : fields;
}

function roleOfClass(type: unknown): string | undefined {
  return typeof type === "string" ? roleNamed(type.replace(/message(chunk)?$/i, "")) : undefined;
}

function standardEntry(entry: unknown): unknown {
  if (Array.isArray(entry) && isPair(entry)) return standardEntry({ role: entry[0], content: entry[1] });
  if (typeof entry === "string") {
    const written = decoded(entry);
    return isObject(written) && isFrameworkMessage(written) ? standardEntry(written) : { role: "user", content: entry };
  }
  if (isItem(entry)) return entry;
  if (!isFrameworkMessage(entry)) return unknownEntry("entry", null, entry);
  const fields = unwrapped(entry);
  const extra = fieldsOf(fields.additional_kwargs);
  const speaker = labelOf(fields.role)?.replace(/^MessageRole\./, "") ?? roleOfClass(fields.type) ?? "";
  const role = roleNamed(speaker.replace("-", "_")) ?? (/^tool.call$/i.test(speaker) ? "assistant" : undefined);
  const body = [fields.content, fields.parts, fields.blocks, fields.text].find(isPresent) ?? "";
  const parts = Array.isArray(body) ? standardParts(body) : partsIn(body);
  const types = parts?.map((part) => kindOfPart(fieldsOf(part))) ?? [];
  // LangChain keeps a call in up to three places.
  const hasCalls = types.includes("call");
  const calls = [...listIn(fields.tool_calls), ...listIn(fields.invalid_tool_calls)];
  // Koog writes a call as the content of a tool message.
  const isCall = role === "tool" && hasCalls && !fields.tool_call_id;
  const isResult = !isCall && (role === "tool" || role === undefined);
  return {
    // LangChain's JavaScript handler puts a tool's name in the place of its role.
    role: isCall ? "assistant" : (role ?? "tool"),
    name: role ? fields.name : speaker,
    content: isResult && !types.includes("result") ? resultContent(body) : (parts ?? body),
    tool_calls: hasCalls ? [] : calls.length > 0 ? calls : listIn(extra.tool_calls),
    function_call: calls.length > 0 ? undefined : (fields.function_call ?? extra.function_call),
    tool_call_id: fields.tool_call_id ?? extra.tool_call_id ?? (fields.type ? undefined : fields.id),
    is_error: fields.status === "error" ? true : fields.is_error,
    reasoning_content: reasoningBeside(fields),
    refusal: fields.refusal ?? extra.refusal,
    usage: fields.usage_metadata ?? fields.usage,
  };
}
