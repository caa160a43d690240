// promptfoo: https://www.promptfoo.dev/docs/configuration/outputs/
// The provider is the model, the prompt's label the condition, and the config's description the task. Chained tests
// pass only if they all do.

import { mean, min, sum } from "d3-array";
import { factsMetadata } from "../../facts-metadata.ts";
import {
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  listOf,
  metadataOf,
  numberOf,
  RecordError,
  scoreOf,
  type Warn,
} from "../../fields.ts";
import type { Assembled, Draft, Format, Piece, Report } from "../../format.ts";
import { continuation, readConversation, usesHistory } from "./messages.ts";
import { conditionOf, instructionOf, providerOf } from "./names.ts";
import { errorOf, isGraded } from "./outcome.ts";

/** An output file has its rows at `results.results`, and the library's own summary at `results`. */
function rowsOf(record: Fields): unknown[] | null {
  const summary = isObject(record.results) ? fieldsOf(record.results) : record;
  const isSummary = "version" in summary && "successes" in fieldsOf(summary.stats);
  if (!Array.isArray(summary.results)) return isRow(record) ? [record] : null;
  return isSummary || isRow(fieldsOf(summary.results[0])) ? summary.results : null;
}

function isRow(record: Fields): boolean {
  return "success" in record && "raw" in fieldsOf(record.prompt);
}

export const promptfoo: Format = {
  id: "promptfoo",
  name: "promptfoo results",
  matches: (record) => rowsOf(record) !== null,
  gather: { scope: "file", assemble },
  read(record, warn) {
    const rows = listOf(record.results, "results").map(fieldsOf);
    const [first] = rows;
    const last = rows.at(-1);
    if (!first || !last || !isObject(first.prompt)) throw new RecordError('a promptfoo result has no "prompt"');
    return {
      id: labelOf(first.id),
      model: providerOf(first),
      task: labelOf(record.description),
      taskId: instructionOf(first),
      ...conditionOf(first),
      score: outcomeScore(rows, warn),
      isFraction: true,
      metadata: metadataFor(rows, last, record),
      messages: readConversation(rows),
    };
  },
};

/** A row is a conversation, but for tests that carry on from the one before through `_conversation`. */
function assemble(pieces: Piece[], report: Report): Assembled[] {
  const assembled: Assembled[] = [];
  const open = new Map<string, unknown[]>();
  for (const piece of pieces) {
    const file = fieldsOf(piece.value);
    const rows = isRow(file) ? [piece.value] : (rowsOf(file) ?? []);
    if (rows.length === 0) report("skipped", piece, "this promptfoo file holds no results");
    const timestamp = fieldsOf(file.results).timestamp ?? file.timestamp;
    const header = { evalId: file.eval_id, timestamp, description: fieldsOf(file.config).description };
    for (const raw of rows) {
      const row = fieldsOf(raw);
      const chat = fieldsOf(fieldsOf(row.test_case).metadata ?? row.metadata).conversation_id;
      const key = usesHistory(row) ? JSON.stringify([row.provider, row.prompt_idx, conditionOf(row), chat]) : null;
      const earlier = key === null ? undefined : open.get(key);
      if (earlier && continuation(fieldsOf(earlier.at(-1)), row)) {
        earlier.push(raw);
        continue;
      }
      const results = [raw];
      if (key !== null) open.set(key, results);
      assembled.push({ record: { ...header, results }, pieces: [piece] });
    }
  }
  return assembled;
}

/** A test passes by its own thresholds, so `success` is the outcome and `score` only a grade. */
function outcomeScore(rows: Fields[], warn: Warn): number | null {
  if (rows.some((row) => errorOf(row) !== null)) return null;
  return min(rows.filter(isGraded), (row) => scoreOf(row, ["success", "score"], warn)) ?? null;
}

function metadataFor(rows: Fields[], last: Fields, record: Fields): Draft["metadata"] {
  const graded = rows.filter(isGraded);
  const facts = {
    metadata: last.metadata,
    vars: last.vars,
    score: mean(graded, (row) => numberOf(row.score)),
    scores: last.named_scores,
    description: fieldsOf(last.test_case).description,
    eval_id: record.eval_id,
    success: graded.length > 0 ? graded.every(({ success }) => String(success).toLowerCase() === "true") : undefined,
    error: errorOf(last)?.slice(0, 200),
    latency_ms: sum(rows, (row) => numberOf(row.latency_ms)) || undefined,
    cost: sum(rows, (row) => numberOf(row.cost)) || undefined,
  };
  return { ...metadataOf(facts, []), ...factsMetadata({ start: record.timestamp }) };
}
