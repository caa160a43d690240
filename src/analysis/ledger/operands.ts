import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { answerStep } from "../reading.ts";
import { REPLY } from "../response/reply-cues.ts";
import { matchesOf } from "../text/matches.ts";
import { NumberSet } from "../text/number-set.ts";
import { hasValue, NUMERAL, parseNumeral, tidy } from "../text/numbers.ts";
import type { Guess } from "./model.ts";
import type { Sources } from "./sources.ts";

/** Whether one step of arithmetic, or a change by a percentage, makes a value from two known ones. */
export function follows(value: number, known: NumberSet): boolean {
  for (const a of known.values) {
    if (
      known.has(tidy(value - a)) ||
      known.has(tidy(value + a)) ||
      known.has(tidy(value / a)) ||
      known.has(tidy(value * a)) ||
      known.has(tidy(Math.abs((100 * value) / a - 100)))
    )
      return true;
  }
  return false;
}

const CONSTANTS = new Set([
  0, 0.5, 1, 2, 7, 12, 24, 52, 60, 100, 365, 1000, 3600, 3.14, 9.8, 9.81, 32, 1.8, 360, 180, 2.54, 2.2,
]);
const AMOUNT = new RegExp(`[$€£]?(${NUMERAL})( ?%)?`, "g");
const OPERATOR_BEFORE = /(?:[+×*÷/x−-]|\\times|\\cdot) \(?\\?$/;
const OPERATOR_AFTER = /^(?: \p{L}+)? (?:[+×*÷/x−-]|\\times|\\cdot) /u;

/** Inputs of a calculation that were neither given, nor worked out, nor common knowledge. */
export function inCalculation(here: PlacedTurn, sources: Sources, worked: NumberSet): Guess[] {
  const given = sources.numbersBy(here.index);
  const seen = new NumberSet(30);
  const guesses: Guess[] = [];
  for (const { text, numbers, cues } of here.reply.sentences.slice(0, 60)) {
    if (numbers.length === 0) continue;
    const unknown = numbers.filter(
      (n) =>
        !seen.has(n) &&
        !worked.has(n) &&
        (!CONSTANTS.has(n) || (n < 50 && text.includes(`${n}%`))) &&
        !hasValue(given, n),
    );
    if (unknown.length > 0 && text.length < 400 && !(cues & REPLY.illustrates)) {
      for (const { 0: value, 1: numeral = "", 2: percent, index } of matchesOf(AMOUNT, text)) {
        const number = parseNumeral(numeral);
        const [before, after] = [text.slice(0, index), text.slice(index + value.length)];
        if (
          unknown.includes(number) &&
          !/step $/i.test(before) &&
          !(percent && given.has(100 - number)) &&
          !/[=≈]/.test(before.slice(before.lastIndexOf(", ") + 1))
        ) {
          const assumed =
            cues & REPLY.assumes && !numbers.slice(0, numbers.indexOf(number)).some((n) => unknown.includes(n));
          const isInput = percent
            ? /\d/.test(after)
            : after.includes("=") && (OPERATOR_BEFORE.test(before) || OPERATOR_AFTER.test(after));
          const isConstant = /\.\d{3}/.test(numeral);
          if (
            (assumed || isInput || isUsedLater(number, before, after)) &&
            !isConstant &&
            (percent || assumed || !follows(number, seen))
          ) {
            guesses.push({ kind: "operand", value, number, context: text, step: answerStep(here) });
          }
        }
        if (seen.size < 60) seen.add(number);
      }
    }
    for (const number of numbers) if (seen.size < 60) seen.add(number);
  }
  return guesses;
}

/** "With 25 pupils, the total is 25 × 12": named first, calculated with afterwards. */
function isUsedLater(number: number, before: string, after: string): boolean {
  return (
    /^(?:with|at|con|a)\b/i.test(before) &&
    after.includes("=") &&
    after.slice(0, after.indexOf("=")).includes(String(number))
  );
}
