import { checkNesting } from "./nesting.ts";

const LONG_INTEGER = /[:,[]\s*-?\d{16,}\s*[,}\]]/;

/**
 * JSON as Python writes it. A bare NaN or Infinity becomes null, and an integer beyond 2^53 becomes a string, so that
 * an id keeps its digits. A value beyond the limit on nesting throws a TooComplex.
 */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    value = JSON.parse(standardised(text));
  }
  const mayBeRounded = checkNesting(value) > Number.MAX_SAFE_INTEGER && LONG_INTEGER.test(text);
  return mayBeRounded ? JSON.parse(standardised(text)) : value;
}

/** Strings are stepped over by hand, since a pattern for one overflows the stack on millions of escapes. */
function standardised(text: string): string {
  const tokens = /"|NaN|-?Infinity|-?\d[\d.eE+-]*/g;
  let result = "";
  let copied = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') {
      tokens.lastIndex = stringEnd(text, tokens.lastIndex);
    } else if (standardToken(token) !== token) {
      result += text.slice(copied, match.index) + standardToken(token);
      copied = tokens.lastIndex;
    }
  }
  return result + text.slice(copied);
}

/** Just past the first quote that has an even number of backslashes before it. */
export function stringEnd(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

function standardToken(token: string): string {
  if (/^(NaN|-?Infinity)$/.test(token)) return "null";
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** For text that may or may not be JSON, such as a tool call written into a reply. */
export function tryParseJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}
