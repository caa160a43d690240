import { ascending } from "d3-array";
import type { Row } from "./rows.ts";

export type Compared = Pick<Row, "score" | "group" | "textApplies" | "textFlagged">;

export function isComparable(row: Compared, kind: string): boolean {
  return row.score !== null && row.textApplies.includes(kind);
}

/** The groups that have scored runs both with and without a kind, going by text alone. In order of name. */
export function comparableGroups(rows: Compared[], kind: string): string[] {
  const [flagged, clean] = [new Set<string>(), new Set<string>()];
  for (const row of rows)
    if (isComparable(row, kind)) (row.textFlagged.includes(kind) ? flagged : clean).add(row.group);
  return [...flagged].filter((name) => clean.has(name)).sort(ascending);
}
