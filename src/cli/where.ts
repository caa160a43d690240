import { applyFilter } from "../query/filter.ts";
import { readQuery } from "../query/grammar/read.ts";
import { Vocabulary } from "../query/grammar/vocabulary.ts";
import { metadataNames } from "../query/table/packed.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { UsageError } from "./errors.ts";

/** The rows that match the query of a flag. Digests hold no text, so it can have only fields. */
export function matching(rows: TableRow[], flag: string, query: string | undefined): TableRow[] {
  if (query === undefined) return rows;
  const refuse = (cause: string): UsageError => new UsageError(`${flag} ${query}: ${cause}`);
  const keys = metadataNames([...new Set(rows.map(({ block }) => block.digests))]);
  const { filter, phrases, problems } = readQuery(query, new Vocabulary(rows, [], keys));
  const [[problem], [phrase]] = [problems, phrases];
  if (problem) {
    const ofFields = problem.fixes.filter(({ label }) => label.startsWith("Use "));
    throw refuse([problem.message, ...ofFields.map((fix) => `Try: ${fix.query}`)].join(" "));
  }
  if (phrase) {
    throw refuse(`"${phrase.text}" is a search of the text, and the command takes only fields, such as model:NAME`);
  }
  const kept = applyFilter(rows, filter);
  if (kept.length === 0) throw refuse("no conversation matches");
  return kept;
}
