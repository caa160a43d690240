/** Puts a query to rows, which hold no text, by what was found in each transcript while it was at hand. */

import type { Conversation } from "../../transcript/conversation.ts";
import { METADATA_PREFIX } from "../fields.ts";
import { applyFilter } from "../filter.ts";
import { atomsOf, type Condition } from "../grammar/condition.ts";
import { loosely } from "../grammar/nearest.ts";
import { printPhrases, type Query } from "../grammar/print.ts";
import { QueryError } from "../grammar/problems.ts";
import { conditionOf, ownNamesIn, type ReadQuery, readCondition, readQuery } from "../grammar/read.ts";
import { Vocabulary } from "../grammar/vocabulary.ts";
import { metadataNames } from "../table/packed.ts";
import type { TableRow } from "../table/table-row.ts";
import { matcherOf, Searched, searchedIds } from "./match.ts";

export type Passes = (row: TableRow) => boolean;

/** `known` answers for the conditions on text. Fields are read against `all`, since some depend on the other runs. */
export function rowTest(
  condition: Condition,
  all: TableRow[],
  known: (condition: Condition) => Passes | undefined,
): Passes {
  const own = known(condition);
  if (own) return own;
  if (condition.type === "field") {
    const passed = new Set(applyFilter(all, { [condition.name + condition.comparison]: condition.values }));
    return (row) => passed.has(row);
  }
  if (condition.type === "not") {
    const passes = rowTest(condition.of, all, known);
    return (row) => !passes(row);
  }
  if (!("terms" in condition)) throw new Error("The query's text was not searched for. Write meta. before own fields.");
  const tests = condition.terms.map((term) => rowTest(term, all, known));
  return (row) => tests[condition.type === "and" ? "every" : "some"]((passes) => passes(row));
}

/** A tool's name may be spelled anew once the runs are known. */
function keyOf(condition: Condition): string {
  return JSON.stringify(condition, (name, value) => (name === "values" ? value.map(loosely) : value));
}

const MAX_DOUBTFUL = 6;

/** All that the queries can turn out to look for in text. Whether `a:b` is text depends on fields not yet read. */
export function soughtBy(queries: string[]): Condition[] {
  const atoms = queries.flatMap((query) => {
    const names = ownNamesIn(query).map((name) => name.replace(METADATA_PREFIX, ""));
    const guesses = names
      .slice(0, MAX_DOUBTFUL)
      .reduce<string[][]>((sets, name) => sets.flatMap((set) => [set, [...set, name]]), [[]]);
    return [...guesses, names].flatMap((keys) =>
      atomsOf(readCondition(query, new Vocabulary([], [], keys), { allowsAbsent: true }).condition),
    );
  });
  return [...new Map(atoms.filter(({ type }) => type !== "field").map((atom) => [keyOf(atom), atom])).values()];
}

let last: { key: string; find(conversation: Conversation): number[] } | undefined;

/** Gives a function that says which of the conditions a transcript meets. It is kept, and a pattern's clock with it. */
export function finderFor(sought: Condition[]): (conversation: Conversation) => number[] {
  const key = JSON.stringify(sought);
  if (last?.key === key) return last.find;
  const matchers = sought.map(matcherOf);
  const find = (conversation: Conversation): number[] => {
    const run = new Searched(conversation.messages, searchedIds(conversation));
    return matchers.flatMap((matcher, at) => (matcher.test(run) ? at : []));
  };
  last = { key, find };
  return find;
}

/** Reads a query as the search box would with these rows loaded, and throws at its first problem. */
export function readAgainst(query: string, rows: TableRow[], allowsAbsent: boolean): ReadQuery {
  const keys = metadataNames([...new Set(rows.map(({ block }) => block.digests))]);
  const read = readQuery(query, new Vocabulary(rows, [], keys.sort()), allowsAbsent);
  if (read.problems[0]) throw new QueryError(query, read.problems[0]);
  return read;
}

/** `found` has what `finderFor(sought)` gave for each row of a table. */
export interface TextFound {
  sought: Condition[];
  found: number[][];
}

export function applyQuery(rows: TableRow[], { filter, phrases }: Query, { sought, found }: TextFound): TableRow[] {
  const keys = sought.map(keyOf);
  const passes = rowTest(conditionOf(printPhrases(phrases)), rows, (condition) => {
    const at = keys.indexOf(keyOf(condition));
    return at < 0 ? undefined : (row) => found[row.position]?.includes(at) ?? false;
  });
  return applyFilter(rows, filter).filter(passes);
}
