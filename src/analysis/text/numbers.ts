import { wordsOf } from "./words.ts";

const counted = (list: string, first: number, step: number): [string, number][] =>
  wordsOf(list).map((word, at) => [word, first + at * step]);

/** "One", "un" and "once" are left out: they are far more often an article or an adverb than a count. */
export const NUMBER_WORDS: [string, number][] = [
  ...counted("two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 2, 1),
  ...counted("sixteen seventeen eighteen nineteen", 16, 1),
  ...counted("twenty thirty forty fifty sixty seventy eighty ninety hundred", 20, 10),
  ...counted("dos tres cuatro cinco seis siete ocho nueve diez", 2, 1),
  ...counted("doce trece catorce quince dieciseis diecisiete dieciocho diecinueve", 12, 1),
  ...counted("veintiuno veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho", 21, 1),
  ...counted("veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien", 20, 10),
  ...counted("ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos", 100, 100),
  ...counted("dozen docena", 12, 0),
  ...counted("thousand mil", 1e3, 0),
  ...counted("million millon millones", 1e6, 0),
  ["billion", 1e9],
];

/** The value of two number words in a row ("twenty five", "3 million"), or null where they are two numbers. */
export function compound(first: number, second: number): number | null {
  if ((second === 12 || second === 100 || second >= 1000) && first < second) return tidy(first * second);
  const room = first % 1000 === 0 ? 1000 : first % 100 === 0 ? 100 : first % 10 === 0 && first >= 20 ? 10 : 0;
  return first > 0 && second < room ? first + second : null;
}

export const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Digits with their separators: 1,200.50 and 1.200,50 are one number, and 1,2,3 is three. Up to 20 groups. */
export const NUMERAL = String.raw`\d{1,3}(?:\.\d{3}){1,20},\d{1,2}(?!\d)|\d{1,3}(?:,\d{3}){1,20}(?:\.\d+)?(?!\d)|(?<!\d,)\d+,\d{1,2}(?!\d|,\d)|\d+(?:\.\d+)?`;

export function parseNumeral(numeral: string): number {
  if (!numeral.includes(",")) return Number(numeral);
  return Number(
    /,\d{1,2}$/.test(numeral) ? numeral.replaceAll(".", "").replace(",", ".") : numeral.replaceAll(",", ""),
  );
}

export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6;

const UNIT_STEPS = [100, 1000, 1e6, 60];

/** Whether a value is among `numbers` in any usual form: as a rate, in another unit, or on the other clock. */
export function hasValue(numbers: { has(value: number): boolean }, value: number): boolean {
  if (numbers.has(value)) return true;
  for (const step of UNIT_STEPS) if (numbers.has(tidy(value * step)) || numbers.has(tidy(value / step))) return true;
  return value < 100 && hasRate(numbers, value);
}

/** Whether a percentage is among `numbers`: as it is, as a fraction, or as what is left or reached with it. */
export function hasRate(numbers: { has(value: number): boolean }, percent: number): boolean {
  const rate = percent / 100;
  return (
    numbers.has(tidy(percent)) || numbers.has(tidy(rate)) || numbers.has(tidy(1 + rate)) || numbers.has(tidy(1 - rate))
  );
}
