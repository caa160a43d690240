// The separator is a comma, semicolon, tab or pipe, or the one that a first line such as `sep=;` names. Title lines
// above the header are passed over.

import { tryParseJson } from "../../json/parse.ts";
import { type BadRow, isBlank, type Row, RowReader } from "./rows.ts";

export interface Layout {
  delimiter: string;
  newline: "\n" | "\r";
  headerLine: number;
}

const DELIMITERS = [",", "\t", ";", "|"];
const MAX_TITLE_ROWS = 20;
const SAMPLE_ROWS = 50;
/** One of these as a whole cell marks a header, even above rows that are in a poor state. */
const KNOWN_NAME =
  /^(\w+[ _.])?(id|role|speaker|content|text|messages?|conversations?|prompt|response|question|answer|input|output|user|assistant|model|score)$/i;
const NAME = /^(?!#\p{L})[\p{L}_#][\p{L}\p{M}\p{N}_ ./#%@?-]{0,59}( ?\([^()]*\))?$|^\d{1,4}$|^Unnamed: \d+$/u;
const MARKDOWN_RULE = /^\s*:?-{2,}:?\s*$/;

/** Null for text that is no table, such as prose, Markdown, source code or a log. */
export function findLayout(head: string, isWhole: boolean): Layout | null {
  // A stray NUL is a fault of one cell. Many are another encoding, or no text.
  if (head.slice(0, 100).split("\0").length > 3) return null;
  const newline = /^[^\r\n]*\r+[^\r\n]/.test(head) ? "\r" : "\n";
  const lines = head.split(newline).map((text, at) => ({ text, line: at + 1 }));
  if (!isWhole) lines.pop();
  const stated = /^"?sep=([,;|\t])/i.exec(head)?.[1];
  const candidates = (stated ? [stated] : DELIMITERS).flatMap((delimiter) => {
    const rows: (Row | BadRow)[] = [];
    for (const row of new RowReader(delimiter, newline).push(lines.slice(stated ? 1 : 0), isWhole)) {
      if (("cause" in row || !row.cells.every(isBlank)) && rows.push(row) > MAX_TITLE_ROWS + SAMPLE_ROWS) break;
    }
    const header = findHeader(rows, delimiter, isWhole, stated !== undefined);
    return header ? [{ delimiter, header }] : [];
  });
  const [best] = candidates.sort((a, b) => b.header.cells.length - a.header.cells.length);
  return best ? { delimiter: best.delimiter, newline, headerLine: best.header.line } : null;
}

function findHeader(rows: (Row | BadRow)[], delimiter: string, isWhole: boolean, isTable: boolean): Row | undefined {
  const candidates = rows.slice(0, MAX_TITLE_ROWS + 1).flatMap((row, at) => {
    if ("cause" in row) return [];
    const below = rows.slice(at + 1, at + 1 + SAMPLE_ROWS);
    const fitting = below.flatMap((one) => ("cells" in one && fits(one, row, delimiter) ? [one] : []));
    const share = below.length > 0 ? fitting.length / below.length : Number(at === 0 || !isWhole);
    const spans = row.cells.length > 1 ? namesMostColumns(row, fitting) : share >= 0.5 && isColumnOfJson(row, fitting);
    return share >= 1 / 3 && spans ? [{ row, fitting, share }] : [];
  });
  // Only one row as wide as the table may stand above its header, lest rows of data be dropped as titles.
  const [first, second] = candidates;
  if (!first) return undefined;
  if (first.row.cells.length === 1) return first.row;
  if (first.fitting[0]?.cells.some((cell) => MARKDOWN_RULE.test(cell)) && delimiter === "|") return undefined;
  if (knownNames(first.row) > 0) return first.row;
  if (second && knownNames(second.row) > 1) return second.row;
  const hasRows = first.fitting.length > 0 || !isWhole;
  return isTable || (hasRows && first.share >= 0.8 && isPlainHeader(first.row, first.fitting)) ? first.row : undefined;
}

/** A row may leave out its last empty fields, or have some more. A line of JSON is no row, whatever its commas. */
function fits({ cells }: Row, header: Row, delimiter: string): boolean {
  const width = header.cells.length;
  const isWideEnough = cells.length >= width - (knownNames(header) > 1 && width > 2 ? Math.floor(width / 3) : 0);
  const isJson = width > 1 && /^\s*[[{]/.test(cells[0] ?? "") && tryParseJson(cells.join(delimiter)) !== undefined;
  return isWideEnough && cells.slice(width).every(isBlank) && !isJson;
}

/** A spreadsheet pads a title to the table's width. A header may leave a column unnamed, as pandas does its index. */
function namesMostColumns({ cells }: Row, rows: Row[]): boolean {
  const used = cells.filter((cell, at) => !isBlank(cell) || rows.some((row) => !isBlank(row.cells[at] ?? "")));
  const named = used.filter((cell) => !isBlank(cell)).length;
  return named * 2 > used.length || (used.length === 2 && isBlank(cells[0] ?? ""));
}

function knownNames({ cells }: Row): number {
  const names = cells.map((cell) => cell.trim().replace(/([a-z])([A-Z])/g, "$1_$2"));
  const known = names.filter((name) => KNOWN_NAME.test(name)).length;
  const filled = names.filter((name) => name !== "");
  return known > 1 || filled.every((name) => NAME.test(name)) ? known : 0;
}

function isPlainHeader({ cells }: Row, rows: Row[]): boolean {
  const names = cells.map((cell) => cell.trim()).filter((name) => name !== "");
  // A sentence has spaces after its commas and between its words, and a log repeats its first line's words below.
  const isProse =
    cells.some((cell) => cell.startsWith(" ")) && (rows.length < 2 || names.some((name) => /[ .]/.test(name)));
  const isLog = rows.some((row) => {
    const same = cells.filter((cell, at) => !isBlank(cell) && cell === row.cells[at]).length;
    return same > 0 && same < names.length;
  });
  return (
    names.length > 1 && names.every((name) => NAME.test(name)) && /\p{L}/u.test(names.join()) && !isProse && !isLog
  );
}

/** With no delimiter to go by, only quoted JSON under a name tells a table from lines of text. */
function isColumnOfJson({ cells: [name = ""] }: Row, rows: Row[]): boolean {
  return /^\w+$/.test(name.trim()) && rows.length > 0 && rows.every(({ cells: [cell = ""] }) => /^[[{].*,/s.test(cell));
}
