// The UK AI Security Institute's Inspect: https://inspect.aisi.org.uk/eval-logs.html
// Each sample and epoch is one conversation, and the sample's id is its instruction. The condition names the solvers,
// with a code for their arguments.

import type { Message } from "../../../transcript/conversation.ts";
import { factsMetadata } from "../../facts-metadata.ts";
import { type Fields, fieldsOf, isObject, kindOf, labelOf, listOf, metadataOf, RecordError } from "../../fields.ts";
import type { Draft, Format } from "../../format.ts";
import { runFacts } from "./facts.ts";
import { readScores } from "./scores.ts";
import { readTranscript } from "./transcript.ts";

/** Settings that differ between two runs of one set-up, and do not change what the model is asked. */
const INCIDENTAL = new Set(["instance", "params_passed", "max_connections", "max_retries", "timeout", "seed"]);

/** What is stored for a sample: the log's header, the sample, and its `position` in the log, from 1. */
export function sampleRecord(log: Fields, sample: unknown, position: number): Fields {
  const { samples: _samples, reductions: _reductions, logging: _logging, ...header } = log;
  return { ...header, position, sample };
}

/** A file taken out of a `.eval` archive. */
function isBareSample(record: Fields): boolean {
  return "epoch" in record && "target" in record && "messages" in record && "model_usage" in record;
}

export const inspect: Format = {
  id: "inspect",
  name: "Inspect logs",
  matches: (record) =>
    (isObject(record.eval) && ("plan" in record || "samples" in record) && "task" in fieldsOf(record.eval)) ||
    isBareSample(record),
  split(log) {
    if ("sample" in log) return [{ record: log, id: null }];
    if (isBareSample(log)) return [{ record: { sample: log }, id: null }];
    const samples = listOf(log.samples ?? [], "samples");
    if (samples.length === 0) throw new RecordError(`this Inspect log holds no samples: ${whyEmpty(log)}`);
    return samples.map((sample, at) => ({
      record: sampleRecord(log, sample, at + 1),
      id: labelOf(fieldsOf(sample).uuid),
    }));
  },
  read(log, warn) {
    const sample = fieldsOf(log.sample);
    const place = labelOf(log.entry) ?? `sample ${labelOf(sample.id, log.position)}`;
    const ending = unfinished(log);
    if (ending && log.position === 1) warn(`${ending}, so samples may be missing from this Inspect log`);
    try {
      if (!isObject(log.sample)) throw new RecordError(`it should be an object, but is ${kindOf(log.sample)}`);
      return readSample(sample, log, (cause) => warn(`${place}: ${cause}`));
    } catch (error) {
      throw error instanceof RecordError ? new RecordError(`${place}: ${error.message}`) : error;
    }
  },
};

function readSample(sample: Fields, log: Fields, warn: (cause: string) => void): Draft {
  const spec = fieldsOf(log.eval);
  const error = labelOf(fieldsOf(sample.error).message, sample.error);
  const limit = fieldsOf(sample.limit);
  const messages: Message[] = readTranscript(sample);
  if (limit.type) messages.push({ role: "log", name: "limit", text: `Stopped at the ${limit.type} limit` });
  if (error) messages.push({ role: "log", name: "error", text: error });
  const { score, isFraction, metadata: scores } = readScores(sample, fieldsOf(log.results), warn);
  const { epoch, target, total_time, working_time, metadata } = sample;
  const facts = {
    metadata,
    epoch,
    target,
    total_time,
    working_time,
    status: log.status,
    run_id: spec.run_id,
    task_args: spec.task_args,
    limit: limit.type,
    error: error?.slice(0, 200),
    invalidated: isObject(sample.invalidation) || undefined,
  };
  return {
    id: labelOf(sample.id),
    model: labelOf(spec.model, fieldsOf(sample.output).model),
    task: labelOf(spec.task),
    taskId: labelOf(sample.id),
    setup: setupOf(spec, fieldsOf(log.plan)),
    // A sample that ended in an error has a score only where the run was told to give it one, and then it counts.
    score: sample.error && fieldsOf(spec.config).score_on_error !== true ? null : score,
    isFraction,
    metadata: { ...metadataOf(facts, []), ...factsMetadata(runFacts(sample, log)), ...scores },
    messages,
  };
}

/** The model is left out, so that two models under one set-up share a condition. */
function setupOf(spec: Fields, plan: Fields): Draft["setup"] {
  const steps = Array.isArray(plan.steps) ? plan.steps : [];
  const solvers = steps.flatMap((step) => labelOf(fieldsOf(step).solver) ?? []);
  if (solvers.length === 0) return undefined;
  return {
    name: solvers.join(", "),
    details: essentials([steps, plan.config, spec.task_args]),
  };
}

/** In an order of their own, since another release may write the same settings in another. */
function essentials(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(essentials);
  if (!isObject(value)) return value;
  const names = Object.keys(value).filter((name) => !INCIDENTAL.has(name) && value[name] !== null);
  return names.sort().map((name) => [name, essentials(value[name])]);
}

function unfinished(log: Fields): string | null {
  const status = labelOf(log.status)?.toLowerCase();
  if (!status || status === "success") return null;
  if (status === "started") return "the run had not finished";
  if (status === "cancelled") return "the run was cancelled";
  const error = labelOf(fieldsOf(log.error).message);
  return `the run ended with the status "${status}"${error ? ` (${error.slice(0, 200)})` : ""}`;
}

function whyEmpty(log: Fields): string {
  if (fieldsOf(fieldsOf(log.eval).config).log_samples === false) return "it was written with --no-log-samples";
  return unfinished(log) ?? "it is only the header";
}
