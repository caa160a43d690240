import { asNumber } from "../../query/quantities.ts";
import type { TableRow } from "../../query/table/table-row.ts";

export interface Temperatures {
  assistant: number | null;
  user: number | null;
}

/** The paper's simulator writes `sharded-at0.5-ut1.0` for a conversation and `full-t0.5` for a single turn. */
const SUFFIX = /-a?t(\d+(?:\.\d+)?)(?:-ut(\d+(?:\.\d+)?))?$/;

export function splitCondition(condition: string): Temperatures & { stem: string } {
  const [, assistant, user] = SUFFIX.exec(condition) ?? [];
  return { stem: condition.replace(SUFFIX, ""), assistant: asNumber(assistant), user: asNumber(user) };
}

/** A number in a run's metadata, which a CSV file gives as text. */
export function numberIn(row: TableRow, field: string): number | null {
  return asNumber(row.field(field));
}
