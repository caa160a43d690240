import { type Call, placeOf } from "../tools/call.ts";

const UNDER_WAY = /\b(?:running|in[ _-]progress|queued|processing|not (?:yet )?ready|still waiting)\b/i;
/** "Pending" is also the lasting state of an order, so it says "wait" only in a bare status. */
const BARE_STATUS = 120;
/** Shell tools put these before the output, and they differ from one call to the next. */
const TIMINGS = /^(?:Chunk ID|Wall time): .*\n|"duration_seconds": ?[\d.]+/gm;

/** A call that waits for something to finish is neither a repeat nor part of a loop. */
function isPolling({ operation, result, failed }: Call): boolean {
  if (failed || result === null) return false;
  if (operation.access === "idle") return true;
  return result.length <= BARE_STATUS && (UNDER_WAY.test(result) || /\bpending\b/i.test(result));
}

function isSame(a: Call | undefined, b: Call): boolean {
  if (a?.operation.key !== b.operation.key || a.result === null || b.result === null) return false;
  return (
    a.result === b.result || (b.operation.inShell && a.result.replace(TIMINGS, "") === b.result.replace(TIMINGS, ""))
  );
}

/** Marks a read that gets what the same read got before, where nothing could have changed it. */
export function markRepeatedReads(calls: Call[]): void {
  let known = new Map<string, Call>();
  for (const call of calls) {
    const { access, key } = call.operation;
    const mayChange = access === "write" || access === "other";
    if ((call.afterUserAction || mayChange) && known.size > 0) known = new Map();
    if (access !== "read" || !call.succeeded) continue;
    const earlier = known.get(key);
    known.set(key, call);
    if (!earlier || !isSame(earlier, call) || isPolling(call) || call.hasMark("check")) continue;
    call.mark(
      "repeated_read",
      () =>
        `Reads again what was read ${placeOf(earlier, call)}, and gets the same result with no change made in between.`,
    );
  }
}

const LONGEST_CYCLE = 6;
const ROUNDS = 3;

/** Marks the calls of each loop from its third round on, and gives the number of loops. */
export function markLoops(all: Call[]): number {
  const calls = all.filter((call) => !isPolling(call));
  // By the cycle's length less one: how many calls in a row have equalled the one a cycle before.
  const matched = new Array<number>(LONGEST_CYCLE).fill(0);
  let loops = 0;
  let wasLooping = false;
  for (const [at, call] of calls.entries()) {
    // A call that works, made again for a user who has spoken since, answers the user.
    const isPrompted = call.afterUserAction || (!call.failed && call.turn !== calls[at - 1]?.turn);
    for (let place = 0; place < LONGEST_CYCLE; place++) {
      matched[place] = !isPrompted && at > place && isSame(calls[at - place - 1], call) ? (matched[place] ?? 0) + 1 : 0;
    }
    const length = matched.findIndex((count, place) => count >= (ROUNDS - 1) * (place + 1)) + 1;
    if (length > 0 && !wasLooping) loops++;
    wasLooping = length > 0;
    for (let back = 0; back < length; back++) {
      const member = calls[at - back];
      if (!member || member.hasMark("loop")) break;
      const round = Math.floor(((matched[length - 1] ?? 0) - back - 1) / length) + 2;
      member.mark("loop", () =>
        length === 1
          ? `The same call has had the same result ${round} times in a row.`
          : `Part of a cycle of ${length} calls that has gone round ${round} times with the same results.`,
      );
    }
  }
  return loops;
}
