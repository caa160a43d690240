import { kindNamed } from "../../../analysis/kinds/registry.ts";
import { percent } from "../../wording.ts";
import { LARGE_MOVE, successMayHaveMoved } from "../alone.ts";
import type { Sides, SignalChange } from "../result.ts";
import { type Signal, signalNamed } from "../signals.ts";
import { amount, movement, pValue, went } from "../wording.ts";
import { exceeds, type Limit, ROUNDING, type Ruling } from "./limits.ts";

export function worseningOf({ worse }: Signal, { baseline, candidate }: Sides<number | null>): number {
  return ((candidate ?? 0) - (baseline ?? 0)) * (worse === "fell" ? -1 : 1);
}

/** Too large to let through merely because the runs were too few or too noisy to make it significant. */
export function isLarge(signal: Signal, means: Sides<number | null>): boolean {
  const { name, unit } = signal;
  const worsening = worseningOf(signal, means) + ROUNDING;
  if (name === "success") return worsening >= LARGE_MOVE;
  const least = name === "cut_off" ? 0.05 : unit === "share" ? 0.25 : unit === "count" ? 1 : 2 * ROUNDING;
  return worsening >= Math.max(least, means.baseline ?? 0);
}

/** Where a signal is not known on both sides, or for too few runs. */
function ruleOnUntested(signal: SignalChange, limit: Limit | undefined): [Ruling["kind"], string] | null {
  const { name, state, baseline, candidate } = signal;
  const isSuccess = name === "success";
  if (state === "too few") return limit || isSuccess ? ["cannot tell", "has too few runs to tell"] : null;
  if (kindNamed(name).group === "checks") return ["cannot tell", "has not been checked on both sides"];
  if (isSuccess && baseline !== null) return ["cannot tell", "is recorded for the baseline and not for the candidate"];
  if (baseline === null && candidate !== null && signalNamed(name).recorded)
    return [isSuccess || limit ? "cannot tell" : "remark", "is recorded for the candidate and not for the baseline"];
  if (limit) return ["cannot tell", "has a limit, but is not recorded on both sides"];
  return isSuccess ? ["remark", "is not recorded, so only behaviour was checked"] : null;
}

/** Success is held to its own test, so that the gate is never weaker than a plain check of success. */
export function ruleOnSignal(change: SignalChange, limit: Limit | undefined): Ruling | null {
  const signal = signalNamed(change.name);
  const { name, label, unit, gated, worse } = signal;
  const ruling = (kind: Ruling["kind"], text: string): Ruling => ({ name, kind, sentence: `${label} ${text}.` });
  const alone = successMayHaveMoved(change);
  const moved = (): string =>
    `${movement(change)} (p ${alone ? `${pValue(change.uncorrectedP)}, tested alone` : pValue(change.p)})`;
  if (limit === "off" || (!limit && !gated))
    return change.worse ? ruling("remark", `${moved()}, and is not gated`) : null;
  // A limit on a signal with no bad direction, such as turns, is a limit on its rise.
  const isWorse = (change.changed || alone) && change.direction === (worse ?? "rose");
  if (!isWorse && (change.state === "too few" || change.state === "not recorded")) {
    const untested = ruleOnUntested(change, limit);
    if (untested) return ruling(...untested);
    if (!signal.recorded || change.state === "not recorded") return null;
  }
  const named = limit && `the limit of ${"absolute" in limit ? amount(limit.absolute, unit) : percent(limit.relative)}`;
  if (limit && !exceeds(worseningOf(signal, change), change.baseline ?? 0, limit))
    return isWorse ? ruling("remark", `${moved()}, within ${named}`) : null;
  if (isWorse) return ruling("failed", limit ? `${moved()}, beyond ${named}` : moved());
  if (isLarge(signal, change))
    return ruling("cannot tell", `${went(change)}, and there are too few runs to tell that from chance`);
  return limit ? ruling("remark", `went beyond ${named}, but not significantly`) : null;
}
