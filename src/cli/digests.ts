import type { RangeNotes } from "../formats/parallel/range.ts";
import { MIN_RANGED_BYTES, readInRanges } from "../formats/parallel/ranges.ts";
import type { PackedDigests } from "../stats/table/packed.ts";
import { keysOf } from "../stats/table/packed.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { Label } from "../transcript/label.ts";
import type { FileInput } from "./inputs.ts";
import type { FigureOptions } from "./options.ts";
import { type Left, readPaths } from "./reading.ts";
import type { RowSource } from "./rows.ts";
import { Batches, Threads } from "./threads.ts";
import type { Digested, Example } from "./work.ts";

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
  const threads = new Threads(options.threads);
  const blocks: PackedDigests[] = [];
  const instructions: Instruction[] = [];
  let examples: Example[] = [];
  const take = (digested: Digested): void => {
    blocks.push(digested.digests);
    examples = keepExamples?.([...examples, ...digested.examples]) ?? [];
  };
  const batches = new Batches(threads, (work, batch) => work.digest(batch, options), take);
  const keys = new Set<string>();
  const lateLabels = new Map<string, Label[]>();

  const readRanges = async ({ name, size }: FileInput): Promise<RangeNotes[] | null> => {
    if (size === null || size < MIN_RANGED_BYTES) return null;
    await batches.drain();
    const before = { count: blocks.length, examples };
    const pool = threads.take(size);
    const notes: RangeNotes[] = [];
    const isRead = await readInRanges<Digested & RangeNotes>({
      file: name,
      size,
      width: () => pool.width,
      work: (range, claim) => pool.run((work) => work.digestRange(range, options, claim)),
      use({ digests, examples: own, ...rest }) {
        if (rest.conversations > 0) take({ digests, examples: own });
        notes.push(rest);
      },
    }).catch((error) => (/^E[A-Z]+:/.test(error.message) ? false : Promise.reject(error)));
    if (isRead) for (const block of blocks.slice(before.count)) for (const key of keysOf(block)) keys.add(key);
    else [blocks.length, examples] = [before.count, before.examples];
    return isRead ? notes : null;
  };

  try {
    const left = await readPaths(paths, options, {
      readRanges,
      onInstruction: (instruction) => instructions.push(instruction),
      async use(conversation, bytes) {
        const { key, labels } = conversation;
        // A reviewer's copy of a conversation brings its labels, and is not another run.
        if (labels.length > 0 && !options.keepCopies && keys.has(key)) {
          lateLabels.set(key, [...(lateLabels.get(key) ?? []), ...labels]);
          return;
        }
        keys.add(key);
        await batches.add(conversation, bytes);
      },
    });
    await batches.drain();
    return { blocks, instructions, lateLabels, left, examples };
  } finally {
    await threads.stop();
  }
}
