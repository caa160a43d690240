import { LIMITS, MB } from "../containers/limits.ts";

/** Valid JSON that is beyond a limit. Its message is the cause that the user sees. */
export class TooComplex extends Error {}

const TOO_DEEP = `the record is nested more than ${LIMITS.nesting} levels deep, which is the limit`;
const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode('"\\[]{}');

/** Walks the parsed value, which is far quicker than its text. Returns the size of the largest number on the way. */
export function checkNesting(value: unknown, depth = 1): number {
  if (typeof value !== "object" || value === null) return typeof value === "number" ? Math.abs(value) : 0;
  if (depth > LIMITS.nesting) throw new TooComplex(TOO_DEEP);
  let largest = 0;
  if (Array.isArray(value)) for (const inner of value) largest = Math.max(largest, checkNesting(inner, depth + 1));
  else for (const key in value) largest = Math.max(largest, checkNesting(value[key as keyof object], depth + 1));
  return largest;
}

/** For a record so large that parsing it to find out could exhaust memory. */
export function checkBrackets(bytes: Uint8Array): void {
  if (bytes.length < 4 * MB) return;
  let count = 0;
  bracketScanner((bracket, _, depth) => {
    if (depth >= LIMITS.nesting) throw new TooComplex(TOO_DEEP);
    if (bracket !== "close" && ++count > LIMITS.recordBrackets) {
      throw new TooComplex(`the record holds more than ${LIMITS.recordBrackets} lists and objects, which is the limit`);
    }
  })(bytes);
}

/** Takes a value's bytes in any parts. `depth` counts the lists and objects round the one that a bracket opens or closes. */
export function bracketScanner(
  visit: (bracket: "[" | "{" | "close", at: number, depth: number) => void,
): (bytes: Uint8Array) => void {
  let depth = 0;
  let offset = 0;
  let inString = false;
  /** 1 where the last part ended in a backslash. */
  let skipped = 0;
  return (bytes) => {
    let at = skipped;
    for (; at < bytes.length; at++) {
      if (inString) {
        for (; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
        if (at >= bytes.length) break;
      }
      const byte = bytes[at];
      if (byte === QUOTE) inString = !inString;
      else if (byte === OPEN_ARRAY) visit("[", offset + at, depth++);
      else if (byte === OPEN_OBJECT) visit("{", offset + at, depth++);
      else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) visit("close", offset + at, --depth);
    }
    skipped = at - bytes.length;
    offset += bytes.length;
  };
}
