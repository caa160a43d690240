import { descending } from "d3-array";
import { byName, reader, shownValue } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { countBy, groupBy } from "../query/grouping.ts";
import { isScored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Family, guessFamily } from "../transcript/family.ts";
import type { Estimate } from "./intervals.ts";
import { estimate, scoresOf } from "./reliability.ts";

/** One bar or point. Its filter selects exactly the `n` conversations behind it. */
export interface Mark extends Estimate {
  x: string;
  n: number;
  /** Where the mark is a share of more conversations than it lists: their number. */
  of?: number;
  pick: Filter;
}

export interface Series {
  name: string;
  /** Its place among the series of all the data in view, so that it keeps one colour across charts. */
  rank: number;
  marks: Mark[];
  /** That of its conditions, or `other` where they differ. */
  family?: Family;
}

/** What every line or bar chart is drawn from. With no series, the data cannot support the chart. */
export interface Plot {
  xs: string[];
  series: Series[];
}

/** The name of a field, or this for one series of everything. */
export const POOLED = "none";

/** The rank of each value of a field, commonest first. */
export function seriesOrder(rows: TableRow[], by: string): Map<string, number> {
  const sizes = [...countBy(rows, reader(by))].sort(([a, m], [b, n]) => descending(m, n) || byName(a, b));
  return new Map(sizes.map(([value], rank) => [value, rank]));
}

export function familyOf(rows: TableRow[]): Family {
  const family = rows[0]?.family ?? "other";
  return rows.every((row) => row.family === family) ? family : "other";
}

/**
 * An experiment sets sharded conditions against full ones, so a chart that cannot show every series keeps these. The
 * name counts too, since a sharded run with a mediator belongs to no family.
 */
export function isEssential({ family, name }: Series): boolean {
  return [family, guessFamily(name)].some((one) => one === "sharded" || one === "full");
}

/** Splits the rows into series, largest first, and keeps the series that have marks. */
export function seriesOf(
  rows: TableRow[],
  by: string,
  marksOf: (rows: TableRow[]) => Mark[],
  ranks = seriesOrder(rows, by),
): Series[] {
  return [...groupBy(rows, reader(by))]
    .map(([value, own]) => ({
      name: by === POOLED ? "All conversations" : shownValue(value),
      rank: ranks.get(value) ?? 0,
      family: familyOf(own),
      marks: marksOf(own).map((mark) => (by === POOLED ? mark : { ...mark, pick: { ...mark.pick, [by]: [value] } })),
    }))
    .filter(({ marks }) => marks.length > 0)
    .sort((a, b) => a.rank - b.rank);
}

/** Performance for each value of a field. `pick` holds whatever else narrowed the rows. */
export function performanceBy(rows: TableRow[], field: string, pick: Filter): Mark[] {
  return [...groupBy(rows.filter(isScored), reader(field))].flatMap(([x, own]) => {
    const figure = estimate(scoresOf(own));
    return figure ? { ...figure, x, n: own.length, pick: { ...pick, [field]: [x] } } : [];
  });
}

export function xsOf(series: Series[]): Set<string> {
  return new Set(series.flatMap(({ marks }) => marks.map(({ x }) => x)));
}
