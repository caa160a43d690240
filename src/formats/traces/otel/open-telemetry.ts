// OpenTelemetry's conventions for generative AI: https://opentelemetry.io/docs/specs/semconv/gen-ai/
// Arize's OpenInference: https://github.com/Arize-ai/openinference/blob/main/spec/semantic_conventions.md

import { sum } from "d3-array";
import { timeOf } from "../../../transcript/values.ts";
import { type Fields, fieldsOf, labelOf, numberOf } from "../../fields.ts";
import { tryParseJson } from "../../json/parse.ts";
import { readUsage } from "../../usage.ts";
import { decoded, isPresent, listIn, type Span, type SpanKind } from "../span.ts";
import type { Tracer } from "../tracer.ts";
import { Attributes, attributesOf } from "./attributes.ts";
import { modelContent, plainContent, restored, type SpanEvent, toolContent } from "./content.ts";
import { holdsSpans, spansIn } from "./envelopes.ts";
import { servedAs } from "./served.ts";
import { voiceWork } from "./voice.ts";

const KIND_ATTRIBUTES = [
  "openinference.span.kind",
  "gen_ai.operation.name",
  "llm.request.type",
  "traceloop.span.kind",
  "langfuse.observation.type",
  "ai.operationid",
  "mlflow.spantype",
];
const KINDS: [RegExp, SpanKind][] = [
  [
    /^(llm|llm_response|chat|chat_model|completion|text_completion|generate_content|generation|call_llm)$|^ai\.(generate|stream)/i,
    "model",
  ],
  [/^(tool|execute_tool|ai\.toolcall)$/i, "tool"],
  [/^(agent|invoke_agent|agent_run)$/i, "agent"],
  [/^(guardrail|evaluator)$/i, "check"],
];
const SESSIONS = [
  "gen_ai.conversation.id",
  "session.id",
  "conversation.id",
  "gcp.vertex.agent.session_id",
  "langfuse.session.id",
  "ai.telemetry.metadata.sessionid",
  "traceloop.association.properties.session_id",
];
const MODELS = [
  "gen_ai.response.model",
  "llm.model_name",
  "ai.response.model",
  "gen_ai.request.model",
  "ai.model.id",
  "mlflow.llm.model",
];
const TOOL_NAMES = ["gen_ai.tool.name", "tool.name", "ai.toolcall.name", "traceloop.entity.name"];
const DESCRIPTIONS = ["service.name", "service.version", "deployment.environment", "user.id", "gen_ai.agent.name"];
const CACHED = [
  ...["cache_read", "cache_creation"].flatMap((kind) => [
    `gen_ai.usage.${kind}.input_tokens`,
    `gen_ai.usage.${kind}_input_tokens`,
  ]),
  ...["cache_read", "cache_write"].map((kind) => `llm.token_count.prompt_details.${kind}`),
];
/** What the SDKs allow a span by default. Not every exporter says how many it dropped. */
const MAX_ATTRIBUTES = 128;

export const openTelemetry: Tracer = {
  id: "opentelemetry",
  name: "OpenTelemetry",
  captureAdvice:
    "Turn it on in the instrumentation; OpenTelemetry's own needs OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=SPAN_ONLY and OTEL_SEMCONV_STABILITY_OPT_IN=gen_ai_latest_experimental",
  chainsTraces: true,
  matches: holdsSpans,
  split: spansIn,
  readSpan(written) {
    const row = fieldsOf(written);
    const context = fieldsOf(row.context);
    const id = labelOf(row.span_id, context.span_id, row["context.span_id"]);
    const trace = labelOf(row.trace_id, context.trace_id, row["context.trace_id"]);
    if (!id || !trace) return null;
    const start = timeOf(row.start_time_unix_nano ?? row.start_time);
    const reference = fieldsOf(listIn(row.references)[0]);
    return {
      id,
      trace,
      parent: labelOf(row.parent_span_id, row.parent_id, reference.span_id),
      start,
      // Jaeger gives a duration in microseconds.
      end: timeOf(row.end_time_unix_nano ?? row.end_time) ?? (start ?? 0) + (numberOf(row.duration) ?? 0) / 1000,
      ...readWork(row),
    };
  },
};

function readWork(row: Fields): Omit<Span, "id"> {
  const own = attributesOf(row.attributes ?? row.tags);
  const span = attributesIn(row, own);
  const events = listIn(row.events ?? row.logs).map(readEvent);
  const name = labelOf(row.name, row.operation_name);
  const kind = kindOf(span, row.span_kind, name);
  const content = kind === "tool" ? toolContent : kind === "model" || kind === "agent" ? modelContent : plainContent;
  const given = fieldsOf(decoded(span.get("metadata", "ai.telemetry.metadata")));
  const payloads = content(span, events);
  const isFull = (): boolean =>
    Number(row.dropped_attributes_count) > 0 ||
    (isPresent(row.attributes) && Object.keys(own).length === MAX_ATTRIBUTES);
  // MLflow names neither the model nor, before version 3, the usage, which are in the call's own bodies.
  const bodies = kind === "model" && span.get("mlflow") ? [payloads.output, payloads.input].map(fieldsOf) : [];
  const usage = readUsage(span.get("mlflow.chat.tokenusage") ?? bodies[0]?.usage);
  const cached = sum(CACHED, (one) => numberOf(span.get(one)));
  const tokens = (side: string, older: string): number | undefined =>
    numberOf(span.get(`gen_ai.usage.${side}_tokens`, `gen_ai.usage.${older}_tokens`, `llm.token_count.${older}`)) ??
    numberOf(span.get(`ai.usage.${side}tokens`, `ai.usage.${older}tokens`));
  const input = tokens("input", "prompt") ?? usage.inputTokens;
  const work = {
    kind,
    name: kind === "tool" ? labelOf(span.get(...TOOL_NAMES), name?.replace(/^execute_tool /, "")) : name,
    session: labelOf(...SESSIONS.map((session) => span.get(session))),
    ...payloads,
    ...(kind === "model" && isFull() && restored(span, payloads.input)),
    system: span.get("gen_ai.system_instructions"),
    model: kind ? labelOf(span.get(...MODELS), ...bodies.map(({ model }) => model)) : null,
    ...(kind === "model" && servedAs(span)),
    // The input is meant to include cached tokens. Where they are more than it, it did not.
    inputTokens: input !== undefined && cached > input ? input + cached : input,
    outputTokens: tokens("output", "completion") ?? usage.outputTokens,
    toolCallId: labelOf(span.get("gen_ai.tool.call.id", "tool_call.id", "ai.toolcall.id")),
    error: errorOf(row, span, events),
    scores: events.filter((event) => event.name === "gen_ai.evaluation.result").map(readEvaluation),
    metadata: {
      ...Object.fromEntries(DESCRIPTIONS.map((key) => [key, labelOf(span.get(key))])),
      ...Object.fromEntries(Object.entries(given).filter(([key]) => !/^(ls|langgraph|checkpoint)_/.test(key))),
    },
  };
  return { ...work, ...voiceWork(span, work) };
}

/** A table of Phoenix's has a column for each attribute. */
function attributesIn(row: Fields, own: Fields): Attributes {
  const columns = Object.keys(row).filter((name) => name.startsWith("attributes."));
  if (!row.resource && columns.length === 0 && !("mlflow.spanType" in own)) return new Attributes(own);
  const resource = fieldsOf(row.resource);
  return new Attributes({
    ...attributesOf(resource.attributes ?? resource.tags),
    "service.name": attributesOf(resource.attributes)["service.name"] ?? resource.service_name,
    ...withMlflowValues(own),
    ...Object.fromEntries(columns.map((name) => [name.slice("attributes.".length), row[name]])),
  });
}

/** MLflow writes every value as JSON. */
function withMlflowValues(attributes: Fields): Fields {
  if (!("mlflow.spanType" in attributes)) return attributes;
  const parsed = (value: unknown): unknown => (typeof value === "string" ? (tryParseJson(value) ?? value) : value);
  return Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, parsed(value)]));
}

function readEvent(written: unknown): SpanEvent {
  const event = fieldsOf(written);
  const attributes = new Attributes(event.attributes ?? event.fields);
  return { name: labelOf(event.name, attributes.get("event")) ?? "", attributes };
}

function readEvaluation({ attributes }: SpanEvent): [string, unknown] {
  const name = labelOf(attributes.get("gen_ai.evaluation.name")) ?? "score";
  return [name, attributes.get("gen_ai.evaluation.score.value", "gen_ai.evaluation.score.label")];
}

function kindOf(span: Attributes, column: unknown, name: string | null): SpanKind | undefined {
  // Google's ADK sums up parallel calls in one more span.
  if (name === "execute_tool (merged)" || span.get("gen_ai.tool.name") === "(merged tools)") return undefined;
  const stated = KIND_ATTRIBUTES.flatMap((attribute) => labelOf(span.get(attribute)) ?? []);
  const words =
    stated.length > 0 ? stated : [String(column), /^(call_llm|agent_run|execute_tool)\b/.exec(name ?? "")?.[0]];
  const kind = KINDS.find(([pattern]) => words.some((word) => pattern.test(word ?? "")))?.[1];
  if (kind || stated.length > 0) return kind;
  if (span.get("gen_ai.tool.name")) return "tool";
  const isCall = span.get("gen_ai.request.model", "gen_ai.input.messages", "gen_ai.prompt.0", "llm.input_messages");
  return isCall && !/embed/i.test(name ?? "") ? "model" : undefined;
}

function errorOf(row: Fields, span: Attributes, events: SpanEvent[]): string | null {
  const status = fieldsOf(row.status);
  const code = status.code ?? status.status_code ?? row.status_code ?? span.get("otel.status_code");
  const flag = span.get("error.type") !== undefined || span.get("error") === true;
  if (!/^2$|error$/i.test(String(code)) && !flag) return null;
  const exception = events.find(({ name }) => name === "exception")?.attributes.get("exception.message");
  const described = span.get("otel.status_description", "error.type");
  return labelOf(status.message, status.description, row.status_message, exception, described) ?? "";
}
