import { LIMITS } from "../containers/limits.ts";
import { isTooLarge } from "./look-ahead.ts";
import type { BadValue, JsonValue } from "./pieces.ts";
import { parsePiece } from "./pieces.ts";
import { sharingHolder } from "./shares.ts";
import { concat, type Holder, lineSplitter, type Piece, type Splitter, stepsOf, wholeHolder } from "./split.ts";
import { valueSplitter } from "./split-values.ts";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export { NOT_JSON } from "./pieces.ts";

/** The start of a file, from which its layout is told. */
export const HEAD_BYTES = 1 << 18;
const BOM = [0xef, 0xbb, 0xbf];

/** A value is measured before more than this share of `wholeBytes` is held. */
const HELD_UNMEASURED = 1 / 32;

/** A file's bytes from a position on, or none unless more than `least` are left. Each chunk may overwrite the last. */
export type ReadFrom = (position: number, least?: number) => Chunks;

/**
 * The values of a JSON or JSONL file, streamed. One that cannot be read is reported in its place. With `readFrom`, a value
 * past the limit need not be held to find that out.
 */
export async function* jsonValues(chunks: Chunks, readFrom?: ReadFrom): AsyncGenerator<JsonValue | BadValue> {
  const whole = wholeHolder();
  const head: Uint8Array[] = [];
  let split = splitLines;
  let splitter: Splitter | null = null;
  function* start(): Generator<JsonValue | BadValue, Splitter> {
    const all = concat(head);
    const bytes = BOM.every((byte, at) => all[at] === byte) ? all.subarray(BOM.length) : all;
    const isPage = new TextDecoder().decode(bytes.subarray(0, PAGE_START.length)) === PAGE_START;
    if (!isPage && isOneDocument(bytes.subarray(0, HEAD_BYTES - BOM.length))) split = valueSplitter;
    const own = isPage ? pageSplitter() : split(sharingHolder(0, whole));
    yield* parsePieces(own.push(bytes));
    return own;
  }
  let size = 0;
  let measured = -1;
  const isRefused = (): boolean => whole.size() === Infinity;
  /** A refused value is passed over in the lent buffer, since fresh ones would pile up faster than they are collected. */
  async function* source(): AsyncGenerator<Uint8Array> {
    for await (const chunk of inSteps(chunks)) {
      yield chunk;
      if (isRefused()) break;
    }
    for await (const lent of readFrom && isRefused() ? readFrom(size) : []) {
      const wasRefused = isRefused();
      yield wasRefused ? lent : new Uint8Array(lent);
      if (wasRefused) whole.copy();
    }
  }
  for await (const chunk of source()) {
    size += chunk.length;
    if (splitter) yield* parsePieces(splitter.push(chunk));
    else if (head.push(chunk) && size >= HEAD_BYTES) splitter = yield* start();
    const begins = size - whole.size();
    if (!readFrom || begins <= measured || whole.size() < HELD_UNMEASURED * LIMITS.wholeBytes) continue;
    measured = begins;
    // A file that is still growing can only be streamed. Any other fault is met again there.
    if (await isTooLarge(whole.peek(), readFrom(begins, LIMITS.recordBytes), split).catch(() => false)) whole.refuse();
  }
  splitter ??= yield* start();
  yield* parsePieces(splitter.end());
  const line = splitter.cutOffAt();
  if (line !== null) yield { line, cause: "the file is cut off before its end" };
}

/** A chunk may be a whole file, and a splitter gives all the pieces of a chunk at once. */
export async function* inSteps(chunks: Chunks): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) yield* stepsOf(chunk);
}

const splitLines = (holder: Holder): Splitter => lineSplitter({ holder, skipBlank: true });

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
