/** How much worse something may get: a share of the baseline, an amount in its own unit, or any amount. */
export type Limit = { relative: number } | { absolute: number } | "off";

export type Limits = Map<string, Limit>;

/** These stand beside the signals' names: a change of the answering model, and runs or scores that were lost. */
export const [MODEL, RUNS] = ["model", "runs"];

export const ROUNDING = 1e-9;

export function exceeds(worsening: number, baseline: number, limit: Limit = { absolute: 0 }): boolean {
  return limit !== "off" && worsening > ("absolute" in limit ? limit.absolute : limit.relative * baseline) + ROUNDING;
}

export interface Ruling {
  name: string;
  kind: "failed" | "cannot tell" | "remark";
  sentence: string;
}
