// Langfuse: https://langfuse.com/docs/observability/data-model

import { sum } from "d3-array";
import { timeOf } from "../../transcript/values.ts";
import { type Fields, fieldsOf, isObject, labelOf, numberOf } from "../fields.ts";
import { readScore, scoresIn } from "./langfuse-scores.ts";
import { Attributes } from "./otel/attributes.ts";
import { servedAs } from "./otel/served.ts";
import { decoded, listIn, type Span, type SpanKind } from "./span.ts";
import type { Tracer } from "./tracer.ts";

const KINDS = new Map<string, SpanKind>([
  ["GENERATION", "model"],
  ["TOOL", "tool"],
  ["AGENT", "agent"],
  ["GUARDRAIL", "check"],
  ["EVALUATOR", "check"],
]);
const TYPE = /^(generation|span|event|agent|tool|chain|retriever|evaluator|embedding|guardrail)$/i;

const isObservation = (row: Fields): boolean =>
  "start_time" in row &&
  ("trace_id" in row || "parent_observation_id" in row) &&
  "id" in row &&
  TYPE.test(String(row.type));
const isScore = (row: Fields): boolean => "data_type" in row && "name" in row && "trace_id" in row && "value" in row;
const isTrace = (row: Fields): boolean =>
  "id" in row &&
  "timestamp" in row &&
  !("messages" in row) &&
  ("bookmarked" in row ||
    "html_path" in row ||
    ("session_id" in row && "release" in row) ||
    isObservation(fieldsOf(listIn(row.observations)[0])));
const isRow = (row: Fields): boolean => isObservation(row) || isScore(row) || isTrace(row);

/** A page of the API lists its rows in `data`, and a session its `traces`. */
function listed(record: Fields): unknown[] {
  const list = record.data ?? record.traces ?? record.observations;
  return Array.isArray(list) ? list : [];
}

export const langfuse: Tracer = {
  id: "langfuse",
  name: "Langfuse",
  captureAdvice: "Export the input and output columns, and leave capture_input and capture_output on in the SDK",
  matches: (record) =>
    isRow(record) || isRow(fieldsOf(listed(record)[0])) || (isObject(record.trace) && isTrace(fieldsOf(record.trace))),
  split(value) {
    const record = fieldsOf(value);
    const rows = isRow(record) ? [value] : [record.trace, ...listed(record)].filter(isObject);
    // A download lists its observations twice, and only the later list has their inputs and outputs.
    const all = rows.flatMap(withObservations);
    return [
      ...new Map(all.map((row, at) => [`${isObservation(fieldsOf(row))} ${fieldsOf(row).id ?? at}`, row])).values(),
    ];
  },
  readSpan(written) {
    const row = fieldsOf(written);
    const id = labelOf(row.id);
    if (!id) return null;
    if (isScore(row)) return readScore(id, row);
    const shared = {
      session: labelOf(row.session_id),
      input: row.input,
      output: row.output,
      name: labelOf(row.name),
      scores: scoresIn(written),
    };
    if (!("type" in row)) {
      return {
        ...shared,
        id: rootOf(id),
        trace: id,
        isSummary: true,
        start: timeOf(row.timestamp),
        metadata: described(row, row.name),
      };
    }
    return { ...shared, ...readObservation(row), id };
  },
};

/** A trace and its outermost observation can have one id. */
function rootOf(trace: string | null): string {
  return `trace ${trace}`;
}

function withObservations(row: Fields): Fields[] {
  const nested = listIn(fieldsOf(row).observations).filter(isObject);
  if (nested.length === 0) return [row];
  return [Object.fromEntries(Object.entries(row).filter(([key]) => key.toLowerCase() !== "observations")), ...nested];
}

function readObservation(row: Fields): Omit<Span, "id"> {
  const trace = labelOf(row.trace_id);
  const parent = labelOf(row.parent_observation_id);
  const kind = KINDS.get(String(row.type).toUpperCase());
  // What came in through OpenTelemetry keeps its attributes.
  const attributes = fieldsOf(fieldsOf(decoded(row.metadata)).attributes);
  const tool = labelOf(attributes["gen_ai.tool.name"], attributes["tool.name"], attributes["ai.tool_call.name"]);
  const served = servedAs(new Attributes(attributes));
  return {
    trace,
    parent: parent ?? rootOf(trace),
    kind: kind ?? (tool ? "tool" : null),
    name: labelOf(tool, row.name),
    start: timeOf(row.start_time),
    end: timeOf(row.end_time),
    system: attributes["gen_ai.system_instructions"],
    model: labelOf(row.model, row.provided_model_name),
    ...served,
    answeredBy: served.answeredBy ?? labelOf(row.model, row.provided_model_name),
    cost: numberOf(fieldsOf(decoded(row.cost_details)).total ?? row.calculated_total_cost ?? row.total_cost),
    tools: served.tools ?? fieldsOf(decoded(row.input)).tools,
    inputTokens: tokensOf(row, "input", row.prompt_tokens),
    outputTokens: tokensOf(row, "output", row.completion_tokens),
    toolCallId: labelOf(attributes["gen_ai.tool.call.id"], attributes["ai.tool_call.id"]),
    error: String(row.level).toUpperCase() === "ERROR" ? (labelOf(row.status_message) ?? "") : null,
    metadata: parent ? undefined : described(row, row.trace_name),
  };
}

/** Cached and reasoning tokens are kept apart, under names that hold their side. No usage is written as 0. */
function tokensOf(row: Fields, side: "input" | "output", legacy: unknown): number | undefined {
  const details = Object.entries(fieldsOf(decoded(row.usage_details))).filter(([name]) => name.includes(side));
  const stated = numberOf(row[`${side}_usage`] ?? fieldsOf(decoded(row.usage))[side] ?? legacy);
  return sum(details, ([, count]) => numberOf(count)) || stated || undefined;
}

function described(row: Fields, name: unknown): Fields {
  const { attributes: _own, resource_attributes: _resource, scope: _scope, ...given } = fieldsOf(decoded(row.metadata));
  const { user_id, environment, release, version } = row;
  return { trace_name: name, user_id, environment, release, version, tags: listIn(row.tags).join(", "), ...given };
}
