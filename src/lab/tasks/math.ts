import { sum } from "d3-array";
import { type Mark, wrong } from "./tools.ts";

/** A minus counts only where it cannot be a hyphen or a subtraction. LaTeX writes a thousands comma as `{,}`. */
const NUMBER =
  /(?:(?<![\w)])[-−](?:\\?\$)?)?(?:(?:\d{1,3}(?:(?:,|\{,\}|\\,)\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)/;
const FRACTION = /(?<![\d.,/])-?\d+\/\d+(?![\d/]|[.,]\d)|-?\\d?frac\{\d+\}\{\d+\}/;
const DIGITS = new RegExp(`${FRACTION.source}|${NUMBER.source}`, "g");
const UNITS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const WORDS = new RegExp(
  `\\b(?:(?:${TENS.join("|")})(?:[- ](?:${UNITS.slice(1, 10).join("|")}))?|${UNITS.join("|")})\\b(?![- ](?:hundred|thousand))`,
  "gi",
);

/** Those in digits, or where there are none, those in words up to ninety-nine. */
export function numbersIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(/\d/.test(text) ? DIGITS : WORDS)];
}

export function lastNumber(text: string): number | null {
  const written = numbersIn(text).at(-1)?.[0];
  if (written === undefined) return null;
  if (!/\d/.test(written)) {
    const worth = (word: string): number => (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : UNITS.indexOf(word));
    return sum(written.toLowerCase().split(/[- ]/), worth);
  }
  const parts = written.replace("−", "-").split(/\/|\}\{/);
  const [above = 0, below = 1] = parts.map((part) => Number(part.replace(/[^\d.-]/g, "")));
  return above / below;
}

export function scoreNumber(expected: number, answer: string): Mark {
  const number = lastNumber(answer);
  if (number === null) return wrong("the answer holds no number");
  return { score: Math.abs(number - expected) < 1e-6 ? 1 : 0 };
}
