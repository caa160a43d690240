import type { BasicType } from "hyparquet-writer";
import type { Kind } from "../analysis/kinds/kind.ts";
import { failureKinds } from "../analysis/kinds/registry.ts";
import { verdictOf } from "../query/reviews.ts";
import type { Row } from "../query/rows.ts";
import { standing } from "../transcript/label.ts";
import { type CsvValue, toCsv } from "./csv.ts";

export type Column<Item, Value = unknown> = [name: string, type: BasicType, of: (item: Item) => Value];

type RowColumn = Column<Row, CsvValue | Date>;

/** The number of turns where the kind was found. It is empty where the kind does not apply. */
function kindColumn({ id }: Kind, prefix: string): RowColumn {
  const turns = ({ findings }: Row): number =>
    new Set(findings.flatMap(({ kind, turn }) => (kind === id ? turn : []))).size;
  return [prefix + id, "INT32", (row) => (row.kindsChecked.includes(id) ? turns(row) : null)];
}

function dateOf(time: number | null): Date | null {
  const date = new Date(time ?? Number.NaN);
  return Number.isNaN(date.getTime()) ? null : date;
}

/** A run as one line of a table. */
export const rowColumns = (kindPrefix = ""): RowColumn[] => [
  ["id", "STRING", (row) => row.id],
  ["key", "STRING", (row) => row.key],
  ["file", "STRING", (row) => row.file],
  ["model", "STRING", (row) => row.model],
  ["task", "STRING", (row) => row.task],
  ["task_id", "STRING", (row) => row.taskId],
  ["condition", "STRING", (row) => row.condition],
  ["score", "DOUBLE", (row) => row.score],
  ["score_by_judge", "INT32", (row) => Number(row.scoreJudged)],
  ["synthetic", "INT32", (row) => Number(row.synthetic)],
  ["turns", "INT32", (row) => row.turnCount],
  ["tool_calls", "INT32", (row) => row.toolCalls],
  ["risk", "DOUBLE", (row) => (row.waiting ? null : row.risk)],
  ...failureKinds().map((kind) => kindColumn(kind, kindPrefix)),
  ["tool_errors", "INT32", ({ signals }) => signals.toolErrors],
  ["retries", "INT32", ({ signals }) => signals.retries],
  ["checks", "INT32", ({ signals }) => signals.checks],
  ["guesses", "INT32", ({ signals }) => signals.guesses],
  ["repeated_reads", "INT32", ({ signals }) => signals.repeatedReads],
  ["loops", "INT32", ({ signals }) => signals.loops],
  ["out_of_scope_reads", "INT32", ({ signals }) => signals.outOfScopeReads],
  ["out_of_scope_writes", "INT32", ({ signals }) => signals.outOfScopeWrites],
  ["input_tokens", "DOUBLE", ({ signals }) => signals.inputTokens],
  ["output_tokens", "DOUBLE", ({ signals }) => signals.outputTokens],
  ["latency", "DOUBLE", ({ signals }) => signals.latency],
  ["cost", "DOUBLE", ({ signals }) => signals.cost],
  ["started_at", "TIMESTAMP", ({ signals: { startedAt } }) => dateOf(startedAt)],
  ["requested_model", "STRING", ({ signals }) => signals.requestedModel],
  ["answered_by", "STRING", ({ signals }) => signals.answeredBy],
  ["fingerprint", "STRING", ({ signals }) => signals.fingerprint],
  ["verdict", "INT32", (row) => verdictOf(row.labels)],
  ["cause", "STRING", (row) => row.cause?.title ?? null],
  ["cause_basis", "STRING", (row) => row.cause?.basis ?? null],
  ["tags", "STRING", (row) => [...new Set(standing(row.labels, "tag").map(({ tag }) => tag))].join("; ")],
  [
    "notes",
    "STRING",
    (row) =>
      standing(row.labels, "note")
        .map(({ reviewer, turn, text, quote }) => `${reviewer}, turn ${turn}: ${text || `“${quote}”`}`)
        .join("\n"),
  ],
  ["first_message", "STRING", (row) => row.title],
];

export function rowsCsv(rows: Row[]): string {
  const all = rowColumns();
  return toCsv(
    all.map(([name]) => name),
    rows.map((row) => all.map(([, , of]) => of(row)).map((value) => (value instanceof Date ? value.toJSON() : value))),
  );
}
