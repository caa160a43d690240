import type { Estimate } from "./intervals.ts";

const grouped = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export function count(number: number): string {
  return grouped.format(number);
}

export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** In floating point, 0.575 times 100 falls just short of 57.5, and would be rounded down. */
function inPercent(fraction: number, digits: number): string {
  return (fraction * 100 + Math.sign(fraction) * 1e-9).toFixed(digits);
}

/** A dash for the unknown. Whole percents never round a rare thing to none, or a common one to all. */
export function percent(fraction: number | null | undefined, digits = 0): string {
  if (fraction === null || fraction === undefined) return "–";
  if (digits === 0 && fraction > 1e-9 && fraction < 0.005) return "<1%";
  if (digits === 0 && fraction >= 0.995 && fraction < 1 - 1e-9) return ">99%";
  return `${inPercent(fraction, digits)}%`;
}

/** A difference with its sign. One that rounds to nothing has none. */
export function signed(value: number, format: (size: number) => string = count): string {
  const size = format(Math.abs(value));
  return /[1-9]/.test(size) ? `${value > 0 ? "+" : "−"}${size}` : "0";
}

/** A difference between two fractions, in signed percentage points. */
export function points(difference: number): string {
  return signed(Number(inPercent(difference, 0)));
}

const conjunction = new Intl.ListFormat("en-GB");

export function listed(items: string[]): string {
  return conjunction.format(items);
}

export function interval({ low, high }: Omit<Estimate, "value">, format: (value: number) => string = percent): string {
  return low === null || high === null ? "too few to tell" : `${format(low)} to ${format(high)}`;
}

/** "a.jsonl and 2 more files". */
export function firstOfFiles(files: string[]): string {
  const [first = "", ...others] = new Set(files);
  return others.length > 0 ? `${first} and ${counted(others.length, "more file")}` : first;
}

/** A sentence for each thing that became of the conversations that came more than once. */
export function describeSettlement(settlement: {
  repeated?: number;
  grown?: number;
  from?: string[];
  into?: string[];
}): string[] {
  const { repeated = 0, grown = 0, from = [], into = [] } = settlement;
  const [left, kept] = [firstOfFiles(from), firstOfFiles(into)];
  const [are, counts] = repeated === 1 ? ["is", "counts"] : ["are", "count"];
  const fate =
    left === kept ? `came again and ${counts} once` : `of ${left} ${are} also in ${kept}, and ${counts} only there`;
  return [
    repeated > 0 && `${counted(repeated, "conversation")} ${fate}.`,
    grown > 0 && `Kept only the longer state of ${counted(grown, "conversation")} that grew.`,
  ].filter((sentence) => sentence !== false);
}
