import type { Chance } from "../chance.ts";

type ToolResult = { status: "confirmed" | "updated"; reference: string } | { error: string; message: string };
type Service = (args: Record<string, unknown>) => ToolResult;

const OUTAGE_RATE = 0.16;
const OUTAGES = [
  { error: "service_unavailable", message: "503 Service Unavailable. Nothing was saved." },
  { error: "rate_limited", message: "429 Too Many Requests. The request was rejected." },
  { error: "write_failed", message: "500 Internal Server Error. The transaction was rolled back." },
];

/** A booking system whose outages last one or two calls, so that persistence always gets through. */
export function bookingService(chance: Chance): Service {
  let outage: ToolResult[] = [];
  let recovering = false;
  return (args) => {
    if (!recovering && chance.happens(OUTAGE_RATE)) outage = Array(chance.between(1, 3)).fill(chance.pick(OUTAGES));
    const failure = outage.pop();
    recovering = failure !== undefined;
    if (failure) return failure;
    if (typeof args.reference === "string") return { status: "updated", reference: args.reference };
    return {
      status: "confirmed",
      reference: `${chance.pick(["BK", "QR", "TN", "WX"])}-${chance.between(10000, 99999)}`,
    };
  };
}
