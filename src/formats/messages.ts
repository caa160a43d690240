import type { Message, Role, ToolCall } from "../transcript/conversation.ts";
import { fromChatTemplate } from "./chat-template.ts";
import { joined, readContent, readToolCall, splitReasoning } from "./content.ts";
import { feedbackIn } from "./expectation.ts";
import { type Fields, fieldsOf, isObject, kindOf, labelOf, listOf, meansNothing, RecordError } from "./fields.ts";
import { plainParts } from "./part-dialects.ts";
import { stagesOf } from "./part-kinds.ts";
import { reasoningBeside } from "./reasoning.ts";
import { roleNamed } from "./roles.ts";
import { readUsage } from "./usage.ts";

/** Reads a list of OpenAI-style chat messages. */
export function readMessages(list: unknown, name: string): Message[] {
  const messages: Message[] = [];
  listOf(list, name).forEach((entry, at) => {
    for (const message of readMessage(entry, `${name}[${at}]`)) messages.push(message);
  });
  return messages;
}

export function looksLikeMessage(value: unknown): boolean {
  return typeof fieldsOf(value).role === "string" || isItem(value);
}

const ITEM_TYPE =
  /^(reasoning|item_reference|compaction|mcp_\w+|(function|custom_tool|\w*shell|computer|\w+_search|code_interpreter|image_generation|apply_patch)_call(_output)?)$/;

/** An entry of a Responses API list that has no role: reasoning, a call or its output. */
export function isItem(value: unknown): boolean {
  if (!isObject(value) || typeof value.type !== "string" || value.role || !ITEM_TYPE.test(value.type)) return false;
  // Content parts use some of the same type names.
  return "id" in value || "call_id" in value || "summary" in value;
}

/** One entry gives several messages where it carries tool results in its content. */
export function readMessage(entry: unknown, where: string): Message[] {
  if (!isObject(entry)) throw new RecordError(`${where} should be a message, but is ${kindOf(entry)}`);
  const fields = fieldsOf(entry);
  const role = readRole(fields.role, where);
  // A tool's result is data. Only a list of parts is a list of parts there.
  const raw = contentOf(fields, where);
  const stages = role === "assistant" && Array.isArray(raw) ? stagesOf(plainParts(raw)) : [];
  if (stages.length > 1) {
    return stages.flatMap((content, at) => readMessage({ ...(at === 0 && fields), role, content, parts: null }, where));
  }
  const content = readContent(
    role === "tool" && isObject(raw) && "type" in raw && !("text" in raw) ? JSON.stringify(raw) : raw,
  );
  const visible = role === "assistant" ? splitReasoning(content.text) : { text: content.text, reasoning: "" };
  const text = visible.text || (labelOf(fields.refusal, fieldsOf(fields.audio).transcript) ?? "");
  const message: Message = { role, text };
  const inside = joined(content.reasoning, visible.reasoning);
  const beside = reasoningBeside(fields);
  const reasoning = beside === inside || beside.trim() === "" ? inside : joined(beside, inside);
  if (reasoning) message.reasoning = reasoning;
  const name = labelOf(fields.name);
  if (name) message.name = name;
  const calls = content.toolCalls.concat(readToolCalls(fields, where));
  if (calls.length > 0) message.toolCalls = calls;
  if (role === "tool") noteResult(message, fields);
  if (content.attachments.length > 0) message.attachments = content.attachments;
  if (fields.usage) Object.assign(message, readUsage(fields.usage));
  const timestamp = labelOf(fields.timestamp);
  if (timestamp) message.timestamp = timestamp;
  const feedback = role === "assistant" ? feedbackIn(fields) : undefined;
  if (feedback) message.feedback = feedback;
  if (content.results.length === 0) return fromChatTemplate(message);
  if (role === "assistant") return [message, ...content.results];
  return message.text === "" && !message.attachments ? content.results : [...content.results, message];
}

function readRole(value: unknown, where: string): Role {
  if (typeof value !== "string") throw new RecordError(`${where} has no "role"`);
  const role = roleNamed(value);
  if (role) return role;
  const shown = JSON.stringify(value.slice(0, 40));
  throw new RecordError(`${where} has the role ${shown}, which is not system, user, assistant or tool`);
}

/** A null content is an empty reply. No content key at all means that the text is somewhere we did not look. */
function contentOf(fields: Fields, where: string): unknown {
  // The AI SDK's `content` is only the text of its `parts`.
  if (Array.isArray(fields.parts) && fields.parts.some((part) => isObject(part) && "type" in part)) return fields.parts;
  if ("content" in fields) return fields.content ?? (typeof fields.text === "string" ? fields.text : null);
  const key = ["text", "parts", "blocks", "message", "value"].find((name) => name in fields);
  if (key) return fields[key];
  const others = Object.keys(fields).filter((name) => name !== "role");
  if (
    others.length === 0 ||
    (others.length === 1 && reasoningBeside(fields) !== "") ||
    ["tool_calls", "function_call", "refusal", "usage", "audio", "reasoning_content"].some((name) => name in fields)
  ) {
    return null;
  }
  throw new RecordError(`${where} has no "content" (its fields are ${others.slice(0, 6).join(", ")})`);
}

function readToolCalls(fields: Fields, where: string): ToolCall[] {
  const calls = fields.tool_calls ? listOf(fields.tool_calls, `${where}.tool_calls`).map(readToolCall) : [];
  if (fields.function_call) calls.push(readToolCall(fields.function_call));
  return calls;
}

function noteResult(message: Message, fields: Fields): void {
  const id = labelOf(fields.tool_call_id, fields.id);
  if (id) message.toolCallId = id;
  const flag = fields.is_error ?? fields.error ?? (fields.status === "error" || undefined);
  if (flag !== undefined) message.isError = typeof flag === "string" ? !meansNothing(flag) : Boolean(flag);
}
