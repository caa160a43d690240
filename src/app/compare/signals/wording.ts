import { isUnsettled, successMayHaveMoved } from "../../../stats/compare/alone.ts";
import type { SignalChange } from "../../../stats/compare/result.ts";
import { signalNamed } from "../../../stats/compare/signals.ts";
import { signedAmount } from "../../../stats/compare/wording.ts";
import { interval } from "../../../stats/wording.ts";

export function hasMoved(signal: SignalChange): boolean {
  return signal.changed || Boolean(signal.spread?.changed) || isUnsettled(signal);
}

/** Zero in every run, which needs no drawing. No success at all is worth seeing, though. */
export function isAbsent({ name, baseline, candidate, state }: SignalChange): boolean {
  return name !== "success" && state !== "not recorded" && baseline === 0 && candidate === 0;
}

export function outcomeOf(signal: SignalChange): string {
  const { name, state, direction, worse, spread } = signal;
  if (successMayHaveMoved(signal)) return `May have ${direction === "rose" ? "risen" : "fallen"}`;
  if (isUnsettled(signal)) return "May be chance";
  const varied = spread?.changed && `${spread.candidate > spread.baseline ? "More" : "Less"} variable`;
  if (state === "changed") {
    const judged = worse ? ", worse" : name === "success" ? ", better" : "";
    return `${direction === "rose" ? "Rose" : "Fell"}${judged}${varied ? `, ${varied.toLowerCase()}` : ""}`;
  }
  return varied || { steady: "No change found", "too few": "Too few runs", "not recorded": "Not recorded" }[state];
}

/** The difference, and under it its interval. */
export function effectOf({ name, difference, ratio }: SignalChange): [string, string] {
  const { unit } = signalNamed(name);
  if (!difference) return ["–", ""];
  const signed = (value: number): string => signedAmount(value, unit);
  const note = unit === "share" ? " points" : ratio ? ` (×${ratio.value.toFixed(2)})` : "";
  return [signed(difference.value) + note, interval(difference, signed)];
}
