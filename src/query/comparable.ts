import { ascending } from "d3-array";
import { isScored, type Scored } from "./rows.ts";
import type { TableRow } from "./table/table-row.ts";

export function isComparable(row: TableRow, kind: string): row is Scored<TableRow> {
  return isScored(row) && row.textApplies.includes(kind);
}

/** The groups that have scored runs both with and without a kind, going by text alone. In order of name. */
export function comparableGroups(rows: TableRow[], kind: string): string[] {
  const [flagged, clean] = [new Set<string>(), new Set<string>()];
  for (const row of rows)
    if (isComparable(row, kind)) (row.textFlagged.includes(kind) ? flagged : clean).add(row.group);
  return [...flagged].filter((name) => clean.has(name)).sort(ascending);
}
