import { describeProblem } from "../query/grammar/problems.ts";
import { readQuery } from "../query/grammar/read.ts";
import { Vocabulary } from "../query/grammar/vocabulary.ts";
import { applyQuery, type TextFound } from "../query/match/rows.ts";
import { metadataNames } from "../query/table/packed.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { UsageError } from "./errors.ts";
import { warn } from "./terminal.ts";

export function queryOf(
  query: string,
  { rows }: { rows: TableRow[] },
  mayBeEmpty = false,
): ReturnType<typeof readQuery> {
  const keys = metadataNames([...new Set(rows.map(({ block }) => block.digests))]);
  return readQuery(query, new Vocabulary(rows, [], keys.sort()), mayBeEmpty);
}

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
  const read = queryOf(query, table, mayBeEmpty);
  const [problem] = read.problems;
  if (problem) throw new UsageError(about(describeProblem(query, problem)));
  for (const note of read.notes) warn(about(note));
  return (rows) => {
    const kept = applyQuery(rows, read, table);
    if (kept.length > 0) return kept;
    if (!mayBeEmpty) throw new UsageError(about("no conversation matches"));
    warn(about("no conversation matches"));
    return kept;
  };
}
