import type { RangeNotes } from "../formats/parallel/range.ts";
import { MIN_RANGED_BYTES, readInRanges } from "../formats/parallel/ranges.ts";
import { type Seen, seenOf } from "../formats/settle.ts";
import type { PackedDigests } from "../query/table/packed.ts";
import { withoutRuns } from "../query/table/subset.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { FileInput } from "./inputs.ts";
import type { FigureOptions } from "./options.ts";
import { type Left, readPaths } from "./reading.ts";
import { settleAloud } from "./repeats.ts";
import type { RowSource } from "./rows.ts";
import { Batches, Threads } from "./threads.ts";
import { allowGarbage } from "./v8-flags.ts";
import type { Digested, DigestedRange, Example } from "./work.ts";

export interface Digests extends Required<RowSource> {
  left: Left;
  examples: Example[];
}

/** Keeps only packed digests. `keepExamples` narrows the conversations whose text is held as more of them come. */
export async function readDigests(
  paths: string[],
  given: FigureOptions,
  keepExamples?: (examples: Example[]) => Example[],
): Promise<Digests> {
  const options = { ...given, examples: keepExamples !== undefined };
  allowGarbage(true);
  const threads = new Threads(options.threads);
  const blocks: PackedDigests[] = [];
  const instructions: Instruction[] = [];
  let examples: Example[] = [];
  const take = (digested: Digested): void => {
    blocks.push(digested.digests);
    examples = keepExamples?.([...examples, ...digested.examples]) ?? [];
  };
  const batches = new Batches(threads, (work, batch) => work.digest(batch, options), take);
  const seen: Seen[] = [];

  const readRanges = async ({ name, size }: FileInput): Promise<RangeNotes[] | null> => {
    if (size === null || size < MIN_RANGED_BYTES) return null;
    await batches.drain();
    const before = { count: blocks.length, seen: seen.length, examples };
    const pool = threads.take(size);
    const notes: RangeNotes[] = [];
    const isRead = await readInRanges<DigestedRange>({
      file: name,
      size,
      width: () => pool.width,
      work: (range, claim) => pool.run((work) => work.digestRange(range, options, claim)),
      use({ digests, examples: own, seen: runs, ...rest }) {
        for (const run of runs) seen.push(run);
        if (rest.conversations > 0) take({ digests, examples: own });
        notes.push(rest);
      },
    }).catch((error) => (/^E[A-Z]+:/.test(error.message) ? false : Promise.reject(error)));
    if (!isRead) [blocks.length, seen.length, examples] = [before.count, before.seen, before.examples];
    return isRead ? notes : null;
  };

  try {
    const left = await readPaths(paths, options, {
      readRanges,
      onInstruction: (instruction) => instructions.push(instruction),
      async use(conversation, bytes, recorded) {
        seen.push(await seenOf(conversation, recorded));
        await batches.add(conversation, bytes);
      },
    });
    await batches.drain();
    const { dropped, lateLabels } = settleAloud(options.keepCopies ? [] : seen);
    return { blocks: withoutRuns(blocks, dropped), instructions, lateLabels, left, examples };
  } finally {
    allowGarbage(false);
    await threads.stop();
  }
}
