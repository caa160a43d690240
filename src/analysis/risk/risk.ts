import type { Signals } from "./signals.ts";
import { RISK_WEIGHTS } from "./weights.ts";

/** Where a conversation with no signal stands. Only the order of risks is fitted, so this is no probability. */
const CLEAN_ODDS = -3;

export function riskOf(signals: Signals, weights: Record<string, number> = RISK_WEIGHTS): number {
  let odds = CLEAN_ODDS;
  for (const name in signals) odds += signals[name as keyof Signals] * (weights[name] ?? 0);
  return 1 / (1 + Math.exp(-odds));
}
