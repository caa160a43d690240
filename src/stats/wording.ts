import type { Estimate } from "./intervals.ts";

const grouped = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

export function count(number: number): string {
  return grouped.format(number);
}

export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** A dash for the unknown. Whole percents never round a rare thing to none, or a common one to all. */
export function percent(fraction: number | null | undefined, digits = 0): string {
  if (fraction === null || fraction === undefined) return "–";
  if (digits === 0 && fraction > 1e-9 && fraction < 0.005) return "<1%";
  if (digits === 0 && fraction >= 0.995 && fraction < 1 - 1e-9) return ">99%";
  return `${(fraction * 100).toFixed(digits)}%`;
}

/** A difference between two fractions, in signed percentage points. */
export function points(difference: number): string {
  const whole = Math.round(difference * 100);
  return whole === 0 ? "0" : `${whole > 0 ? "+" : "−"}${Math.abs(whole)}`;
}

export function interval({ low, high }: Omit<Estimate, "value">, format: (value: number) => string = percent): string {
  return low === null || high === null ? "too few to tell" : `${format(low)} to ${format(high)}`;
}

/** A sentence for each thing that became of the conversations that came more than once. */
export function describeSettlement({ repeated = 0, grown = 0 }: { repeated?: number; grown?: number }): string[] {
  return [
    repeated > 0 && `${counted(repeated, "conversation")} came again and ${repeated === 1 ? "counts" : "count"} once.`,
    grown > 0 && `Kept only the longer state of ${counted(grown, "conversation")} that grew.`,
  ].filter((sentence) => sentence !== false);
}
