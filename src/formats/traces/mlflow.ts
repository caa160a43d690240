// MLflow Tracing: https://mlflow.org/docs/latest/genai/concepts/trace/

import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "../fields.ts";
import { openTelemetry } from "./otel/open-telemetry.ts";
import { decoded, listIn, type Span } from "./span.ts";
import type { Tracer } from "./tracer.ts";

/** A trace as `to_json` writes it, as the server sends it, or as a row of `search_traces`. */
function traceIn(record: Fields): { info: Fields; spans: unknown } | undefined {
  const trace =
    "trace_metadata" in record || isObject(record.trace) ? { ...record, ...fieldsOf(decoded(record.trace)) } : record;
  const info = fieldsOf(trace.info ?? trace.trace_info ?? trace);
  const isOwn =
    "trace_metadata" in info || "trace_location" in info || ("request_metadata" in info && "experiment_id" in info);
  return isOwn ? { info, spans: fieldsOf(trace.data).spans ?? trace.spans } : undefined;
}

/** Its spans are OpenTelemetry's. What it knows of the whole trace is stored with the first of them. */
export const mlflow: Tracer = {
  id: "mlflow",
  name: "MLflow",
  captureAdvice: "Export the traces with their spans, and turn on autologging for the model's library",
  matches: (record) => traceIn(record) !== undefined,
  split(value) {
    const { info, spans } = traceIn(fieldsOf(value)) ?? {};
    const { trace_metadata, request_metadata, tags, assessments } = info ?? {};
    const trace_info = { trace_metadata: trace_metadata ?? request_metadata, tags, assessments };
    return listIn(spans)
      .filter(isObject)
      .map((span, at) => (at === 0 ? { ...span, trace_info } : span));
  },
  readSpan(row) {
    const span = openTelemetry.readSpan(row);
    if (!span) return null;
    const info = fieldsOf(row.trace_info);
    const stated = { ...fieldsOf(decoded(info.trace_metadata)), ...fieldsOf(decoded(info.tags)) };
    const own = Object.entries(stated).filter(([name]) => !name.startsWith("mlflow."));
    // A span's own trace id is in base 64, and not the one that its user knows.
    const known = labelOf(decoded(fieldsOf(row.attributes)["mlflow.trace_request_id"]));
    return {
      ...span,
      trace: known ?? span.trace,
      session: labelOf(stated["mlflow.trace.session"], span.session),
      scores: objectsOf(decoded(info.assessments)).flatMap(scoreOf),
      metadata: { ...span.metadata, user_id: stated["mlflow.trace.user"], ...Object.fromEntries(own) },
    };
  },
};

/** An assessment that was overridden is no longer valid. A judge answers yes or no. */
function scoreOf({ assessment_name, name, feedback, valid }: Fields): NonNullable<Span["scores"]> {
  const { value } = fieldsOf(feedback);
  const mark = value === "yes" || value === "no" ? value === "yes" : value;
  return value === undefined || valid === false ? [] : [[labelOf(assessment_name, name) ?? "score", mark]];
}
