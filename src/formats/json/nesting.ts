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
  eachBracket(bytes, (bracket, _, depth) => {
    if (depth >= LIMITS.nesting) throw new TooComplex(TOO_DEEP);
    if (bracket !== "close" && ++count > LIMITS.recordBrackets) {
      throw new TooComplex(`the record holds more than ${LIMITS.recordBrackets} lists and objects, which is the limit`);
    }
  });
}

/** `depth` counts the lists and objects round the one that the bracket opens or closes. */
export function eachBracket(
  bytes: Uint8Array,
  visit: (bracket: "[" | "{" | "close", at: number, depth: number) => void,
): void {
  let depth = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_ARRAY) visit("[", at, depth++);
    else if (byte === OPEN_OBJECT) visit("{", at, depth++);
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) visit("close", at, --depth);
  }
}
