import { LIMITS, MB, sizeText } from "../containers/limits.ts";

/** The bytes of one JSON value, not yet decoded or parsed. */
export interface Piece {
  bytes: Uint8Array;
  line: number;
  /** Numbers the top-level array that holds the value, where one does. */
  array?: number;
  /** Stands in for the bytes: why there are none. */
  problem?: { cause: string; warning?: true };
}

export interface Splitter {
  push(chunk: Uint8Array): Piece[];
  end(): Piece[];
  /** After `end`: the line at which the file stopped short between two values, else null. */
  cutOffAt(): number | null;
}

/** Keeps the bytes of one value after another as they arrive, and puts what they come to in `out`. */
export interface Holder {
  add(bytes: Uint8Array, line: number, out: Piece[]): void;
  close(line: number, out: Piece[], array?: number): void;
}

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
export const NO_BYTES = new Uint8Array(0);
export const TOO_LARGE = `the record is larger than ${sizeText(LIMITS.recordBytes)}, which is the limit`;

export function concat(parts: Uint8Array[]): Uint8Array {
  if (parts.length === 1 && parts[0]) return parts[0];
  const whole = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function* stepsOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += MB) yield bytes.subarray(at, at + MB);
}

export interface WholeHolder extends Holder {
  /** Infinity once the value is refused. */
  size(): number;
  peek(): Uint8Array;
  /** Lets go of a value that is known to pass the limit later. */
  refuse(): void;
  /** Copies what it holds, for when the bytes that it was given are about to be overwritten. */
  copy(): void;
}

/** Lets go of a value as soon as it passes the limit. */
export function wholeHolder(): WholeHolder {
  let parts: Uint8Array[] = [];
  let size = 0;
  return {
    add(bytes) {
      size += bytes.length;
      if (size <= LIMITS.recordBytes) parts.push(bytes);
      else parts = [];
    },
    close(line, out, array) {
      if (size <= LIMITS.recordBytes) out.push({ bytes: concat(parts), line, array });
      else out.push({ bytes: NO_BYTES, line, problem: { cause: TOO_LARGE } });
      parts = [];
      size = 0;
    },
    size: () => size,
    copy() {
      parts = parts.map((part) => new Uint8Array(part));
    },
    refuse() {
      [parts, size] = [[], Infinity];
    },
    peek() {
      parts = [concat(parts)];
      return concat(parts);
    },
  };
}

interface LineOptions {
  holder?: Holder;
  newline?: number;
  /** Most blank lines then give no piece, so that millions of them cost no time. */
  skipBlank?: boolean;
}

/** JSONL: a piece for each line. Only a line feed ends a line, unless another byte is named. */
export function lineSplitter({ holder = wholeHolder(), newline = NEWLINE, skipBlank }: LineOptions = {}): Splitter {
  let line = 1;
  let inLine = false;
  const afterBlankLines = (chunk: Uint8Array, from: number): number => {
    let start = from;
    for (let at = from; chunk[at] === NEWLINE || chunk[at] === RETURN || chunk[at] === SPACE; at++) {
      if (chunk[at] !== NEWLINE) continue;
      start = at + 1;
      line++;
    }
    return start;
  };
  return {
    push(chunk) {
      const pieces: Piece[] = [];
      for (let from = 0; ; ) {
        if (skipBlank && !inLine) from = afterBlankLines(chunk, from);
        if (from >= chunk.length) return pieces;
        const end = chunk.indexOf(newline, from);
        inLine = end < 0;
        holder.add(chunk.subarray(from, inLine ? chunk.length : end), line, pieces);
        if (inLine) return pieces;
        holder.close(line++, pieces);
        from = end + 1;
      }
    },
    end() {
      const pieces: Piece[] = [];
      if (inLine) holder.close(line, pieces);
      return pieces;
    },
    cutOffAt: () => null,
  };
}
