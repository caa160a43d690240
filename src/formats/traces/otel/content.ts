import { type Fields, fieldsOf, labelOf } from "../../fields.ts";
import { reasoningBeside } from "../../reasoning.ts";
import { readPrompt } from "../messages/payload.ts";
import type { Span } from "../span.ts";
import { decoded, isPresent, listIn } from "../span.ts";
import { Attributes } from "./attributes.ts";

export interface SpanEvent {
  name: string;
  attributes: Attributes;
}

interface Payloads {
  input: unknown;
  output: unknown;
}

/** What a model or an agent was sent and gave back, under whichever convention recorded it. */
export function modelContent(span: Attributes, events: SpanEvent[]): Payloads {
  const holders = [span, ...events.map(({ attributes }) => attributes)];
  return firstPresent([
    ...holders.map((holder) => ({
      input: holder.get("gen_ai.input.messages"),
      output: holder.get("gen_ai.output.messages"),
    })),
    { input: openInference(span, "llm.input_messages"), output: openInference(span, "llm.output_messages") },
    ...holders.map((holder) => ({
      input: indexed(holder, "gen_ai.prompt", "user"),
      output: indexed(holder, "gen_ai.completion", "assistant"),
    })),
    fromEvents(events),
    { input: span.get("gcp.vertex.agent.llm_request"), output: span.get("gcp.vertex.agent.llm_response") },
    { input: span.get("ai.prompt.messages", "ai.prompt"), output: aiSdkReply(span) },
    plainContent(span),
  ]);
}

export function toolContent(span: Attributes, events: SpanEvent[]): Payloads {
  const inEvent = (name: string, field: string): unknown =>
    events.find((event) => event.name === name)?.attributes.get(field);
  return firstPresent([
    { input: span.get("gen_ai.tool.call.arguments"), output: span.get("gen_ai.tool.call.result") },
    { input: span.get("gcp.vertex.agent.tool_call_args"), output: span.get("gcp.vertex.agent.tool_response") },
    { input: span.get("ai.toolcall.args"), output: span.get("ai.toolcall.result") },
    { input: span.get("tool_arguments"), output: span.get("tool_response") },
    { input: inEvent("gen_ai.tool.message", "content"), output: inEvent("gen_ai.choice", "message") },
    plainContent(span),
  ]);
}

export function plainContent(span: Attributes): Payloads {
  const side = (name: string): unknown =>
    span.get(`${name}.value`, `traceloop.entity.${name}`, `langfuse.observation.${name}`, `mlflow.span${name}s`) ??
    labelOf(span.get(name)) ??
    undefined;
  return { input: side("input"), output: side("output") };
}

/** Reads as a new question, so that the reply is not held against an earlier one. */
const LOST_PROMPT = { role: "user", content: "(Another question. What was asked? The span had no room for it.)" };

/** Messages that take an attribute or more each are what fills a span. The request as a whole takes only one. */
export function restored(span: Attributes, listed: unknown): Pick<Span, "input" | "isCut"> | undefined {
  if (!Array.isArray(listed) || !(span.get("llm.input_messages") ?? span.get("gen_ai.prompt"))) return undefined;
  const whole = plainContent(span).input;
  const { role, content } = fieldsOf(listed.at(-1));
  const hasEnd = (role === "user" || role === "tool") && isPresent(content);
  const count = typeof decoded(whole) === "object" ? (readPrompt(whole)?.length ?? 0) : 0;
  if (count >= listed.length) return count > listed.length || !hasEnd ? { input: whole } : undefined;
  const kept = listed.filter((message) => unlessBlank([message]).length > 0);
  return { input: hasEnd ? kept : [...kept, LOST_PROMPT], isCut: true };
}

function firstPresent(candidates: Payloads[]): Payloads {
  // OpenInference writes this in the place of what it was told to hide.
  const isRecorded = (value: unknown): boolean => value !== "__REDACTED__" && value !== "{}" && isPresent(value);
  // A limit on the length of values leaves JSON with no end.
  const isWhole = (value: unknown): boolean =>
    typeof value !== "string" || !/^\[?\{"/.test(value) || /[}\]]\s*$/.test(value.slice(-9));
  const best = (side: keyof Payloads): unknown => {
    const recorded = candidates.map((one) => one[side]).filter(isRecorded);
    return recorded.find(isWhole) ?? recorded[0];
  };
  return { input: best("input"), output: best("output") };
}

/** Some libraries write the roles even where they leave out the words. */
function unlessBlank(messages: Fields[]): Fields[] {
  return messages.some(({ content, tool_calls }) => isPresent(content) || isPresent(tool_calls)) ? messages : [];
}

function openInference(span: Attributes, name: string): Fields[] {
  const messages = span.list(name).map((entry) => {
    const parts = entry.list("message.contents").map((part) => part.get("message_content"));
    const call = entry.get("message.function_call_name");
    return {
      role: entry.get("message.role") ?? (name.includes("output") ? "assistant" : "user"),
      name: entry.get("message.name"),
      content: parts.length > 0 ? parts : entry.get("message.content"),
      reasoning: entry.get("message.reasoning_content", "message.reasoning"),
      tool_call_id: entry.get("message.tool_call_id"),
      tool_calls: call
        ? [{ name: call, arguments: entry.get("message.function_call_arguments_json") }]
        : entry.list("message.tool_calls").map((one) => one.get("tool_call")),
    };
  });
  return unlessBlank(messages);
}

/** `gen_ai.prompt.0.role` and the like. The oldest form is the whole prompt under `gen_ai.prompt` itself. */
function indexed(holder: Attributes, name: string, role: string): unknown {
  const whole = holder.get(name);
  if (typeof whole === "string") return whole;
  const messages = holder.list(name).map((entry) => ({
    role: labelOf(entry.get("role"))?.replace(/^unknown$/, role) ?? role,
    content: entry.get("content", "user"),
    reasoning: entry.get("reasoning_content", "reasoning"),
    tool_call_id: entry.get("tool_call_id"),
    tool_calls: entry.list("tool_calls").map((call) => ({
      id: call.get("id"),
      name: call.get("name", "function.name"),
      arguments: call.get("arguments", "function.arguments"),
    })),
    function_call: entry.get("function_call"),
  }));
  return unlessBlank(messages);
}

/** An event for each message, such as `gen_ai.user.message`, and a `gen_ai.choice` for the reply. */
function fromEvents(events: SpanEvent[]): Payloads {
  const input: Fields[] = [];
  const output: Fields[] = [];
  for (const { name, attributes } of events) {
    const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(name)?.[1];
    if (!role && name !== "gen_ai.choice") continue;
    const packed = attributes.get("gen_ai.event.content");
    const body = packed ? new Attributes(packed) : attributes;
    const message = body.get("message");
    const inner = fieldsOf(decoded(message));
    const fields = "content" in inner || "tool_calls" in inner ? inner : { content: message };
    (role ? input : output).push({
      role: role ?? "assistant",
      content: fields.content ?? body.get("content"),
      reasoning: reasoningBeside(fields) || body.get("reasoning_content", "reasoning"),
      tool_calls: listIn(fields.tool_calls ?? body.get("tool_calls")),
      tool_call_id: body.get("id", "tool_call_id"),
    });
  }
  return { input: unlessBlank(input), output: unlessBlank(output.slice(0, 1)) };
}

function aiSdkReply(span: Attributes): Fields[] {
  const content = span.get("ai.response.text", "ai.response.object");
  const tool_calls = listIn(span.get("ai.response.toolcalls"));
  return unlessBlank([{ role: "assistant", content, tool_calls, reasoning: span.get("ai.response.reasoning") }]);
}
