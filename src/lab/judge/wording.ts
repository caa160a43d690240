import { count, counted } from "../../stats/wording.ts";
import type { Usage } from "../model/endpoint.ts";
import type { RunEnd } from "../model/runner.ts";
import type { Cost, JudgeProgress } from "./asking.ts";
import type { Estimate } from "./judge.ts";

/** Dollars for a million tokens. */
export interface Prices {
  input: number;
  output: number;
}

export function describeCost({ calls, inputTokens, outputTokens }: Usage, prices: Prices | null): string {
  if (calls === 0) return "No call is needed.";
  const dollars = prices && (inputTokens * prices.input + outputTokens * prices.output) / 1e6;
  const cost = dollars === null ? "" : `, or ${dollars < 0.01 ? "under $0.01" : `$${dollars.toFixed(2)}`}`;
  return `${counted(calls, "call")}: about ${count(inputTokens)} tokens in and ${count(outputTokens)} out${cost}.`;
}

export function describeEstimate(estimate: Cost & Partial<Estimate>, prices: Prices | null): string {
  const { cached, shortened = 0, scored = 0, scoredAlready = 0, rejudged = 0 } = estimate;
  return [
    describeCost(estimate, prices),
    cached > 0 && `Already judged, at no further cost: ${count(cached)}.`,
    scored > 0 && `Scored against the rubric: ${count(scored)}.`,
    scoredAlready > 0 &&
      `The rubric is not used on the ${counted(scoredAlready, "conversation")} with a recorded score. To ask about those, write a check with a question.`,
    rejudged > 0 &&
      `Judged before by another model or rubric: ${count(rejudged)}. Those verdicts are kept, and the figures will count the new ones.`,
    shortened > 0 && `Too long to send whole, so judged on their first turns and not scored: ${count(shortened)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Empty where nothing is. */
export function describeReserved({ reservedTokens = 0 }: Pick<Usage, "reservedTokens">): string {
  return reservedTokens > 0
    ? `Another ${count(reservedTokens)} are reserved for calls that got no answer, which may not have been billed.`
    : "";
}

export function describeEnd({
  judged,
  failed,
  remaining,
  stoppedBy,
  calls,
  inputTokens,
  outputTokens,
  reservedTokens,
}: RunEnd & JudgeProgress): string {
  return [
    stoppedBy !== null && `Stopped. ${stoppedBy}`,
    `Judged ${counted(judged, "conversation")} with ${counted(calls, "call")} and ${counted(inputTokens + outputTokens, "token")}.`,
    describeReserved({ reservedTokens }),
    failed.length > 0 && `${count(failed.length)} failed.`,
    remaining > 0 && `${count(remaining)} not reached.`,
    failed.length + remaining > 0 && "Every verdict so far is kept, and another run asks only for the missing ones.",
  ]
    .filter(Boolean)
    .join(" ");
}
