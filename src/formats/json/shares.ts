import { LIMITS, sizeText } from "../containers/limits.ts";
import { type Envelope, findList } from "./find-list.ts";
import { newlinesIn, parsePiece } from "./pieces.ts";
import {
  concat,
  type Holder,
  NO_BYTES,
  type Piece,
  stepsOf,
  TOO_LARGE,
  type WholeHolder,
  wholeHolder,
} from "./split.ts";
import { valueSplitter } from "./split-values.ts";

const SHARES_OF_WHOLE = 32;
/** Lists inside lists that are shared out. OpenTelemetry's spans lie in the third. */
const MAX_DEPTH = 3;
const encoder = new TextEncoder();

/**
 * Holds a value whole, unless it is an object too large for that whose bulk is a list of records. That becomes several
 * valid values, each with the text before the list and a share of its elements.
 */
export function sharingHolder(depth = 0, whole = wholeHolder()): Holder {
  let shares: Holder | null = null;
  return {
    add(bytes, line, out) {
      if (shares) return shares.add(bytes, line, out);
      const room = LIMITS.wholeBytes - whole.size();
      if (room < 0 || bytes.length <= room || depth >= MAX_DEPTH) return whole.add(bytes, line, out);
      whole.add(bytes.subarray(0, room), line, out);
      const envelope = findList(whole.peek());
      if (!envelope) return whole.add(bytes.subarray(room), line, out);
      shares = listShares(envelope, line, sharingHolder(depth + 1));
      for (const step of stepsOf(whole.peek().subarray(envelope.start))) shares.add(step, line, out);
      shares.add(bytes.subarray(room), line, out);
      whole.close(line, []);
    },
    close(line, out, array) {
      (shares ?? whole).close(line, out, array);
      shares = null;
    },
  };
}

/** Takes an object's bytes from its list's opening bracket on. An element may itself be too large to hold. */
function listShares({ before, after }: Envelope, firstLine: number, elementHolder: Holder): Holder {
  const opening = encoder.encode(before);
  const closing = encoder.encode(after);
  const linesBefore = newlinesIn(before);
  const shareBytes = Math.max(opening.length, LIMITS.wholeBytes / SHARES_OF_WHOLE);
  const tail = wholeHolder();
  let tailLine = firstLine;
  const splitter = valueSplitter(elementHolder, {
    line: firstLine + linesBefore,
    after(bytes, line) {
      tailLine = line;
      tail.add(bytes, line, []);
    },
  });
  let parts: Uint8Array[] = [];
  let size = 0;
  let startLine = 0;
  let endLine = 0;
  // A share keeps the line breaks between its elements, and so a line counted within it is a line of the file.
  const append = (separator: string, bytes: Uint8Array, line: number): void => {
    parts.push(encoder.encode(separator + "\n".repeat(Math.max(0, line - endLine))), bytes);
    size += bytes.length;
  };
  const flush = (out: Piece[], end: Uint8Array = closing): void => {
    if (parts.length > 0) out.push({ bytes: concat([opening, ...parts, end]), line: startLine - linesBefore });
    parts = [];
    size = 0;
  };
  const take = (elements: Piece[], out: Piece[]): void => {
    for (const element of elements) {
      const item = parsePiece(element);
      if (!item) continue;
      if ("cause" in item) {
        const { line, ...problem } = item;
        flush(out);
        out.push({ bytes: NO_BYTES, line, problem });
        continue;
      }
      if (size + element.bytes.length > shareBytes || element.line - endLine > shareBytes) flush(out);
      if (parts.length === 0) startLine = endLine = element.line;
      append(parts.length > 0 ? "," : "", element.bytes, element.line);
      endLine = element.line + newlinesIn(item.text);
    }
  };
  return {
    add: (bytes, _, out) => take(splitter.push(bytes), out),
    close(_, out) {
      take(splitter.end(), out);
      const { end, line, problem } = ending(before, tail, tailLine, splitter.cutOffAt());
      if (end && parts.length === 0) {
        startLine = tailLine;
        parts.push(NO_BYTES);
      }
      flush(out, end);
      if (problem) out.push({ bytes: NO_BYTES, line, problem });
    },
  };
}

/** What follows the list goes with its last share, if it is valid. The earlier shares had to do without it. */
function ending(
  before: string,
  tail: WholeHolder,
  line: number,
  cutOffAt: number | null,
): { end?: Uint8Array } & Omit<Piece, "bytes"> {
  if (cutOffAt !== null) return { line: cutOffAt, problem: { cause: "the file is cut off before its end" } };
  // The list stopped inside an element, which has been reported.
  if (tail.size() === 0) return { line };
  const end = tail.peek();
  if (end.length < tail.size()) return { line, problem: { cause: `after the list of records, ${TOO_LARGE}` } };
  const item = parsePiece({ bytes: concat([encoder.encode(before), end]), line: line - newlinesIn(before) });
  if (item && "cause" in item) return { line: item.line, problem: { cause: item.cause } };
  const field = /"[^"]{0,60}"?/.exec(item?.text.slice(before.length) ?? "")?.[0];
  if (!field) return { line };
  const cause = `in JSON of over ${sizeText(LIMITS.wholeBytes)}, the fields after the list of records (from ${field} on) are read with its last records only`;
  return { end, line, problem: { cause, warning: true } };
}
