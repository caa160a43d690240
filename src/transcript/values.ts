export function numberOf(value: unknown): number | undefined {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** What a text means under each of two conventions. It has no reading under one that cannot have written it. */
export type Readings = [number | undefined, number | undefined];

/** The reading of a text that does not depend on the convention. */
export function agreed([one, other]: Readings): number | undefined {
  return one === undefined || other === undefined || one === other ? (one ?? other) : undefined;
}

const CURRENCY = /^(-?)(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3})\s*|\s*(?:\p{Sc}|[A-Z]{3}|kr\.?|zł)$/gu;
/** Digits go in threes, or in India in twos before the last three. */
const NOTATIONS = [",.", ".,"].map(
  ([group, mark]) =>
    new RegExp(
      `^([+-]?(?:\\d*|[1-9]\\d{0,2}(?:[${group}\\s'’]\\d{2,3})*[${group}\\s'’]\\d{3}))(?:[${mark}](\\d*))?(e[+-]?\\d+)?$`,
      "i",
    ),
);

/** A number as a spreadsheet shows it, read with a decimal point and with a decimal comma. */
export function numbersOf(text: string): Readings {
  const bare = text.normalize("NFKC").trim().replace(/^'/, "").replace("−", "-").replace(CURRENCY, "$1");
  const [point, comma] = NOTATIONS.map((notation) => {
    const [, whole, fraction = "", exponent = ""] = notation.exec(bare) ?? [];
    return whole === undefined ? undefined : numberOf(`${whole.replace(/[^\d-]/g, "")}.${fraction}${exponent}`);
  });
  return [point, comma];
}

/** Takes a number that is written with a currency or in groups too. In a count, a comma before three digits groups them. */
export function amountOf(value: unknown, isCount = false): number | undefined {
  const number = numberOf(value);
  if (number !== undefined || typeof value !== "string") return number;
  const readings = numbersOf(value);
  return agreed(readings) ?? (isCount ? readings[0] : undefined);
}

const ISO = /^"?(\d{4}-\d\d-\d\d)[T ](\d\d:[\d:]+)(\.\d+)? ?(Z|[+-]\d\d:?\d\d)?"?$/;
const CLOCK =
  /(?:T|\b)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s*(?:([ap])\.?\s?m\b\.?)?\s*(?:Z|UTC|GMT)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(.*)/i;
/** As in Finland and Denmark. */
const DOTTED_CLOCK = /(?<=\d{4},? )(\d\d?)\.(\d\d)\.?(\d\d)?$/;
const LANGUAGES = ["en", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "tr", "ru"];
let months: Map<string, number> | undefined;

function monthNamed(word: string): number | undefined {
  months ??= new Map(
    LANGUAGES.flatMap((language) =>
      (["long", "short"] as const).flatMap((month) => {
        const format = new Intl.DateTimeFormat(language, { month, day: "numeric", timeZone: "UTC" });
        return Array.from({ length: 12 }, (_, at): [string, number] => {
          const name = format.formatToParts(Date.UTC(2000, at)).find(({ type }) => type === "month")?.value ?? "";
          return [name.toLowerCase().replace(".", ""), at + 1];
        });
      }),
    ),
  )
    .set("sept", 9)
    .set("mrz", 3);
  return months.get(word.toLowerCase());
}

/** A date as a spreadsheet shows it, read month first and day first. It is in UTC where it gives no offset. */
export function datesOf(text: string): Readings {
  const iso = ISO.exec(text);
  if (iso) {
    const time = numberOf(Date.parse(`${iso[1]}T${iso[2]}${iso[4] ?? "Z"}`) + Number(iso[3] ?? 0) * 1000);
    return [time, time];
  }
  const plain = text.slice(0, 80).normalize("NFKC");
  const clock = CLOCK.exec(plain.replace(DOTTED_CLOCK, "$1:$2:$3").replace(/:$/, ""));
  const [, hour = 0, minute = 0, second = "0", half, sign, zoneHour = 0, zoneMinute = 0, rest = ""] = clock ?? [];
  // A year can follow the time, as C and Twitter write it.
  const date = plain.slice(0, clock?.index) + (/\s\d{4}$/.exec(rest)?.[0] ?? "");
  const meridiem = half ?? /[上下]午|午[前後]|오[전후]/.exec(date)?.[0];
  const hours = meridiem ? (Number(hour) % 12) + (/[p下後후]/i.test(meridiem) ? 12 : 0) : Number(hour);
  const offset = (sign === "-" ? -1 : 1) * (Number(zoneHour) * 60 + Number(zoneMinute));
  const since = ((hours * 60 + Number(minute) - offset) * 60 + Number(second.replace(",", "."))) * 1000;
  const on = (year = "", month: unknown = "", day = ""): number | undefined => {
    const start = new Date(Date.UTC(Number(year.padStart(4, "20")), Number(month) - 1, Number(day)));
    const isReal = /^(\d\d){1,2}$/.test(year) && start.getUTCMonth() === Number(month) - 1 && Number(day) < 32;
    return isReal ? start.getTime() + since : undefined;
  };
  const [a = "", b = "", c, more] = date.match(/\d+/g) ?? [];
  const words = date.match(/\p{L}{3,}/gu) ?? [];
  if (more !== undefined || words.length > (c ? 1 : 2)) return [undefined, undefined];
  if (c === undefined || a.length === 4) {
    // In Spanish and French, Tuesday is shortened as March is, and stands before the month.
    const named = c ? b : words.flatMap((word) => monthNamed(word) ?? []).at(-1);
    const time = a.length === 4 ? on(a, named, c ?? b) : on(b, named, a);
    return [time, time];
  }
  // No country writes the month first with dots.
  const monthFirst = on(c, a, b);
  const dayFirst = on(c, b, a);
  return [date.includes(".") && dayFirst !== undefined ? undefined : monthFirst, dayFirst];
}

/** Takes a date that has one reading, or a count in any unit from seconds to nanoseconds. */
export function timeOf(value: unknown): number | undefined {
  if (value === undefined) return undefined;
  let count = numberOf(value);
  if (count === undefined) return typeof value === "string" ? agreed(datesOf(value)) : undefined;
  while (Math.abs(count) > 1e14) count /= 1000;
  return count > 1e9 && count < 1e11 ? count * 1000 : count;
}

export function isFraction(score: number): boolean {
  return score >= 0 && score <= 1;
}

/** A sum of fractions can miss 0 or 1 by a rounding error. */
export function snapped(score: number): number {
  return Math.abs(score) <= 1e-6 ? 0 : Math.abs(score - 1) <= 1e-6 ? 1 : score;
}
