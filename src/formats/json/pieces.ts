import { checkBrackets, TooComplex } from "./nesting.ts";
import { parseJson } from "./parse.ts";
import type { Piece } from "./split.ts";

export interface JsonValue {
  value: unknown;
  text: string;
  line: number;
  array?: number;
  /** A row of a CSV file, in which every value is text. */
  table?: true;
}

export interface BadValue {
  line: number;
  cause: string;
  /** No record was left out: the cause is a caveat on those that were read. */
  warning?: true;
  /** The fields that can still be made out, which may tell whose row it was. */
  remains?: Record<string, string>;
}

export const NOT_JSON = "not JSON";
export const NOT_UTF8 = "not UTF-8 text (save it as UTF-8)";
const decoder = new TextDecoder("utf-8", { fatal: true });

/** Null for bytes that are not UTF-8. */
export function textOf(bytes: Uint8Array): string | null {
  try {
    return decoder.decode(bytes);
  } catch {
    return null;
  }
}

/** Null for a blank piece. */
export function parsePiece({ bytes, line, array, problem }: Piece): JsonValue | BadValue | null {
  if (problem) return { line, ...problem };
  const text = textOf(bytes);
  if (text === null) return { line, cause: NOT_UTF8, ...remainsOf(bytes) };
  if (text.trim() === "") return null;
  try {
    checkBrackets(bytes);
    return { value: parseJson(text), text, line, array };
  } catch (error) {
    return error instanceof TooComplex
      ? { line, cause: error.message }
      : { ...syntaxProblem(error, text, line), ...remainsOf(bytes) };
  }
}

/** The short fields at the start of a broken object. */
function remainsOf(bytes: Uint8Array): Pick<BadValue, "remains"> {
  const start = new TextDecoder().decode(bytes.subarray(0, 2000));
  const pairs = [...start.matchAll(/"([\w ]+)": ?"?([^",{}]*)[",}]/g)].map(([, name, value]) => [name, value]);
  return /^\s*\{/.test(start) ? { remains: Object.fromEntries(pairs) } : {};
}

/** Engines word their syntax errors differently, so only the position is taken from them. */
function syntaxProblem(error: unknown, text: string, line: number): BadValue {
  if (!/^\s*[[{]/.test(text)) return { line, cause: NOT_JSON };
  const end = text.trimEnd().length;
  const at = errorPosition(error instanceof Error ? error.message : "", text);
  if (at === null) return { line, cause: "not valid JSON" };
  const before = text.slice(0, Math.min(at, end));
  const column = before.length - before.lastIndexOf("\n");
  return {
    line: line + newlinesIn(before),
    cause:
      at >= end
        ? "not valid JSON: the record is cut off"
        : `not valid JSON: unexpected ${JSON.stringify(text[at])} at column ${column}`,
  };
}

function errorPosition(message: string, text: string): number | null {
  const stated = /at position (\d+)/.exec(message)?.[1];
  if (stated) return Number(stated);
  if (/end of (JSON )?(input|data)/.test(message)) return text.length;
  // For an unexpected token, V8 quotes the ten characters before it instead.
  const [, token = "", cut, context] = /^Unexpected token '(.+?)', (\.\.\.)?"(.*)"/s.exec(message) ?? [];
  return context === undefined ? null : cut ? text.indexOf(context) + 10 : text.indexOf(token);
}

export function newlinesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
