import { ascending, descending, quickselect } from "d3-array";
import { isFailure } from "../analysis/kinds/registry.ts";
import { kindsOf } from "../transcript/kind-set.ts";
import { groupBy, groupByRank, hashPrefix, RANKS } from "./grouping.ts";
import type { TableRow } from "./table/table-row.ts";

interface Ordering {
  label: string;
  /** From 0 to 1, and never against `compare`, which is left to settle the rows that it cannot tell apart. */
  place(row: TableRow): number;
  compare(a: TableRow, b: TableRow): number;
}

const hasFindings = (row: TableRow): boolean => row.failureDetected;

// A key is a hash, so its order is random, and the same for every reviewer.
const AT_RANDOM: Omit<Ordering, "label"> = {
  place: (row) => hashPrefix(row.key) / RANKS,
  compare: (a, b) => ascending(a.key, b.key),
};

export const ORDERS = {
  risk: { label: "Worst first", place: (row) => 1 - row.risk, compare: (a, b) => b.risk - a.risk },
  findings: {
    label: "Findings first",
    place: (row) => (hasFindings(row) ? 0 : 0.6) + 0.4 * (1 - row.risk),
    compare: (a, b) => descending(hasFindings(a), hasFindings(b)) || b.risk - a.risk,
  },
  score: {
    label: "Lowest score",
    place: (row) => (row.score ?? 2) / 2,
    compare: (a, b) => (a.score ?? 2) - (b.score ?? 2),
  },
  turns: {
    label: "Most turns",
    place: (row) => 1 - row.turnCount / RANKS,
    compare: (a, b) => b.turnCount - a.turnCount,
  },
  random: { label: "Random sample", ...AT_RANDOM },
  mixed: { label: "Each kind in turn", ...AT_RANDOM },
  file: { label: "File order", place: () => 0, compare: () => 0 },
} satisfies Record<string, Ordering>;

/** Ties keep the order of import. The `first` few come far sooner than all. */
export function ordered(rows: TableRow[], order: Order, first = Infinity): TableRow[] {
  if (order === "file" || first === 0) return rows.slice(0, first);
  if (order === "mixed") return mixed(ordered(rows, "random")).slice(0, first);
  const { place, compare } = ORDERS[order];
  const rankOf = (row: TableRow): number => Math.round(Math.max(0, Math.min(1, place(row))) * (RANKS - 1));
  const sorted: TableRow[] = [];
  for (const tied of groupByRank(first < rows.length ? lowest(rows, rankOf, first) : rows, rankOf)) {
    if (tied.length > 1) tied.sort(compare);
    for (const row of tied) sorted.push(row);
  }
  return sorted.slice(0, first);
}

/** A conversation for each kind of failure in turn, so that no kind waits for another to run out. */
function mixed(rows: TableRow[]): TableRow[] {
  const found = rows.filter(hasFindings).flatMap((row) => kindsOf(row.detected).map((kind) => ({ kind, row })));
  let queues = [...groupBy(found, ({ kind }) => kind)]
    .filter(([kind]) => isFailure(kind))
    .sort(([a], [b]) => ascending(a, b))
    .map(([, own]) => own.reverse());
  const taken = new Set<TableRow>();
  for (; queues.length > 0; queues = queues.filter(({ length }) => length > 0)) {
    for (const queue of queues) {
      let next = queue.pop();
      while (next && taken.has(next.row)) next = queue.pop();
      if (next) taken.add(next.row);
    }
  }
  return [...taken, ...rows.filter((row) => !taken.has(row))];
}

/** The rows of the lowest ranks: `count` of them, and any that tie with the last. */
function lowest(rows: TableRow[], rankOf: (row: TableRow) => number, count: number): TableRow[] {
  const ranks = rows.map(rankOf);
  const limit = quickselect(ranks.slice(), count - 1)[count - 1] ?? RANKS;
  return rows.filter((_, at) => (ranks[at] ?? 0) <= limit);
}

export type Order = keyof typeof ORDERS;

export function asOrder(name: string | null): Order {
  return name !== null && Object.hasOwn(ORDERS, name) ? (name as Order) : "risk";
}
