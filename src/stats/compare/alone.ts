import { ALPHA } from "./inference/holm.ts";
import type { SignalChange } from "./result.ts";

/** A move in success of this size matters, whether or not the runs can tell it from chance. */
export const LARGE_MOVE = 0.1;

/**
 * Significant only before the correction. Someone who watches success and nothing else pays no correction,
 * and must not be told less than their own test would tell them.
 */
export function successMayHaveMoved({ name, changed, uncorrectedP }: SignalChange): boolean {
  return name === "success" && !changed && uncorrectedP !== null && uncorrectedP <= ALPHA;
}

/** True where the runs show neither that success changed nor that it held. */
export function isUnsettled(signal: SignalChange): boolean {
  const { name, state, difference } = signal;
  const isLarge = name === "success" && state === "steady" && Math.abs(difference?.value ?? 0) > LARGE_MOVE;
  return isLarge || successMayHaveMoved(signal);
}
