import type { Message, ToolCall } from "../../../transcript/conversation.ts";
import { pairResults } from "../../../transcript/turns.ts";
import { readContent } from "../../content.ts";
import { asText, type Fields, fieldsOf, labelOf } from "../../fields.ts";
import { resultContent } from "../messages/parts.ts";
import { decoded, isPresent, type Span } from "../span.ts";
import type { History } from "./history.ts";

/** How far back a tool span looks for the call that asked for it, in messages. */
const REACH = 200;

/** LangChain gives back a whole tool message, which also names the call. */
function toolMessageOf({ output }: Span): Fields {
  const outer = fieldsOf(decoded(output));
  const inner = fieldsOf(outer.output ?? outer);
  const message = fieldsOf(inner.kwargs ?? inner);
  return "tool_call_id" in message ? message : {};
}

function callIdOf(span: Span): string | null {
  return labelOf(span.toolCallId, toolMessageOf(span).tool_call_id);
}

export function isCallOf(span: Span, call: ToolCall): boolean {
  const id = callIdOf(span);
  return id && call.id ? id === call.id : span.name === call.name;
}

export function answeredCalls(history: History): Set<ToolCall> {
  return new Set(pairResults(history.messages.slice(-REACH)).keys());
}

/**
 * Adds what tool spans know: that a call failed, a result that no later request shows, or a whole call that no recorded
 * model asked for. A result that the model was sent stays as it was sent.
 */
export function addToolSpans(history: History, spans: Span[], claimed: Set<ToolCall>): void {
  if (spans.length === 0) return;
  const recent = history.messages.slice(-REACH - spans.length * 2);
  const results = pairResults(recent);
  const asking = recent.filter(({ toolCalls }) => toolCalls).toReversed();
  const calls = asking.flatMap(({ toolCalls = [] }) => toolCalls);
  for (const span of spans) {
    const id = callIdOf(span);
    const open = calls.filter((call) =>
      id && call.id ? id === call.id : !claimed.has(call) && span.name === call.name,
    );
    // Parallel calls of one tool can start in any order.
    const call = open.find((one) => isSameInput(one, span)) ?? open[0] ?? addCall(history, span);
    claimed.add(call);
    const sent = results.get(call);
    const failed = typeof span.error === "string" || toolMessageOf(span).status === "error";
    if (sent && failed) sent.isError = true;
    if (sent || !(failed || isPresent(span.output))) continue;
    const result = resultOf(span, call, failed);
    results.set(call, result);
    history.add(result);
  }
}

function isSameInput(call: ToolCall, span: Span): boolean {
  return asText(decoded(call.arguments)) === asText(decoded(span.input));
}

function addCall(history: History, span: Span): ToolCall {
  const id = callIdOf(span);
  const call = { ...(id && { id }), name: span.name ?? "", arguments: asText(decoded(span.input)) };
  history.add({ role: "assistant", text: "", toolCalls: [call] });
  return call;
}

function resultOf(span: Span, call: ToolCall, failed: boolean): Message {
  const value = decoded(span.output);
  const { text, attachments } = readContent(
    resultContent(toolMessageOf(span).content ?? fieldsOf(value).output ?? value),
  );
  return {
    role: "tool",
    text: text || (span.error ?? ""),
    ...(call.name && { name: call.name }),
    ...(call.id && { toolCallId: call.id }),
    ...(failed && { isError: true }),
    ...(attachments.length > 0 && { attachments }),
  };
}
