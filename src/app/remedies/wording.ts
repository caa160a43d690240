import { shownValue } from "../../query/fields.ts";
import { groupBy } from "../../query/grouping.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Closure } from "../../stats/remedies/gap.ts";
import type { Lack, Remedies } from "../../stats/remedies/remedies.ts";
import { count, interval, listed, percent, points } from "../../stats/wording.ts";

/** A share that can be below 0 or above 100%. */
export function share(value: number): string {
  const whole = Math.round(value * 100);
  return `${whole < 0 ? "−" : ""}${count(Math.abs(whole))}%`;
}

export function inPoints(difference: Estimate): string {
  return `${points(difference.value)} points (${interval(difference, points)})`;
}

export function accuracies({ baseline, sharded, remedy }: Closure["accuracy"]): string {
  return `${percent(baseline)} → ${percent(sharded)} → ${percent(remedy)}`;
}

export function whyNoShare({ gap }: Closure): string {
  if (gap.high !== null && gap.high < 0) return "No gap: single-turn scores lower";
  return gap.low === null || gap.low > 0 ? "Too few instructions to show a gap" : "The gap cannot be told from zero";
}

const LACKS: Record<Lack, string> = {
  baseline: "single-turn runs",
  sharded: "plain sharded runs",
  remedy: "runs of a remedy",
  "shared instructions": "instructions run all three ways",
};

export function whatIsLacking(lacking: Remedies["lacking"]): string {
  return [...groupBy(lacking, ({ lacks }) => lacks.map((lack) => LACKS[lack]).join(" or "))]
    .map(([lacks, own]) => `No ${lacks} for ${listed(own.map(({ model }) => shownValue(model)))}.`)
    .join(" ");
}
