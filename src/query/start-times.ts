import type { Test } from "./clause-key.ts";

export const [SINCE, BEFORE] = ["since", "before"];

const WRITTEN = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(Z|[+-]\d\d:\d\d)?$/;

const MINUTE = 60_000;
const UNITS = new Map([
  ["min", { name: "minute", length: MINUTE }],
  ["h", { name: "hour", length: 60 * MINUTE }],
  ["d", { name: "day", length: 24 * 60 * MINUTE }],
  ["w", { name: "week", length: 7 * 24 * 60 * MINUTE }],
]);

/** Of a time that is written as `7d`. */
function ageIn(text: string): { length: number; words: string } | undefined {
  const [, count, short = ""] = /^(\d{1,5})([a-z]+)$/.exec(text.toLowerCase()) ?? [];
  const unit = UNITS.get(short);
  return unit && { length: Number(count) * unit.length, words: `${count} ${unit.name}${count === "1" ? "" : "s"} ago` };
}

/** A date, or a date and time, in UTC unless it says otherwise, or an age. NaN where it is none of them. */
export function readTime(text: string): number {
  const age = ageIn(text);
  if (age) return Date.now() - age.length;
  const [, date, clock = "T00:00", zone = "Z"] = WRITTEN.exec(text) ?? [];
  return date ? Date.parse(date + clock + zone) : Number.NaN;
}

/** In UTC, and no finer than it needs: 2025-03-14 or 2025-03-14T09:30. */
export function writeTime(time: number): string {
  return new Date(time).toISOString().replace(/(T00:00:00\.000|:00\.000|\.000)?Z$/, "");
}

function startTest(name: string, holds: (start: number, limit: number) => boolean): [string, Test] {
  const passes: Test["passes"] = (value) => {
    const limit = readTime(value);
    return (row) => holds(row.signals.startedAt ?? Number.NaN, limit);
  };
  const describe = (value: string): string =>
    Number.isNaN(readTime(value))
      ? `“${value}” is not a time such as 2025-03-14 or 2025-03-14T09:30`
      : `Started ${name} ${ageIn(value)?.words ?? value.replace("T", " ")}`;
  return [name, { describe, passes }];
}

export const START_TESTS = [
  startTest(SINCE, (start, limit) => start >= limit),
  startTest(BEFORE, (start, limit) => start < limit),
];
