import { greatest } from "d3-array";
import { patternOf } from "../../query/grammar/text.ts";

/** A phrase, made ready to be looked for in JSON source. */
export interface Needle {
  /** Finds the phrase in text that has been read. */
  inText: RegExp;
  /** Finds a part of it that the source must hold, however that is escaped. It finds more than the true hits. */
  inSource: RegExp;
}

/** Readers join texts with line breaks and write objects out afresh, so the source need not hold these as shown. */
const REWRITTEN = /\s*[\p{Cc}"{}[\]:,\\][\s]*/u;
/** JSON writers have no cause to escape these. A source that does so is always read in full. */
const NEVER_ESCAPED = /[a-z\d ]/i;
export const ODD_ESCAPE = /\\u00(?:20|3\d|[46][1-9a-f]|[57][\da])/i;
/** Enough to be rare, and it keeps the pattern small. */
const MAX_PART = 40;

export function needleOf(phrase: string): Needle {
  const part = (greatest(phrase.split(REWRITTEN), ({ length }) => length) ?? "").trim().slice(0, MAX_PART);
  // An escape at either end would only slow the scan of a part that is long enough without it.
  const plain = greatest(part.match(/[a-z\d ]{4,}/gi) ?? [], ({ length }) => length);
  const chosen = plain && plain.length >= part.length - 2 ? plain : part;
  return { inText: patternOf(phrase), inSource: new RegExp(chosen.split("").map(spellings).join(""), "gi") };
}

/** Of one UTF-16 unit. JSON nested in a string doubles its backslashes, and Python literals have escapes of their own. */
function spellings(unit: string): string {
  if (NEVER_ESCAPED.test(unit)) return unit;
  const codes = casesOf(unit).map((one) => one.charCodeAt(0).toString(16).padStart(4, "0"));
  const escapes = codes.map((code) => (code.startsWith("00") ? `(?:u00|x)${code.slice(2)}` : `u${code}`));
  const own = `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `(?:${own}|\\\\{1,16}(?:${[own, ...escapes].join("|")}))`;
}

let casedUnits: string | undefined;

/** Asks the pattern itself, since letters such as σ have more than two forms. */
function casesOf(unit: string): string[] {
  if (unit.charCodeAt(0) < 0x80 || unit.toLowerCase() === unit.toUpperCase()) return [unit];
  casedUnits ??= Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).join("");
  return casedUnits.match(new RegExp(unit, "gi")) ?? [unit];
}
