import { sum } from "d3-array";
import { type Axis, eachFlagged, eachPlace } from "../../query/axes.ts";
import { reader } from "../../query/fields.ts";
import { countBy, groupBy } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { KindSet } from "../../transcript/kind-set.ts";
import { totalsOf } from "../totals.ts";

/** Sums over some conversations, by name. Every estimated figure is one of them, or a ratio of two. */
export type Counts = Map<string, number>;

export const MODEL = "model ";

export function addCounts(counts: Counts, more: Counts): void {
  for (const [name, value] of more) counts.set(name, (counts.get(name) ?? 0) + value);
}

export function countsOf(rows: TableRow[], axis: Axis): Counts {
  const counts: Counts = new Map();
  const add = (name: string, value = 1): void => {
    if (value > 0) counts.set(name, (counts.get(name) ?? 0) + value);
  };
  for (const [model, own] of groupBy(rows, reader("model"))) {
    const { conversations, turns, flagged, scored } = totalsOf(own);
    const sums = { conversations, turns, flagged, scored, score: sum(own, ({ score }) => score) };
    add(MODEL + model, conversations);
    for (const [name, value] of Object.entries(sums)) {
      add(name, value);
      add(`${name} of ${model}`, value);
    }
  }
  for (const [kinds, size] of countBy(rows, (row) => row.kindsChecked))
    for (const kind of kinds) add(`checked ${kind}`, size);
  for (const [kinds, size] of countBy(rows, (row) => row.kindsFound))
    for (const kind of kinds) add(`found ${kind}`, size);
  const places: KindSet[][] = axis.columns.map(() => []);
  for (const row of rows) {
    eachPlace(row, axis, (column, kinds) => places[column]?.push(kinds));
    eachFlagged(row, axis, (column, kind) => add(`found ${kind} ${column}`));
  }
  for (const [column, own] of places.entries()) {
    add(`column ${column}`, own.length);
    for (const [kinds, size] of countBy(own, (one) => one))
      for (const kind of kinds) add(`checked ${kind} ${column}`, size);
  }
  return counts;
}
