import type { Row } from "./rows.ts";
import { COLUMN_NAMES, type Digest } from "./table/columns.ts";

const DERIVED = [
  "dataset",
  "recorded",
  "ref",
  "isCopy",
  "cohort",
  "group",
  "instruction",
  "scoreJudged",
  "turnCount",
  "detected",
  "kindsChecked",
  "kindsFound",
  "checked",
  "flagged",
  "shardCount",
  "cause",
] as const;

/** A row as plain data, which can be sent to the page. */
export function plainRow(row: Row): Row {
  const plain = Object.fromEntries([...COLUMN_NAMES, ...DERIVED].map((name) => [name, row[name]]));
  return plain as Pick<Row, keyof Digest | (typeof DERIVED)[number]>;
}
