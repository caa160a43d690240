// Numbers may have a decimal comma, groups of digits, a currency or a unit of time. Currencies are not converted.

import { measureNamed } from "../../../transcript/run-facts.ts";
import { agreed, datesOf, numberOf, numbersOf, type Readings } from "../../../transcript/values.ts";
import { dateComplaint } from "../../dates.ts";
import { type Fields, meansNothing } from "../../fields.ts";
import type { BadValue, JsonValue } from "../../json/pieces.ts";
import { isNamed, NAMES } from "../../mapping/names.ts";

type Cells = Record<string, string>;
type Item = { cells: Cells; line: number } | BadValue;

/** Characters of rows that wait for a later one to show how a column is written. */
const MAX_HELD = 50_000_000;
const DAY = 86_400_000;
/** Spreadsheets count days. These are their numbers for 1970, 2000 and 2100. */
const SERIAL = { epoch: 25_569, least: 36_526, most: 73_051 };
const UNIT = /\s*(ms|s|secs?|seconds?|tokens?)$/i;

/** One way in which a column can be written by either of two conventions. */
interface Column {
  name: string;
  kind: "count" | "milliseconds" | "seconds" | "cost" | "score" | "serial" | "date";
  /** For each convention, whether some cell fits it alone. */
  shown: [boolean, boolean];
  isInDoubt?: boolean;
  isWarnedOf?: boolean;
}

const written = new WeakMap<Fields, Fields>();

/** A row as its file wrote it. */
export function asWritten(row: Fields): Fields {
  return written.get(row) ?? row;
}

/**
 * Rewrites tokens, durations, costs and dates as programs write them, so that a stored row needs no other to be read.
 * `1.200` and `3/4/2025` are read as the rest of their column is written.
 */
export class Columns {
  private readonly columns: Column[];
  private held: Item[] = [];
  private size = 0;

  constructor(
    names: string[],
    private readonly delimiter: string,
  ) {
    this.columns = names.flatMap((name) =>
      kindsOf(name).map((kind): Column => ({ name, kind, shown: [false, false] })),
    );
  }

  *push(item: Item): Generator<JsonValue | BadValue> {
    this.held.push(item);
    if ("cells" in item) {
      for (const column of this.columns) {
        const [one, other] = readingsOf(item.cells[column.name] ?? "", column);
        if (one === other) continue;
        if (one === undefined || other === undefined) column.shown[one === undefined ? 1 : 0] = true;
        else column.isInDoubt = column.kind !== "score";
      }
    }
    const waits = this.columns.some(({ isInDoubt, shown }) => isInDoubt && !shown.includes(true));
    if (waits) this.size += JSON.stringify(item).length;
    if (!waits || this.size > MAX_HELD) yield* this.release();
  }

  *release(): Generator<JsonValue | BadValue> {
    const { held } = this;
    this.held = [];
    this.size = 0;
    for (const item of held) {
      if ("cause" in item) yield item;
      else yield* this.rewritten(item.cells, item.line);
    }
  }

  private rewritten(cells: Cells, line: number): (JsonValue | BadValue)[] {
    let value = cells;
    const warnings: BadValue[] = [];
    for (const column of this.columns) {
      const { name, kind } = column;
      const text = cells[name] ?? "";
      if (kind === "score" || text === "" || (kind === "date" && /^\d{4}-\d\d-\d\d[T ][\d:.Z+-]+$/.test(text)))
        continue;
      const readings = readingsOf(text, column);
      const convention = this.conventionOf(column, text);
      const number = agreed(readings) ?? (convention === undefined ? undefined : readings[convention]);
      if (number === undefined) {
        const cause = column.isWarnedOf ? null : complaint(column, text, readings);
        if (cause) warnings.push({ line, cause, warning: true });
        column.isWarnedOf ||= cause !== null;
      } else if (number !== numberOf(text)) {
        const isDate = kind === "date" || (kind === "serial" && number !== agreed(numbersOf(text)));
        value = { ...value, [name]: isDate ? new Date(number).toISOString() : String(number) };
      }
    }
    if (value !== cells) written.set(value, cells);
    return [{ value, text: JSON.stringify(value), line, table: true }, ...warnings];
  }

  /** By the column's own cells, else by what it measures, else by the other columns. */
  private conventionOf(column: Column, text: string): 0 | 1 | undefined {
    const { kind } = column;
    const own = shownBy([column]);
    if (own !== undefined) return own;
    if (kind === "serial") return 1;
    if (kind === "date") return shownBy(this.columns.filter((other) => other.kind === "date"));
    const grouped = text.includes(",") ? 0 : 1;
    if (kind === "count" && !text.endsWith(".000")) return grouped;
    const others = shownBy(this.columns.filter((other) => other.kind !== "date" && other.kind !== "serial"));
    if (others !== undefined) return others;
    // Spreadsheets separate by semicolons where the comma is the decimal mark.
    const isWhole = kind === "count" || kind === "milliseconds";
    if (text.includes(".")) return isWhole && this.delimiter === ";" ? 1 : 0;
    return isWhole ? grouped : this.delimiter === ";" ? 1 : undefined;
  }
}

function kindsOf(name: string): Column["kind"][] {
  if (isNamed(name, NAMES.tokens)) return ["count"];
  if (isNamed(name, NAMES.score)) return ["score"];
  if (isNamed(name, [/^time$/])) return ["date"];
  if (isNamed(name, [...NAMES.time, /^(date|(start|end)(time|edat)|requestcreatedat)$/])) return ["serial", "date"];
  const measure = measureNamed(name);
  return measure ? [measure] : [];
}

function shownBy(columns: Column[]): 0 | 1 | undefined {
  const [one, other] = [0, 1].map((at) => columns.some(({ shown }) => shown[at]));
  return one === other ? undefined : one ? 0 : 1;
}

function readingsOf(text: string, { kind }: Column): Readings {
  if (text === "") return [undefined, undefined];
  if (kind === "date") return datesOf(text);
  if (kind === "serial") {
    const count = agreed(numbersOf(text));
    const isDay = count !== undefined && count >= SERIAL.least && count < SERIAL.most;
    return [count, isDay ? Math.round(((count - SERIAL.epoch) * DAY) / 10) * 10 : undefined];
  }
  const unit = UNIT.exec(text)?.[1]?.toLowerCase();
  const factor = kind === "seconds" && unit === "ms" ? 1e-3 : kind === "milliseconds" && unit?.[0] === "s" ? 1e3 : 1;
  const [point, comma] = numbersOf(unit ? text.replace(UNIT, "") : text).map((number) => number && number * factor);
  return [point, comma];
}

function complaint({ name, kind }: Column, text: string, [one, other]: Readings): string | null {
  const cell = `"${name}" is ${JSON.stringify(text.slice(0, 40))}`;
  if (kind === "serial" || meansNothing(text) || !/\d/.test(text) || /^[[{]/.test(text)) return null;
  if (kind !== "date") {
    const reason = one === undefined ? "is not a number" : `can be ${one} or ${other}`;
    return `${cell}, which ${reason}, so such values are left out: write numbers as 1234.5`;
  }
  // A count or a time of day still orders the rows.
  if (/^[\d:]+([.,]\d+)?(e\+\d+|\s*([ap]m|m?s))?$/i.test(text.trim())) return null;
  return dateComplaint(name, text, [one, other]);
}
