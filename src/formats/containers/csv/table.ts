import { type BadValue, type JsonValue, NOT_UTF8, textOf } from "../../json/pieces.ts";
import { lineSplitter, type Piece } from "../../json/split.ts";
import { type Chunks, inSteps } from "../../json/values.ts";
import { Columns } from "./columns.ts";
import type { Layout } from "./layout.ts";
import { type BadRow, isBlank, type Line, type Row, RowReader } from "./rows.ts";

/** Each row below the header as a record of strings. A row that cannot be read is reported in its place. */
export async function* tableValues(chunks: Chunks, layout: Layout): AsyncGenerator<JsonValue | BadValue> {
  const splitter = lineSplitter({ newline: layout.newline.charCodeAt(0) });
  const reader = new RowReader(layout.delimiter, layout.newline);
  const linesOf = (pieces: Piece[]): Line[] => pieces.filter(({ line }) => line >= layout.headerLine).map(lineOf);
  let unendedLine: number | undefined;
  async function* batches(): AsyncGenerator<Iterable<Row | BadRow>> {
    for await (const chunk of inSteps(chunks)) yield reader.push(linesOf(splitter.push(chunk)));
    const last = splitter.end();
    unendedLine = last[0]?.line;
    yield reader.push(linesOf(last), true);
  }
  let header: string[] | undefined;
  let keys: string[] = [];
  let columns = new Columns([], layout.delimiter);
  let afterBadRow = false;
  let hasShortRows = false;
  for await (const rows of batches()) {
    for (const row of rows) {
      if ("cause" in row) {
        yield* columns.push({ line: row.line, cause: row.cause, remains: byName(row.remains, keys) });
        if (!header) return;
        afterBadRow = true;
        continue;
      }
      const { cells, line } = row;
      if (!header) {
        header = cells.map((cell) => cell.trim());
        keys = keysOf(header);
        columns = new Columns(keys, layout.delimiter);
        reader.width = keys.length;
      } else if (!cells.every(isBlank) && !header.every((name, at) => name === cells[at]?.trim())) {
        // Some writers leave out a row's last empty fields. The remains of a broken row or a cut-off file look the same.
        const mayBeShort: boolean = cells.length > 1 && !afterBadRow && (hasShortRows || unendedLine === undefined);
        const isShort = cells.length < header.findLastIndex((name) => name !== "") + 1;
        afterBadRow = isShort ? !mayBeShort : !cells.slice(keys.length).every(isBlank);
        hasShortRows ||= isShort && mayBeShort;
        const named = byName(cells, keys);
        yield* columns.push(
          afterBadRow ? { line, cause: wrongWidth(cells.length, keys.length), remains: named } : { line, cells: named },
        );
      }
    }
  }
  yield* columns.release();
}

function lineOf({ bytes, line, problem }: Piece): Line {
  const text = textOf(bytes);
  // The quotes of a line that is not UTF-8 still tell where its row ends.
  if (text === null) return { text: new TextDecoder().decode(bytes), line, fault: NOT_UTF8 };
  return { text, line, fault: problem?.cause };
}

/** An empty name becomes `column_3`, and a repeated one `text_2`. */
function keysOf(header: string[]): string[] {
  const taken = new Set(header);
  const counts = new Map<string, number>();
  return header.map((name, at) => {
    const base = name || `column_${at + 1}`;
    let count = (counts.get(base) ?? 0) + 1;
    let key = count === 1 ? base : `${base}_${count}`;
    while ((count > 1 || name === "") && taken.has(key)) key = `${base}_${++count}`;
    counts.set(base, count);
    taken.add(key);
    return key;
  });
}

function byName(cells: string[], keys: string[]): Record<string, string> {
  return Object.fromEntries(keys.map((key, at) => [key, cells[at] ?? ""]));
}

function wrongWidth(fields: number, columns: number): string {
  const advice =
    fields > columns
      ? "put quotes round a field that holds the separator"
      : "it is cut off, or a field with a line break lacks its quotes";
  return `the row has ${fields} ${fields === 1 ? "field" : "fields"} and the header has ${columns}: ${advice}`;
}
