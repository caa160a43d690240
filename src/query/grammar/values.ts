import { fieldNamed, MISSING } from "../fields.ts";
import { asNumber, QUANTITIES, quantityNamed } from "../quantities.ts";
import { BEFORE, readTime, SINCE } from "../start-times.ts";
import { topicId } from "../topics.ts";
import { loosely, nearest } from "./nearest.ts";
import { datasetWord, printName, printValue } from "./print.ts";
import { COUNTED_TESTS, type Vocabulary } from "./vocabulary.ts";

/** The value as the filter holds it, or why there is none and what may have been meant. */
type Reading = { value: string } | { fault: string; meant?: string; isAbsent?: boolean };

const MAX_LISTED = 6;
const FRACTIONS = ["score", "risk"];

export function readLimit(name: string, sign: string, typed: string, { rows }: Vocabulary): Reading {
  const quantity = quantityNamed(name);
  const written = printName(name);
  if (!quantity || !(QUANTITIES.has(name) || rows.length === 0 || rows.some((row) => quantity.of(row) !== null))) {
    return { fault: `${written} is not a number, so it cannot be compared. Write ${written}: and a value.` };
  }
  const isFraction = FRACTIONS.includes(name);
  const percentage = isFraction && typed.endsWith("%") ? asNumber(typed.slice(0, -1)) : null;
  const number = percentage === null ? asNumber(typed) : percentage / 100;
  if (number === null)
    return { fault: `${written}${sign} needs a number, as in ${written}${sign}${isFraction ? 0.5 : 3}.` };
  if (isFraction && number > 1)
    return { fault: `${written} runs from 0 to 1.`, meant: String(Math.min(1, number / 100)) };
  return { value: percentage === null ? typed : String(number) };
}

export function readValue(name: string, typed: string, vocabulary: Vocabulary): Reading {
  const values = vocabulary.valuesOf(name);
  if (QUANTITIES.has(name) && (typed === MISSING || asNumber(typed) !== null)) return { value: typed };
  if ((name === SINCE || name === BEFORE) && Number.isNaN(readTime(typed))) {
    return {
      fault: `${name}: needs a date, a time or an age, as in ${name}:2025-03-14, 2025-03-14T09:30, 12h, 7d or 2w.`,
    };
  }
  if (!values) {
    if (QUANTITIES.has(name)) return readLimit(name, ":", typed, vocabulary);
    const lacksNumber = COUNTED_TESTS.includes(name) && asNumber(typed) === null;
    return lacksNumber ? { fault: `${name}: needs a number, as in ${name}:3.` } : { value: typed };
  }
  if (values.includes(typed)) return { value: typed };
  const words = name === "dataset" ? values.map((id) => datasetWord(id, vocabulary.datasets)) : values;
  const likenesses = [
    (word: string) => word === typed,
    (word: string) => word.toLowerCase().replace("–", "-") === typed.toLowerCase(),
    // Without its marks, one number would pass for another.
    (word: string) =>
      /\d/.test(typed) ? asNumber(word) === (asNumber(typed) ?? Number.NaN) : loosely(word) === loosely(typed),
    // A topic also goes by its id, or by a word of its title that no other has.
    (word: string) => name === "topic" && [topicId(word), ...word.split(", ")].includes(typed.toLowerCase()),
  ];
  for (const isLike of likenesses) {
    const [value, rival] = values.filter((_, at) => isLike(words[at] ?? ""));
    if (value !== undefined && rival === undefined) return { value };
  }
  const listed =
    words.length > 0 && words.length <= MAX_LISTED ? ` Its values: ${words.map(printValue).join(", ")}.` : "";
  return {
    fault: `No conversation has ${printName(name)}:${printValue(typed)}.${listed}`,
    // These take their values from the conversations. The others have a fixed list, so the value is a mistake.
    isAbsent: fieldNamed(name) !== undefined || ["tag", "tool", "pairedWith"].includes(name),
    meant: nearest(typed, words) ?? words.find((word) => typed !== "" && loosely(word).includes(loosely(typed))),
  };
}
