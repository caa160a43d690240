import type { Message } from "../transcript/conversation.ts";
import { errorIn, failureIn, outputIn, readToolCall } from "./calls.ts";
import { logEntry } from "./entries.ts";
import { asText, type Fields, fieldsOf, isObject, labelOf } from "./fields.ts";
import { attachmentOf, kindOfPart, typeOfPart } from "./part-kinds.ts";
import { isProse, unknownEntry } from "./unread.ts";

/** What the AI SDK keeps in a message for its own display. */
const FOR_DISPLAY = /^(step_start|source(_url|_document)?|data_.+)$/;

/** Rewrites the parts that hold other parts, or a call with its result, as the plain ones that they stand for. */
export function plainParts(parts: unknown[]): unknown[] {
  return parts.flatMap((raw) => (isObject(raw) ? (rewritten(fieldsOf(raw)) ?? raw) : [raw]));
}

function rewritten(part: Fields): unknown[] | null {
  const type = typeOfPart(part);
  if (type === "text") return null;
  if (FOR_DISPLAY.test(type) && !String(part.type).includes("_")) return [];
  if (isObject(part.tool_invocation)) return fromToolPart(fieldsOf(part.tool_invocation));
  if (/^(tool_|dynamic_tool$)/.test(type) && part.tool_call_id && part.state)
    return fromToolPart({ tool_name: String(part.type).slice("tool-".length), ...part });
  // OpenCode.
  if (type === "tool" && isObject(part.state)) {
    const state = fieldsOf(part.state);
    return callParts({ ...part, ...state, exit_code: fieldsOf(state.metadata).exit });
  }
  // LibreChat nests a call under its type, and Goose under its outcome too.
  if (type === "tool_call" && isObject(part.tool_call)) return callParts(fieldsOf(part.tool_call));
  if (/^(frontend_)?tool_request$/.test(type))
    return callParts({ ...fieldsOf(fieldsOf(part.tool_call).value), id: part.id });
  if (type === "tool_response" && isObject(part.tool_result)) {
    const { value, ...outcome } = fieldsOf(part.tool_result);
    const { content = value, is_error } = fieldsOf(value);
    // The same output is listed once for the model and once for the user.
    const isForModel = (one: unknown): boolean => String(fieldsOf(fieldsOf(one).annotations).audience) !== "user";
    const output = Array.isArray(content) ? content.filter(isForModel) : content;
    return [resultPart(part.id, output ?? errorIn(outcome), failureIn({ ...outcome, is_error }))];
  }
  // OpenTelemetry's conventions, for the tools that a provider runs.
  if (type === "server_tool_call") return [{ ...part, input: part.server_tool_call }];
  if (type === "server_tool_call_response") return [resultPart(part.id, part.server_tool_call_response)];
  // Gemini runs code itself.
  if (isObject(part.executable_code))
    return [{ type: "tool_call", name: "code_execution", input: part.executable_code }];
  if (isObject(part.code_execution_result)) {
    const { outcome, output } = fieldsOf(part.code_execution_result);
    return [resultPart(null, output, /FAILED|DEADLINE/.test(String(outcome)))];
  }
  // Bedrock wraps what a guardrail is to check, and what has citations.
  if (isObject(part.guard_content)) return [part.guard_content.text ?? part.guard_content];
  if (!isObject(part.citations_content)) return null;
  const { content, citations } = part.citations_content;
  return [content ?? []].flat().map((block) => ({ type: "text", text: fieldsOf(block).text, citations }));
}

/** One part of the AI SDK holds a call and, once the tool has run, its result. */
function fromToolPart(part: Fields): Fields[] {
  const [call = {}, result] = callParts(part);
  return result
    ? [call, { ...result, content: errorIn(part) ?? outputIn(part), is_error: result.is_error ?? false }]
    : [call];
}

/** A call, and its result where that was written into it once the tool had run. */
export function callParts(given: Fields): Fields[] {
  const call = readToolCall(given);
  const output = errorIn(given) ?? outputIn(given) ?? outputIn(fieldsOf(given.function));
  const failed = failureIn(given);
  const made = { type: "tool_call", ...call };
  return output === undefined && failed === undefined ? [made] : [made, resultPart(call.id, output, failed)];
}

/** A tool's result is data, and stays as it was written, unless it is a list of parts. */
export function resultPart(id: unknown, output: unknown, is_error?: boolean): Fields {
  const content = Array.isArray(output) && output.length > 0 && output.every(isPart) ? output : asText(output);
  return { type: "tool_result", tool_call_id: id, content, is_error };
}

/** Whether a value is a part of a message, as against data that a model or a tool gave. */
export function isPart(value: unknown): boolean {
  if (!isObject(value)) return false;
  const part = fieldsOf(value);
  const kind = kindOfPart(part);
  return kind === "media" ? attachmentOf(part) !== "file" : ["text", "reasoning", "call", "result"].includes(kind);
}

/** The AI SDK wraps a tool's result in an object that names its type. */
export function unwrappedResult(output: unknown): { output: unknown; failed: boolean } {
  const { type, value } = fieldsOf(output);
  const isWrapped = value !== undefined && /^(error-)?(text|json)$|^content$/.test(String(type));
  return { output: isWrapped ? value : output, failed: isWrapped && String(type).startsWith("error") };
}

// A tool's data can have these types too, so they are told only in what a party said.
const BOOKKEEPING =
  /^(step_finish|snapshot|patch|agent(_update)?|retry|cache_breakpoint|token_budget|tool_confirmation_request|action_required)$/;
const NOTICE = /^(error|system_notification|subtask|summary)$/;
const WORDS = /^(markdown|plain(_text)?|paragraph)$/;
const THOUGHT = /^(thought|analysis)$/;

/** Sets apart the parts of a message that its speaker did not say, and those of a type that we do not know. */
export function sortParts(written: unknown[]): { parts: unknown[]; notes: Message[] } {
  const parts: unknown[] = [];
  const notes: Message[] = [];
  const strangers: Fields[] = [];
  for (const raw of plainParts(written)) {
    const part = fieldsOf(raw);
    const type = typeOfPart(part);
    const words = (): string => labelOf(part.text, part.content, part[type], part.msg, part.prompt) ?? asText(raw);
    if (type === "text" && (part.synthetic === true || part.ignored === true))
      notes.push(...logEntry("context", words()));
    else if (kindOfPart(part) !== "unknown") parts.push(raw);
    // Gemini's parts have no type, and gain fields from release to release.
    else if (type === "")
      parts.push(
        typeof part.text === "string" && !Object.values({ ...part, text: "" }).some(isProse) ? part.text : raw,
      );
    else if (NOTICE.test(type)) notes.push(...logEntry(type.replaceAll("_", " "), words()));
    else if (WORDS.test(type) || THOUGHT.test(type))
      parts.push({ type: WORDS.test(type) ? "text" : "reasoning", text: words() });
    else if (type === "function" && isObject(part.function)) parts.push(...callParts(part));
    else if (!BOOKKEEPING.test(type)) strangers.push(raw as Fields);
  }
  // With nothing else beside them, they are a structured answer, and stay as they were written.
  if (parts.length === 0 && !strangers.some((part) => "text" in part)) return { parts: strangers, notes };
  return { parts, notes: [...notes, ...strangers.map((part) => unknownEntry("part", typeOfPart(part), part))] };
}
