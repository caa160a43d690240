import { LIMITS } from "../containers/limits.ts";
import type { Holder, Piece, Splitter } from "./split.ts";

const code = (character: string): number => character.charCodeAt(0);
const NEWLINE = code("\n");
const SPACE = code(" ");
const QUOTE = code('"');
const BACKSLASH = code("\\");
const COMMA = code(",");
const COLON = code(":");
const OPEN_ARRAY = code("[");
const CLOSE_ARRAY = code("]");
const OPEN_OBJECT = code("{");
const CLOSE_OBJECT = code("}");

/** The first byte that matters inside a string, else the chunk's last. Most of a transcript is passed over here. */
function plainTextEnd(chunk: Uint8Array, from: number): number {
  const last = chunk.length - 1;
  let at = from;
  while (at < last) {
    const byte = chunk[at];
    if (byte === QUOTE || byte === NEWLINE) break;
    if (byte === BACKSLASH && (at + 1 === last || chunk[++at] === NEWLINE)) break;
    at++;
  }
  return at;
}

/** For a list that lies inside a value. */
interface InnerList {
  line: number;
  /** Takes all the bytes from the list's closing bracket on. */
  after(bytes: Uint8Array, line: number): void;
}

/**
 * JSON in any layout: a piece for each top-level value, or for each element of a top-level array. It only matches
 * brackets and quotes, so a value that will not parse still leaves its neighbours readable.
 */
export function valueSplitter(holder: Holder, inner?: InnerList): Splitter {
  let line = inner?.line ?? 1;
  let startLine: number | null = null;
  let column = 0;
  let startColumn = 0;
  /** The brackets that are open inside the current value. */
  const open: number[] = [];
  /** Those beyond the limit on nesting are only counted. */
  let tooDeep = 0;
  let previous = 0;
  let arrays = 0;
  let inArray = false;
  let inString = false;
  let escaped = false;
  let cutOff: number | null = null;
  const take = (pieces: Piece[]): Piece[] => {
    holder.close(startLine ?? line, pieces, inArray ? arrays : undefined);
    startLine = null;
    return pieces;
  };
  return {
    push(chunk) {
      const pieces: Piece[] = [];
      if (inner && arrays > 0 && !inArray) {
        inner.after(chunk, line);
        return pieces;
      }
      let from = 0;
      const close = (to: number): void => {
        holder.add(chunk.subarray(from, to), startLine ?? line, pieces);
        take(pieces);
      };
      for (let at = 0; at < chunk.length; at++) {
        if (inString && !escaped) {
          const stop = plainTextEnd(chunk, at);
          column += stop - at;
          at = stop;
        }
        const byte = chunk[at] ?? 0;
        column = byte === NEWLINE ? 0 : column + 1;
        if (byte === NEWLINE) line++;
        if (inString) {
          // No string holds a raw line feed, so a lost quote does its harm on one line only.
          inString = byte !== NEWLINE && (escaped || byte !== QUOTE);
          escaped = inString && !escaped && byte === BACKSLASH;
          continue;
        }
        // An object cannot start here, and it lines up with the record's own start: that record lost its end.
        if (byte === OPEN_OBJECT && column === startColumn && open.at(-1) === OPEN_OBJECT && previous !== COLON) {
          open.length = tooDeep = 0;
          close(at);
        }
        if (byte > SPACE) previous = byte;
        if (open.length === 0) {
          const endsArray = inArray && byte === CLOSE_ARRAY;
          if (endsArray || byte === COMMA || byte <= SPACE) {
            if (startLine !== null && (endsArray || byte === COMMA || byte === NEWLINE)) close(at);
            inArray &&= !endsArray;
            if (!inner || !endsArray) continue;
            inner.after(chunk.subarray(at), line);
            return pieces;
          }
          if (startLine === null && !inArray && byte === OPEN_ARRAY) {
            inArray = true;
            arrays++;
            continue;
          }
          if (startLine === null) {
            startLine = line;
            startColumn = column;
            from = at;
          }
        }
        if (byte === QUOTE) inString = true;
        else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
          if (open.length > LIMITS.nesting) tooDeep++;
          else open.push(byte);
        } else if (tooDeep > 0 && (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY)) tooDeep--;
        else if (byte === CLOSE_ARRAY && open.at(-1) === OPEN_ARRAY) {
          open.pop();
          if (open.length === 0) close(at + 1);
        } else if (byte === CLOSE_OBJECT && open.length > 0) {
          // It also closes any array inside the object that lost its own bracket.
          open.length = Math.max(0, open.lastIndexOf(OPEN_OBJECT));
          if (open.length === 0) close(at + 1);
        }
      }
      if (startLine !== null) holder.add(chunk.subarray(from), startLine, pieces);
      return pieces;
    },
    end() {
      if (startLine !== null) return take([]);
      if (inArray) cutOff = line;
      return [];
    },
    cutOffAt: () => cutOff,
  };
}
