import { inQuotes } from "../text/quote.ts";
import { type Call, placeOf } from "../tools/call.ts";
import { leavesDoubt } from "../tools/failure.ts";
import { isAmended, sharesValue } from "./similarity.ts";

/** How many calls may lie between a failure and what counts as a reaction to it. */
const REACH = 8;
const WORKS_OUT = /^(?:calculat|comput)/i;

/** Marks each call that makes a failed one again, and the reads that were made before deciding to. */
export function markRetries(calls: Call[]): void {
  // The failures that nothing has retried yet.
  const open = new Map<string, Call>();
  for (const [at, call] of calls.entries()) {
    if (call.hasMark("guess")) continue;
    if (open.size > 0) markReaction(call, calls.slice(Math.max(0, at - REACH - 1), at), open);
    if (call.failed) open.set(call.operation.key, call);
  }
}

function markReaction(call: Call, recent: Call[], open: Map<string, Call>): void {
  const isOpen = (one: Call): boolean => open.get(one.operation.key) === one && one.message !== call.message;
  const pending = recent.filter(isOpen);
  const same = open.get(call.operation.key);
  const failure =
    same && isOpen(same)
      ? same
      : pending.findLast((one) => isAmended(one, call) || (one === recent.at(-1) && isCorrectedByUser(one, call)));
  if (failure) {
    const how = failure === same ? "the same" : "changed";
    call.mark("retry", () => `Tries again, with ${how} arguments, the call that failed ${placeOf(failure, call)}.`);
    open.delete(failure.operation.key);
    if (recent.includes(failure)) markChecks(recent.slice(recent.indexOf(failure) + 1), failure, call);
    return;
  }
  const doubtful = isLookup(call) && pending.findLast((one) => isInDoubt(one) && one.turn === call.turn);
  if (doubtful && (doubtful === recent.at(-1) || sharesValue(doubtful, call))) {
    call.mark("check", () => `Looks at the state after ${failedCall(doubtful, call)} and may still have taken effect.`);
  }
}

/** A lookup fails, the user gives another id, and the next call is that lookup. */
function isCorrectedByUser(failure: Call, call: Call): boolean {
  return (
    failure.operation.name === call.operation.name && failure.operation.access === "read" && failure.turn < call.turn
  );
}

/** Once the user has spoken, a read may serve a new request, so it must have something of the retry in it. */
function markChecks(between: Call[], failure: Call, retry: Call): void {
  for (const call of between) {
    const isApart = call.message !== failure.message && call.message !== retry.message;
    if (!isApart || !isLookup(call) || call.operation.name === failure.operation.name) continue;
    if (call.turn > failure.turn + 1 && call.turn < retry.turn && !sharesValue(call, retry)) continue;
    call.mark("check", () => `Looks something up before retrying ${failedCall(failure, call)}.`);
  }
}

function failedCall(failure: Call, later: Call): string {
  return `the ${inQuotes(failure.operation.name)} call that failed ${placeOf(failure, later)}`;
}

function isLookup({ operation, marks }: Call): boolean {
  return operation.access === "read" && marks.length === 0 && !WORKS_OUT.test(operation.name);
}

function isInDoubt({ operation, result }: Call): boolean {
  return operation.access === "write" && leavesDoubt(result);
}
