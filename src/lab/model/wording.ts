import { count, counted } from "../../stats/wording.ts";
import { describeCost, describeReserved, type Prices } from "../judge/wording.ts";
import { tokensOf } from "./budget.ts";
import type { ExperimentEstimate } from "./experiment.ts";
import type { ExperimentEnd } from "./host.ts";

export function describePlan(estimate: ExperimentEstimate, prices: Prices | null): string {
  return `${counted(estimate.conversations, "conversation")} to run. ${describeCost(estimate, prices)}`;
}

export function describeOutcome({ finished, total, failed, spent, stoppedBy }: ExperimentEnd, fate = "saved"): string {
  return [
    stoppedBy !== null && `Stopped. ${stoppedBy}`,
    `${count(finished)} of ${counted(total, "conversation")} ${fate}.`,
    spent.calls > 0 && `${counted(spent.calls, "call")} and ${counted(tokensOf(spent), "token")} spent in all.`,
    describeReserved(spent),
    failed.length > 0 && `${count(failed.length)} failed.`,
  ]
    .filter(Boolean)
    .join(" ");
}
