import { UNEXPLAINED } from "../transcript/cause.ts";
import { countBin, fifthOf, QUINTILES } from "./bins.ts";
import { isReviewed, verdictOf } from "./reviews.ts";
import { isFailed } from "./rows.ts";
import type { TableRow } from "./table/table-row.ts";

/** Something that has one value for each conversation, to filter or group by. */
interface Field {
  label: string;
  of(row: TableRow): string | number | boolean | null | undefined;
  /** Puts a value in words, where it is not written for reading. */
  describe?(value: string): string;
}

export const METADATA_PREFIX = "meta.";

/** Stands for a missing value in filters and figures. No reader gives a field the empty string. */
export const MISSING = "";

function outcome({ score }: TableRow): string {
  if (score === null) return "unscored";
  return score === 1 ? "passed" : score === 0 ? "failed" : "partial";
}

/** An instruction is known by the JSON of its task and its task id. An address can hold anything else too. */
function describeInstruction(value: string): string {
  try {
    return JSON.parse(value)
      .filter((part: unknown) => part !== null)
      .join(" ");
  } catch {
    return value;
  }
}

export const FIELDS = new Map<string, Field>([
  ["dataset", { label: "Dataset", of: (row) => row.dataset }],
  ["model", { label: "Model", of: (row) => row.model }],
  ["task", { label: "Task", of: (row) => row.task }],
  ["topic", { label: "Topic", of: (row) => row.topic }],
  ["condition", { label: "Condition", of: (row) => row.cohort }],
  ["setup", { label: "Model and condition", of: (row) => row.setup.name }],
  ["origin", { label: "Origin", of: (row) => (row.synthetic ? "synthetic" : "real") }],
  ["family", { label: "Family", of: (row) => row.family }],
  ["file", { label: "File", of: (row) => row.file }],
  ["outcome", { label: "Outcome", of: outcome }],
  ["cause", { label: "Cause", of: (row) => row.cause?.group ?? (isFailed(row) ? UNEXPLAINED : null) }],
  ["departure", { label: "Does the same as", of: (row) => row.departure?.group }],
  ["review", { label: "Review", of: (row) => (isReviewed(row) ? "reviewed" : "unreviewed") }],
  ["verdict", { label: "Verdict", of: ({ labels }) => ["bad", "good"][verdictOf(labels) ?? -1] }],
  ["judge", { label: "Model judge", of: (row) => (row.judge ? "judged" : "not judged") }],
  ["requestedModel", { label: "Model asked for", of: (row) => row.signal("requestedModel") }],
  ["answeredBy", { label: "Model that answered", of: (row) => row.signal("answeredBy") }],
  ["fingerprint", { label: "Fingerprint", of: (row) => row.signal("fingerprint") }],
  ["taskId", { label: "Task id", of: (row) => row.taskId }],
  ["instruction", { label: "Instruction", of: (row) => row.instruction, describe: describeInstruction }],
  ["turns", { label: "Turns", of: (row) => countBin(row.turnCount) }],
  ["shards", { label: "Shards", of: (row) => row.shardCount && countBin(row.shardCount) }],
  ["replies", { label: "Reply length", of: (row) => row.lengthQuintile && QUINTILES[row.lengthQuintile - 1] }],
  [
    "firstAttempt",
    {
      label: "First attempt at",
      of: ({ firstAttempt, turnCount }) => (firstAttempt && turnCount > 1 ? fifthOf(firstAttempt, turnCount) : null),
    },
  ],
]);

export function fieldNamed(name: string): Field | undefined {
  if (!name.startsWith(METADATA_PREFIX)) return FIELDS.get(name);
  const key = name.slice(METADATA_PREFIX.length);
  return { label: key, of: (row) => row.field(key) };
}

export function valueIn(field: Field, row: TableRow): string {
  return String(field.of(row) ?? MISSING);
}

/** Reads a field by name. An unknown name reads as missing everywhere. */
export function reader(name: string): (row: TableRow) => string {
  const field = fieldNamed(name);
  return field ? (row) => valueIn(field, row) : () => MISSING;
}

export function shownValue(value: string | null): string {
  return value || "Not recorded";
}

const collator = new Intl.Collator("en", { numeric: true });

export function byName(a: string | null, b: string | null): number {
  return Number(!a) - Number(!b) || collator.compare(a ?? "", b ?? "");
}
