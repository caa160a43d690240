import { group, range, sum } from "d3-array";
import type { ReadConversation } from "../engine/memory-store.ts";
import type { Store } from "../engine/pipeline.ts";
import { seenOf } from "../formats/settle.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { mergeLabels } from "../transcript/merge-labels.ts";
import type { CheckedRows } from "./checks/checked-rows.ts";
import { type DigestExtras, type Digests, settleRepeats } from "./digests.ts";
import { findInputs } from "./inputs.ts";
import { rangesHolding, readAgain } from "./known-ranges.ts";
import type { ReadingOptions } from "./options.ts";
import { readPaths } from "./reading.ts";
import { type RowExtras, readRows } from "./rows.ts";

/** Above this size, files are read a second time in place of being held. */
export const MAX_HELD_BYTES = 64 << 20;

/** A store that keeps nothing, and hands each conversation to `use`. */
export function handingTo(use: (read: ReadConversation) => unknown): Store<ReadConversation, ReadConversation[]> {
  return {
    width: () => 1,
    write: async (batch) => batch,
    async keep(batch) {
      for (const read of batch) await use(read);
    },
  };
}

/** Null for each pipe. */
export async function sizesOf(paths: string[], { scores = [], scoresFor }: ReadingOptions): Promise<(number | null)[]> {
  return (await findInputs([...paths, ...scores, ...(scoresFor?.values() ?? [])], () => {})).map(({ size }) => size);
}

interface Choice {
  /** Rules conversations out as they are read, so that they are not held. */
  isWanted?: RowExtras["isWanted"];
  /** Makes the first reading, and chooses among its rows. By default it takes all that match `--where`. */
  read?(extras: DigestExtras): Promise<{ rows: TableRow[]; digests: Digests; checked?: CheckedRows }>;
}

/** Reads all the input, then hands `use` the chosen conversations that are no repeats: from memory, or from a second reading. */
export async function eachConversation(
  paths: string[],
  options: ReadingOptions,
  use: (read: ReadConversation, row?: TableRow) => unknown,
  choice: Choice = {},
): Promise<void> {
  let { isWanted = () => true, read } = choice;
  const sizes = await sizesOf(paths, options);
  const limit = sizes.includes(null) ? Infinity : MAX_HELD_BYTES;
  const held = new Map<number, ReadConversation>();
  let [count, size] = [0, 0];
  const onConversation = (one: ReadConversation): void => {
    const at = count++;
    if (!isWanted(one.conversation)) return;
    size += one.bytes;
    if (size > limit) held.clear();
    else held.set(at, one);
  };
  if (options.where !== undefined || options.checks)
    read ??= (extras) => readRows(paths, options, { ...extras, isWanted, mayBeEmpty: true });
  // Where they cannot be held, threads may read the file without this one seeing each.
  const first = await read?.(sum(sizes) > limit && !choice.isWanted ? {} : { onConversation });
  const blocks = first?.digests.seen.map((load) => load()) ?? [];
  const seen = blocks.flat();
  const signing = handingTo(async ({ conversation, recorded }) => seen.push(await seenOf(conversation, recorded)));
  if (!first) await readPaths(paths, options, signing, { onConversation });
  const { dropped, lateLabels } = first?.digests ?? settleRepeats(seen, options);
  const counting = range(seen.length).filter((at) => !dropped.has(at));
  const rows = new Map(first?.rows.map((row) => [counting[row.position], row]));
  const chosen = new Set(first ? rows.keys() : counting);
  const take = (at: number | undefined, { conversation, bytes }: ReadConversation): unknown => {
    if (!chosen.has(at) || !isWanted(conversation)) return;
    const late = lateLabels.get(conversation.key);
    const labelled = late ? { ...conversation, labels: mergeLabels(late, conversation.labels) } : conversation;
    const row = rows.get(at);
    return use({ conversation: (row && first?.checked?.withFindings(labelled, row)) ?? labelled, bytes }, row);
  };
  for (const [at, one] of held) await take(at, one);
  // Rows that were read earlier come with no conversations.
  if (count > 0 && size <= limit) return;
  const ranges = first && rangesHolding(chosen, blocks, first.digests.ranges);
  if (ranges) return readAgain(ranges, options, take);
  // By file, since a log may have gained lines between the two readings.
  const byFile = group(range(seen.length).reverse(), (at) => seen[at]?.file);
  const again = handingTo((one) => take(byFile.get(one.conversation.readFrom ?? one.conversation.file)?.pop(), one));
  await readPaths(paths, options, again, { isQuiet: true });
}
