import { ascending, pairs } from "d3-array";
import { type Fields, numberOf } from "../fields.ts";
import type { Piece } from "../format.ts";
import type { Mapping } from "./mapping.ts";
import { valueAt } from "./paths.ts";
import { roleOfSpeaker } from "./speakers.ts";

const YEAR_FIRST = /^\d{4}[-/]\d\d[-/]\d\d/;
const MONTH_NAME = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const LOCAL_DATE = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d),? +(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)$/i;

/** By numbers or dates. Where 1/2 and 2/1 would give different orders, the rows stay as the file has them. */
export function inOrder(rows: Piece[], mapping: Mapping, view = (row: Fields) => row): Piece[] {
  const written = rows.map(({ value }) => valueAt(view(value), mapping.order));
  const [one = rows, other = one] = [true, false]
    .map((dayFirst) => written.map((value) => placeOf(value, dayFirst)))
    .filter((places) => !places.some(Number.isNaN))
    .map((places) => sorted(rows, places, mapping));
  return one.every((row, at) => row === other[at]) ? one : rows;
}

/** Rows with one timestamp keep their order, or have it reversed in a table that runs backwards to its opening. */
function sorted(rows: Piece[], places: number[], mapping: Mapping): Piece[] {
  const isNewestFirst = places[0] !== places.at(-1) && pairs(places).every(([a, b]) => a >= b);
  const lastSpeaker = String(valueAt(rows.at(-1)?.value, mapping.role));
  if (isNewestFirst && roleOfSpeaker(lastSpeaker, mapping) !== "assistant") return rows.toReversed();
  const placed = new Map(rows.map((row, at) => [row, places[at]]));
  return rows.toSorted((a, b) => ascending(placed.get(a), placed.get(b)));
}

function placeOf(value: unknown, dayFirst: boolean): number {
  const number = numberOf(value);
  if (number !== undefined || typeof value !== "string") return number ?? Number.NaN;
  const text = value.trim();
  if (YEAR_FIRST.test(text) || (MONTH_NAME.test(text) && /\d{4}/.test(text))) return Date.parse(text);
  const [, first, second, year, time] = LOCAL_DATE.exec(text) ?? [];
  const [month, day] = dayFirst ? [second, first] : [first, second];
  return time ? Date.parse(`${month}/${day}/${year} ${time.replace(/ ?([ap]m)/i, " $1")} UTC`) : Number.NaN;
}
