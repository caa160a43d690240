import type { CallError } from "../../transcript/cause.ts";
import type { Failure } from "../tools/outcomes.ts";

export function callErrorOf({ call, outcome }: Failure): CallError {
  const message = (call.result ?? "").slice(0, 120).replace(/\S*\d\S*/g, "…");
  const isBroken = /time[ds]? ?out|unavailable|internal/i.test(message);
  return { tool: call.name, message, class: isBroken ? "broken" : "rejected", recovered: outcome === "recovered" };
}
