import { proxy } from "comlink";
import { occurrenceCounter } from "../formats/identity.ts";
import { isInSessionStore } from "../formats/side-files.ts";
import { InOrder } from "./pool.ts";
import type { Claim, Range } from "./range.ts";

/** The size of a range, and about that of any block. */
export const BLOCK_BYTES = 1 << 20;

/** A smaller file is read before threads would be of use. */
export const MIN_RANGED_BYTES = 4 * BLOCK_BYTES;

const ignore = (): void => {};

interface RangeJob<Result> {
  file: string;
  size: number;
  /** How many ranges to have under way. */
  width(): number;
  /** Calls `readRange`, on any thread. */
  work(range: Range, claim: Claim): Promise<Result | null>;
  use(result: Result, range: Range): unknown;
  rangeBytes?: number;
}

/**
 * Reads a file in ranges, side by side, and uses the results in order. False where it turns out that its lines do not
 * each stand alone: the caller then discards what it was given, and reads the file from its start.
 */
export async function readInRanges<Result>({
  file,
  size,
  width,
  work,
  use,
  rangeBytes = BLOCK_BYTES,
}: RangeJob<Result>): Promise<boolean> {
  if (isInSessionStore(file)) return false;
  const keyOf = occurrenceCounter();
  const sessions = new Set<string>();
  let lines = 0;
  let standsAlone = true;
  const settle: Claim = async (summary) => {
    for (const session of summary?.sessions ?? []) standsAlone &&= sessions.size < sessions.add(session).size;
    standsAlone &&= summary !== null;
    if (!summary || !standsAlone) return null;
    lines += summary.lines;
    return { linesBefore: lines - summary.lines, keys: summary.hashes.map(keyOf) };
  };
  const results = new InOrder();
  let earlier: Promise<void> = Promise.resolve();
  const ends: Promise<void>[] = [];
  try {
    for (let start = 0; start < size && standsAlone; start += rangeBytes) {
      const range = { file, index: start / rangeBytes, start, end: Math.min(size, start + rangeBytes) };
      const turn = earlier;
      let pass = ignore;
      earlier = new Promise((resolve) => {
        pass = resolve;
      });
      const claim: Claim = (summary) => turn.then(() => settle(summary)).finally(pass);
      const done = work(range, proxy(claim)).catch((error) => {
        standsAlone = false;
        pass();
        throw error;
      });
      ends.push(done.then(ignore, ignore));
      await results.add(done, (result) => result !== null && use(result, range), width());
      // The first range is parsed by itself, since it rules out most of the files that cannot be read this way.
      if (start === 0) await Promise.race([earlier, done]);
    }
    await results.drain();
  } finally {
    // A range that was still at work would add to what the caller has discarded.
    await Promise.all(ends);
  }
  return standsAlone;
}
