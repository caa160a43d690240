import { sort } from "d3-array";
import type { Filter } from "../../query/filter.ts";
import type { Condition } from "../../query/grammar/condition.ts";
import { conditionOf } from "../../query/grammar/read.ts";
import { groupBy } from "../../query/grouping.ts";
import { isFailed } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { isTry } from "../../stats/retest/marks.ts";

export const MOST_FAILURES = 500;
/** The runs that are read for each task, and for each tool: to show its arguments, and to give guards. */
const RUNS_A_TASK = 8;
const RUNS_A_TOOL = 12;

/** The runs that a set is made from, chosen by their rows alone so that only these need be read. */
export interface Choice {
  /** The kinds of finding that the filter asks for. A run with none of them has its cause tested, else any fault found in it. */
  kinds: string[];
  failures: TableRow[];
  /** The failures beyond the limit. */
  leftOut: number;
  /** In the order of their keys, so that the page and the command make the same set. */
  needed: TableRow[];
}

/** Equal for runs that are taken to have had the same tools. */
export function agentOf({ task, file }: TableRow): string {
  return JSON.stringify(task === null ? [task, file] : [task]);
}

/** One of each task, then a second of each, and so on. */
function acrossTasks(rows: TableRow[]): TableRow[] {
  const ranked = [...groupBy(rows, ({ instruction }) => instruction).values()].flatMap((own) =>
    own.map((row, rank) => ({ row, rank })),
  );
  return sort(ranked, ({ rank }) => rank).map(({ row }) => row);
}

const byKey = (rows: Iterable<TableRow>): TableRow[] => sort(rows, ({ key }) => key);

/** `all` is everything that is loaded, since guards and other runs of a task lie outside the filter. */
export function chooseRuns(matching: TableRow[], all: TableRow[], kinds: string[], limit = MOST_FAILURES): Choice {
  const recorded = matching.filter((row) => !isTry(row));
  const failing = recorded.filter(
    (row) =>
      kinds.some((kind) => row.kindsFound.includes(kind)) ||
      row.cause ||
      isFailed(row) ||
      (row.score === null && row.flagged),
  );
  const failures = acrossTasks(byKey(failing)).slice(0, limit);
  const siblings = new Set(failures.map(({ cause }) => cause?.sibling));
  const tasks = new Set(failures.map(({ instruction }) => instruction));
  const agents = new Set(failures.map(agentOf));
  const related = all.filter((row) => (row.toolCalls > 0 || tasks.has(row.instruction)) && agents.has(agentOf(row)));
  const passingFirst = sort(
    related,
    ({ score }) => score !== 1,
    ({ key }) => key,
  );
  const needed = new Set([...failures, ...all.filter(({ ref }) => siblings.has(ref))]);
  const take = (rows: TableRow[], most: number): void => rows.slice(0, most).forEach(needed.add, needed);
  for (const [task, own] of groupBy(passingFirst, ({ instruction }) => instruction))
    if (tasks.has(task)) take(own, RUNS_A_TASK);
  for (const own of groupBy(passingFirst, agentOf).values()) {
    const uses = own.flatMap((row) => row.signals.tools.map(({ name }) => ({ name, row })));
    for (const users of groupBy(uses, ({ name }) => name).values()) {
      const rows = users.map(({ row }) => row);
      take(
        [...acrossTasks(rows.filter(({ score }) => score === 1)), ...rows.filter(({ score }) => score !== 1)],
        RUNS_A_TOOL,
      );
    }
    take(acrossTasks(own.filter((row) => row.score === 1 && row.kindsFound.includes("refusal"))), 2 * RUNS_A_TOOL);
  }
  return { kinds, failures, leftOut: failing.length - failures.length, needed: byKey(needed) };
}

/** The fields that are not under a `NOT`. */
function wantedIn(condition: Condition): Filter[] {
  if ("terms" in condition) return condition.terms.flatMap(wantedIn);
  return condition.type === "field" ? [{ [condition.name]: condition.values }] : [];
}

/** The kinds of finding, and the checks, that a search and these filters ask for. */
export function kindsIn(search: string, ...filters: Filter[]): string[] {
  return [...filters, ...wantedIn(conditionOf(search))].flatMap(
    ({ kind = [], mode = [], with: costly = [], cell = [] }) =>
      [...kind, ...mode, ...costly, ...cell].map((value) => value.split(":")[0] ?? ""),
  );
}
