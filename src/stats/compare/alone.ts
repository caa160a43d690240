import { ALPHA } from "./inference/holm.ts";
import type { SignalChange } from "./result.ts";

/**
 * Significant only before the correction. Someone who watches success and nothing else pays no correction,
 * and must not be told less than their own test would tell them.
 */
export function successMayHaveMoved({ name, changed, uncorrectedP }: SignalChange): boolean {
  return name === "success" && !changed && uncorrectedP !== null && uncorrectedP <= ALPHA;
}
