import type { ReadConversation } from "../engine/memory-store.ts";
import { type Claim, type Range, readRange } from "../engine/range.ts";
import type { Seen } from "../formats/settle.ts";
import { UsageError } from "./errors.ts";
import { bytesOf } from "./inputs.ts";
import type { ReadingOptions } from "./options.ts";

/** A range as the first reading found it. */
interface KnownRange {
  range: Range;
  keys: string[];
  /** The position of its first conversation among all that were read. */
  first: number;
}

/** The ranges that hold the conversations at these positions. Null if one of them was not read in a range. */
export function rangesHolding(
  positions: Set<number | undefined>,
  blocks: Seen[][],
  ranges: (Range | undefined)[],
): KnownRange[] | null {
  const known: KnownRange[] = [];
  let first = 0;
  for (const [index, runs] of blocks.entries()) {
    const range = ranges[index];
    if (runs.some((_, at) => positions.has(first + at))) {
      if (!range) return null;
      known.push({ range, keys: runs.map(({ key }) => key), first });
    }
    first += runs.length;
  }
  return known;
}

/** Reads only these ranges again, so that a few conversations of a large file come back at once. */
export async function readAgain(
  known: KnownRange[],
  { mapping = [] }: ReadingOptions,
  use: (position: number, read: ReadConversation) => unknown,
): Promise<void> {
  for (const { range, keys, first } of known) {
    const isSame = (hashes: string[]): boolean =>
      keys.every((key, at) => at < hashes.length && key.startsWith(hashes[at] ?? ""));
    const claim: Claim = async (summary) => (summary && isSame(summary.hashes) ? { linesBefore: 0, keys } : null);
    const read = await readRange((start, end) => bytesOf(range.file, start, end), range, mapping, claim);
    if (!read) throw new UsageError(`${range.file} changed while it was read`);
    // A last line that was cut short may have been finished since.
    for (const [at, { conversation, text }] of read.records.slice(0, keys.length).entries())
      await use(first + at, { conversation, bytes: text.length });
  }
}
