import { type Message, threadMessage } from "../../transcript/conversation.ts";
import { asText, type Fields, fieldsOf, isObject, labelOf, numberOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { isMessageList } from "./bodies.ts";
import { readItems } from "./response-items.ts";

/** The fields of a response that become messages, or repeat them. */
export const RESPONSE_CONTENT = [
  "choices",
  "candidates",
  "output",
  "output_text",
  "content",
  "usage",
  "usage_metadata",
];

/** What the model answered, for any API. Choices after the first are branches. */
export function readReply(response: unknown): Message[] {
  if (typeof response === "string") return readMessage({ role: "assistant", content: response }, "response");
  if (isMessageList(response)) return readItems(response, "response");
  const body = fieldsOf(response);
  if (Array.isArray(body.output)) return readItems(body.output, "output");
  const choices = body.choices ?? body.candidates;
  const [first = [], ...others] = (Array.isArray(choices) ? choices : [body.output ?? body]).map(readChoice);
  return [...first, ...others.map((messages, at) => threadMessage("branch", `Choice ${at + 2}`, messages))];
}

function readChoice(value: unknown): Message[] {
  const choice = fieldsOf(value);
  // Gemini leaves out `parts` where all the tokens went on thinking.
  const isGemini = ["parts", "role"].some((name) => name in fieldsOf(choice.content));
  const inner = choice.message ?? (isGemini ? choice.content : undefined);
  const { usage: _, ...reply } = isObject(inner) ? fieldsOf(inner) : choice;
  const isReply = ["content", "text", "parts", "tool_calls", "function_call", "refusal"].some((name) => name in reply);
  if (isReply) return readMessage({ ...reply, role: "assistant" }, "response");
  // A reply that a filter withheld is an empty one.
  return choice.finish_reason ? [{ role: "assistant", text: "" }] : [];
}

export function finishReason(body: Fields): string | null {
  const choices = body.choices ?? body.candidates;
  const choice = fieldsOf(Array.isArray(choices) ? choices[0] : undefined);
  return labelOf(choice.finish_reason, body.stop_reason, fieldsOf(body.incomplete_details).reason);
}

/** Why a call failed, from its response or the record round it. Null where neither says that it did. */
export function failureOf(record: Fields, body: Fields): string | null {
  const error = body.error || record.error || record.error_str || record.exception;
  // Anthropic's batches wrap the error twice.
  const inner = fieldsOf(error).error ?? error;
  if (inner && asText(inner) !== "{}") return (labelOf(fieldsOf(inner).message) ?? asText(inner)).slice(0, 300);
  return body.type === "expired" || body.type === "canceled" ? body.type : failedStatus(record, body);
}

export function failedStatus(record: Fields, body: Fields): string | null {
  const status = numberOf(body.status_code ?? body.status ?? record.status_code ?? record.response_status);
  return status !== undefined && status >= 400 ? `HTTP ${status}` : null;
}
