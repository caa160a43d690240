// LangChain's LangSmith: https://docs.langchain.com/langsmith/run-data-format

import { timeOf } from "../../transcript/values.ts";
import { type Fields, fieldsOf, isObject, labelOf, numberOf } from "../fields.ts";
import { decoded, listIn, type Span, type SpanKind } from "./span.ts";
import type { Tracer } from "./tracer.ts";

const KINDS = new Map<string, SpanKind>([
  ["llm", "model"],
  ["tool", "tool"],
]);
/** Settings of the SDK, which it adds to every run's metadata. */
const SDK_METADATA = /^(langsmith|langchain|ls)_/;

const isRun = (row: Fields): boolean =>
  ("run_type" in row && ("inputs" in row || "trace_id" in row || "parent_run_id" in row)) ||
  "dotted_order" in row ||
  (row.operation === "patch" && "id" in row && ("outputs" in row || "end_time" in row));
const isFeedback = (row: Fields): boolean => "run_id" in row && "key" in row && "feedback_source" in row;

/** The API lists `runs`, and an upload batch what to `post` and to `patch`. */
function listed({ runs, post, patch }: Fields): unknown[] {
  return Array.isArray(runs)
    ? runs
    : Array.isArray(post) || Array.isArray(patch)
      ? [post ?? [], patch ?? []].flat()
      : [];
}

export const langSmith: Tracer = {
  id: "langsmith",
  name: "LangSmith",
  captureAdvice: "Export the runs' inputs and outputs, and unset LANGSMITH_HIDE_INPUTS and LANGSMITH_HIDE_OUTPUTS",
  matches: (record) => isRun(record) || isFeedback(record) || isRun(fieldsOf(listed(record)[0])),
  split(value) {
    const inside = listed(fieldsOf(value)).filter(isObject);
    const runs = inside.length > 0 ? inside : [value];
    // The list grows as it is walked, so that depth costs no stack.
    for (const [at, run] of runs.entries()) {
      const { child_runs, ...own } = fieldsOf(run);
      const children = listIn(child_runs).filter(isObject);
      if (children.length > 0) runs[at] = own;
      for (const child of children) runs.push({ ...child, parent_run_id: own.id ?? own.run_id });
    }
    return runs;
  },
  readSpan(written) {
    const row = fieldsOf(written);
    const id = labelOf(row.id, row.run_id);
    if (!id) return null;
    if (!isFeedback(row)) return readRun(id, row);
    const scores: Span["scores"] = [[String(row.key), row.score ?? row.value]];
    return { id: `feedback ${id}`, kind: "score", trace: labelOf(row.trace_id), parent: labelOf(row.run_id), scores };
  },
};

function readRun(id: string, run: Fields): Span {
  const extra = fieldsOf(decoded(run.extra));
  const metadata = fieldsOf(decoded(extra.metadata ?? run.metadata));
  const parameters = fieldsOf(extra.invocation_params);
  const outputs = fieldsOf(decoded(run.outputs));
  const provider = fieldsOf(outputs.llm_output);
  const usage = fieldsOf(outputs.usage_metadata ?? outputs.usage ?? provider.token_usage ?? metadata.usage_metadata);
  const parent = labelOf(run.parent_run_id);
  return {
    id,
    trace: labelOf(run.trace_id),
    parent,
    // A run's own `session_id` is its project.
    session: labelOf(metadata.thread_id, metadata.session_id, metadata.conversation_id, run.thread_id),
    name: labelOf(run.name),
    kind: KINDS.get(String(run.run_type).toLowerCase()),
    isSummary: !parent && run.run_type === "chain" ? true : undefined,
    start: timeOf(run.start_time),
    end: timeOf(run.end_time),
    input: run.inputs,
    output: run.outputs,
    model: labelOf(provider.model_name, outputs.model, metadata.ls_model_name, parameters.model, parameters.model_name),
    requestedModel: labelOf(metadata.ls_model_name, parameters.model, parameters.model_name),
    answeredBy: labelOf(provider.model_name, outputs.model),
    fingerprint: labelOf(provider.system_fingerprint, outputs.system_fingerprint),
    cost: numberOf(run.total_cost),
    tools: parameters.tools,
    // A run with no usage is listed with 0.
    inputTokens: numberOf(usage.input_tokens ?? usage.prompt_tokens ?? run.prompt_tokens) || undefined,
    outputTokens: numberOf(usage.output_tokens ?? usage.completion_tokens ?? run.completion_tokens) || undefined,
    toolCallId: labelOf(extra.tool_call_id),
    error: labelOf(run.error) ?? (run.status === "error" ? "" : null),
    scores: feedbackOf(decoded(run.feedback_stats)),
    metadata: parent || !run.run_type ? undefined : described(run, metadata),
  };
}

function feedbackOf(stats: unknown): Span["scores"] {
  return Object.entries(isObject(stats) ? stats : {}).map(([name, summary]) => {
    const { avg, values } = fieldsOf(summary);
    return [name, avg ?? Object.keys(isObject(values) ? values : {}).join(", ")];
  });
}

/** A run of an experiment names its dataset's example, and its project is the experiment. */
function described(run: Fields, metadata: Fields): Fields {
  return {
    trace_name: run.name,
    project: run.session_name,
    tags: listIn(run.tags).join(", "),
    task_id: run.reference_example_id,
    condition: labelOf(run.reference_example_id) && run.session_name,
    ...Object.fromEntries(Object.entries(metadata).filter(([name]) => !SDK_METADATA.test(name))),
  };
}
