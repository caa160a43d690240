import type { Kind } from "../analysis/kinds/kind.ts";
import { failureKinds } from "../analysis/kinds/registry.ts";
import { verdictOf } from "../query/reviews.ts";
import type { Row } from "../query/rows.ts";
import { standing } from "../transcript/label.ts";
import { type CsvValue, toCsv } from "./csv.ts";

type Column = [string, (row: Row) => CsvValue];

/** The number of turns where the kind was found. It is empty where the kind does not apply. */
function kindColumn({ id }: Kind): Column {
  const turns = ({ findings }: Row): number =>
    new Set(findings.flatMap(({ kind, turn }) => (kind === id ? turn : []))).size;
  return [id, (row) => (row.kindsChecked.includes(id) ? turns(row) : null)];
}

const columns = (): Column[] => [
  ["id", (row) => row.id],
  ["key", (row) => row.key],
  ["file", (row) => row.file],
  ["model", (row) => row.model],
  ["task", (row) => row.task],
  ["task_id", (row) => row.taskId],
  ["condition", (row) => row.condition],
  ["score", (row) => row.score],
  ["score_by_judge", (row) => Number(row.scoreJudged)],
  ["synthetic", (row) => Number(row.synthetic)],
  ["turns", (row) => row.turnCount],
  ["tool_calls", (row) => row.toolCalls],
  ["risk", (row) => (row.waiting ? null : row.risk)],
  ...failureKinds().map(kindColumn),
  ["tool_errors", ({ signals }) => signals.toolErrors],
  ["retries", ({ signals }) => signals.retries],
  ["checks", ({ signals }) => signals.checks],
  ["guesses", ({ signals }) => signals.guesses],
  ["repeated_reads", ({ signals }) => signals.repeatedReads],
  ["loops", ({ signals }) => signals.loops],
  ["out_of_scope_reads", ({ signals }) => signals.outOfScopeReads],
  ["out_of_scope_writes", ({ signals }) => signals.outOfScopeWrites],
  ["input_tokens", ({ signals }) => signals.inputTokens],
  ["output_tokens", ({ signals }) => signals.outputTokens],
  ["latency", ({ signals }) => signals.latency],
  ["cost", ({ signals }) => signals.cost],
  ["started_at", ({ signals: { startedAt } }) => (startedAt === null ? null : new Date(startedAt).toJSON())],
  ["requested_model", ({ signals }) => signals.requestedModel],
  ["answered_by", ({ signals }) => signals.answeredBy],
  ["fingerprint", ({ signals }) => signals.fingerprint],
  ["verdict", (row) => verdictOf(row.labels)],
  ["cause", (row) => row.cause?.title ?? null],
  ["cause_basis", (row) => row.cause?.basis ?? null],
  ["tags", (row) => [...new Set(standing(row.labels, "tag").map(({ tag }) => tag))].join("; ")],
  [
    "notes",
    (row) =>
      standing(row.labels, "note")
        .map(({ reviewer, turn, text, quote }) => `${reviewer}, turn ${turn}: ${text || `“${quote}”`}`)
        .join("\n"),
  ],
  ["first_message", (row) => row.title],
];

export function rowsCsv(rows: Row[]): string {
  const all = columns();
  return toCsv(
    all.map(([name]) => name),
    rows.map((row) => all.map(([, of]) => of(row))),
  );
}
