import type { BadValue, JsonValue } from "./pieces.ts";
import { parsePiece } from "./pieces.ts";
import { sharingHolder } from "./shares.ts";
import { concat, lineSplitter, type Piece, type Splitter, stepsOf } from "./split.ts";
import { valueSplitter } from "./split-values.ts";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export { NOT_JSON } from "./pieces.ts";

/** The start of a file, from which its layout is told. */
export const HEAD_BYTES = 1 << 18;
const BOM = [0xef, 0xbb, 0xbf];

/** The values of a JSON or JSONL file, streamed. One that cannot be read is reported in its place. */
export async function* jsonValues(chunks: Chunks): AsyncGenerator<JsonValue | BadValue> {
  let splitter: Splitter | null = null;
  const head: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of inSteps(chunks)) {
    if (splitter) {
      yield* parsePieces(splitter.push(chunk));
      continue;
    }
    head.push(chunk);
    size += chunk.length;
    if (size >= HEAD_BYTES) splitter = yield* start(concat(head));
  }
  splitter ??= yield* start(concat(head));
  yield* parsePieces(splitter.end());
  const line = splitter.cutOffAt();
  if (line !== null) yield { line, cause: "the file is cut off before its end" };
}

/** A chunk may be a whole file, and a splitter gives all the pieces of a chunk at once. */
export async function* inSteps(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield* stepsOf(chunk);
}

function* start(head: Uint8Array): Generator<JsonValue | BadValue, Splitter> {
  const bytes = BOM.every((byte, at) => head[at] === byte) ? head.subarray(BOM.length) : head;
  const isPage = new TextDecoder().decode(bytes.subarray(0, PAGE_START.length)) === PAGE_START;
  const splitter = isPage
    ? pageSplitter()
    : isOneDocument(bytes.subarray(0, HEAD_BYTES - BOM.length))
      ? valueSplitter(sharingHolder())
      : lineSplitter({ holder: sharingHolder(), skipBlank: true });
  yield* parsePieces(splitter.push(bytes));
  return splitter;
}

const PAGE_START = "<!doctype html><!-- turnscope conversations";
const ANNOTATED_START = [...new TextEncoder().encode('{"turnscope"')];

/** Turnscope's own HTML file holds its conversations as annotated lines, among the lines of the page. */
function pageSplitter(): Splitter {
  const lines = lineSplitter();
  let last: Piece | undefined;
  const data = (pieces: Piece[]): Piece[] => {
    last = pieces.findLast(({ bytes }) => bytes.length > 1) ?? last;
    return pieces.filter(({ bytes }) => ANNOTATED_START.every((byte, at) => bytes[at] === byte));
  };
  return {
    push: (chunk) => data(lines.push(chunk)),
    end: () => data(lines.end()),
    cutOffAt: () => (new TextDecoder().decode(last?.bytes).includes("</html>") ? null : (last?.line ?? 1)),
  };
}

/** Tells JSON from JSONL by the first lines together, since the very first line of a JSONL file may be the broken one. */
export function isOneDocument(head: Uint8Array): boolean {
  const opening = new TextDecoder()
    .decode(head)
    .split("\n")
    .map((line) => line.trimEnd())
    .filter((line) => line !== "")
    .slice(0, 20);
  // A title, a comment or a code fence may stand above the data.
  const lines = opening.slice(
    Math.max(
      0,
      opening.findIndex((line) => /^\s*[[{]/.test(line)),
    ),
  );
  const first = lines[0]?.trimStart() ?? "";
  // One object that fills the whole head may be the first line of many.
  if (lines.length === 1) return first.startsWith("[") || (first.startsWith("{") && head.length < HEAD_BYTES / 2);
  const records = lines.filter((line) => /^(\{\s*"|\[\s*\{)/.test(line)).length;
  const isJsonl = records * 2 >= lines.length && !lines.slice(0, 2).some((line) => /^[[{]$|^\]\}?$/.test(line));
  const wrapsList = /\[$/.test(first) && /^\s*\]/.test(lines.at(-1) ?? "");
  const listed = lines.slice(0, -1).filter((line) => line.endsWith(",")).length * 2 >= lines.length;
  return /^[[{]/.test(first) && (!isJsonl || wrapsList || listed);
}

function* parsePieces(pieces: Piece[]): Generator<JsonValue | BadValue> {
  for (const piece of pieces) {
    const item = parsePiece(piece);
    if (item) yield item;
  }
}
