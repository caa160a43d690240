import Papa from "papaparse";
import { TOO_LARGE } from "../../json/split.ts";
import { LIMITS } from "../limits.ts";

export interface Line {
  text: string;
  line: number;
  /** It costs the row that the line is a part of. */
  fault?: string;
}

export interface Row {
  cells: string[];
  line: number;
}

export interface BadRow {
  line: number;
  cause: string;
  /** Its cells, as far as they can be told. */
  remains: string[];
}

interface Parsed {
  cells: string[];
  quotes: "closed" | "open" | "stray";
}

/** The pattern for spaced quotes would overflow the stack on millions of them. */
const MAX_SPACED_LENGTH = 2_000_000;
const UNCLOSED = "a quote in this row is not closed, or one inside a quoted field is not doubled";

/**
 * Joins lines into rows. Left to itself, Papa takes all that follows a lost quote into one field. So it is asked a line
 * at a time, and the lines after a broken row's first are read again as rows.
 */
export class RowReader {
  /** The most fields that a row of several lines may have. It bounds how often a line is read again. */
  width = 1000;
  private readonly parser: Papa.Parser;
  private readonly delimiter: string;
  private readonly newline: string;
  private readonly spacedQuote: RegExp;
  private pending: Line[] = [];
  private size = 0;
  private fields = 0;

  constructor(delimiter: string, newline: string) {
    this.delimiter = delimiter;
    this.newline = newline;
    this.parser = new Papa.Parser({ delimiter, newline: "\n" });
    this.spacedQuote = new RegExp(`(^|[${delimiter}]) *((?:"[^"]*")+|"[^"]*$)`, "g");
  }

  *push(lines: Line[], isEnd = false): Generator<Row | BadRow> {
    const queue = lines.toReversed();
    while (queue.length > 0 || (isEnd && this.pending.length > 0)) {
      const next = queue.pop();
      const result = next ? this.add(next) : UNCLOSED;
      const [first] = this.pending;
      if (result === null || !first) continue;
      const taken = this.pending;
      this.pending = [];
      this.size = this.fields = 0;
      if (typeof result === "string") {
        for (const again of taken.slice(1).reverse()) queue.push(again);
        yield { line: first.line, cause: first.fault ?? result, remains: first.text.split(this.delimiter, this.width) };
      } else {
        const fault = taken.find((one) => one.fault)?.fault;
        yield fault ? { line: first.line, cause: fault, remains: result } : { line: first.line, cells: result };
      }
    }
  }

  /** The row's cells, or why it is broken, or null while it goes on. */
  private add(line: Line): string[] | string | null {
    const isFirst = this.pending.push(line) === 1;
    this.size += line.text.length + 1;
    if (line.fault === TOO_LARGE || this.size > LIMITS.recordBytes) return `${TOO_LARGE}, or a quote is not closed`;
    if (!isFirst && !line.text.includes('"')) return null;
    const { cells, quotes } = this.parse(isFirst ? line.text : `"${line.text}`);
    this.fields += isFirst ? cells.length : cells.length - 1;
    if (quotes === "open") return this.fields > this.width ? UNCLOSED : null;
    if (quotes === "closed") {
      return isFirst ? cells : this.parse(this.pending.map(({ text }) => text).join(this.newline)).cells;
    }
    // Many writers of TSV quote nothing, so a field may start with a quote as part of its text.
    const plain = withoutReturn(line.text).split("\t");
    return isFirst && this.delimiter === "\t" && plain.length === this.width ? plain : UNCLOSED;
  }

  /** Papa takes a quote for one only as a field's very first character, and people write `a, "b"`. */
  private parse(line: string): Parsed {
    const text = withoutReturn(line);
    const strict = this.parseStrictly(text);
    if (text.length > MAX_SPACED_LENGTH || !strict.cells.some((cell) => /^ +"/.test(cell))) return strict;
    const unspaced = this.parseStrictly(text.replace(this.spacedQuote, "$1$2"));
    return unspaced.quotes === "stray" ? strict : unspaced;
  }

  private parseStrictly(text: string): Parsed {
    const { data, errors }: Papa.ParseResult<string[]> = this.parser.parse(text, 0, false);
    const isStray = errors.some(({ code }) => code === "InvalidQuotes");
    return { cells: data[0] ?? [], quotes: isStray ? "stray" : errors.length > 0 ? "open" : "closed" };
  }
}

/** Python's writer on Windows ends a row with two. */
const withoutReturn = (text: string): string =>
  text.slice(0, text.endsWith("\r\r") ? -2 : text.endsWith("\r") ? -1 : undefined);

export const isBlank = (cell: string): boolean => cell.trim() === "";
