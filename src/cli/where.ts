import { QueryError } from "../query/grammar/problems.ts";
import type { ReadQuery } from "../query/grammar/read.ts";
import { applyQuery, readAgainst, type TextFound } from "../query/match/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { UsageError } from "./errors.ts";
import { warn } from "./terminal.ts";

/**
 * Reads a flag's query as the search box would, against all the rows read, and gives a filter for any of them.
 * No match is an error unless `mayBeEmpty`.
 */
export function filterFor(
  flag: string,
  query: string | undefined,
  table: TextFound & { rows: TableRow[] },
  mayBeEmpty = false,
): (rows: TableRow[]) => TableRow[] {
  if (query === undefined) return (rows) => rows;
  const about = (cause: string): string => `${flag} ${query}: ${cause}`;
  let read: ReadQuery;
  try {
    read = readAgainst(query, table.rows, mayBeEmpty);
  } catch (error) {
    throw error instanceof QueryError ? new UsageError(about(error.message)) : error;
  }
  for (const note of read.notes) warn(about(note));
  return (rows) => {
    const kept = applyQuery(rows, read, table);
    if (kept.length > 0) return kept;
    if (!mayBeEmpty) throw new UsageError(about("no conversation matches"));
    warn(about("no conversation matches"));
    return kept;
  };
}
