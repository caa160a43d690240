import { factsMetadata } from "../facts-metadata.ts";
import { isObject, listOf, RecordError, type Warn } from "../fields.ts";
import type { Draft, Format } from "../format.ts";
import { readRunFields } from "../run-fields.ts";
import { factsOf } from "./facts.ts";
import { attachFeedback } from "./feedback.ts";
import { readScores } from "./scores.ts";
import { assembleSessions, tiesOf } from "./sessions.ts";
import { isPresent, type Span } from "./span.ts";
import type { Tracer } from "./tracer.ts";
import { FAILED_MODEL_CALL } from "./transcript/dialogue.ts";
import { type Trace, tracesOf } from "./transcript/trace.ts";
import { readTranscript } from "./transcript/transcript.ts";

export function traceFormat(given: Tracer): Format {
  // A span is looked at to find its conversation, and again to read that.
  const spans = new WeakMap<object, Span | null>();
  const tracer: Tracer = {
    ...given,
    readSpan: (row) => spans.get(row) ?? spans.set(row, given.readSpan(row)).get(row) ?? null,
  };
  const { id, name, matches } = tracer;
  return {
    id,
    name,
    matches,
    gather: {
      scope: "import",
      spans: { split: tracer.split, tiesOf: (row) => tiesOf(tracer, row) },
      assemble: (pieces, report) => assembleSessions(tracer, pieces, report),
    },
    read(record, warn) {
      const rows = listOf(record.spans, "spans").filter(isObject);
      return readSession(tracesOf(rows.flatMap((row) => tracer.readSpan(row) ?? [])), record.mean_score === true, warn);
    },
  };
}

function readSession(traces: Trace[], byMean: boolean, warn: Warn): Draft {
  const { messages, model, calls } = readTranscript(traces);
  if (messages.length === 0) throw new RecordError("the trace's model calls hold no messages");
  const work = traces.flatMap(({ spans }) => spans).filter(({ kind }) => kind === "model" || kind === "tool");
  if (work.length > 1 && work.some(({ start }) => start === undefined)) {
    warn("a span's start time is missing or not in ISO 8601 form, so the messages may be out of order");
  }
  if (calls.some(({ isCut }) => isCut))
    warn("a span reached the limit on attributes and lost some of its messages: raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT");
  // Outer and earlier spans have the last word.
  const described = traces.flatMap(({ spans }) => spans.map(({ metadata = {} }) => Object.entries(metadata)));
  const stated = described.toReversed().flatMap((entries) => entries.filter(([, value]) => isPresent(value)));
  const metadata = Object.fromEntries(stated);
  const run = readRunFields({ metadata, synthetic: metadata.synthetic }, [], warn);
  const facts = factsMetadata(factsOf(traces, calls, model));
  const scores = readScores(traces, byMean, warn);
  attachFeedback(traces, messages);
  const hasFailed = messages.at(-1)?.name === FAILED_MODEL_CALL;
  return {
    ...run,
    id: traces.find(({ session }) => session)?.session ?? traces[0]?.id,
    model: model ?? run.model,
    score: scores.score ?? run.score,
    metadata: { ...facts, ...run.metadata, ...scores.metadata, ...(hasFailed && { finish_reason: "error" }) },
    messages,
  };
}
