import { group, range } from "d3-array";
import type { ReadConversation } from "../engine/memory-store.ts";
import type { Store } from "../engine/pipeline.ts";
import { type Seen, type Settled, seenOf } from "../formats/settle.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { mergeLabels } from "../transcript/merge-labels.ts";
import { settleRepeats } from "./digests.ts";
import { findInputs } from "./inputs.ts";
import type { ReadingOptions } from "./options.ts";
import { readPaths } from "./reading.ts";
import { readRows } from "./rows.ts";

/** Above this size, files are read a second time in place of being held. */
export const MAX_HELD_BYTES = 64 << 20;

type Use = (conversation: Conversation, bytes: number) => unknown;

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

/** Gives back some of the conversations of a first reading: from memory where they fit, else from their files. */
export class Rereader {
  /** By position in the first reading. Null once they have outgrown the limit. */
  private held: Map<number, Parameters<Use>> | null = new Map();
  private count = 0;
  private bytes = 0;

  private constructor(
    private readonly paths: string[],
    private readonly options: ReadingOptions,
    private readonly limit: number,
    private readonly isWanted: (conversation: Conversation) => boolean,
  ) {}

  static async of(paths: string[], options: ReadingOptions, isWanted = (_: Conversation) => true): Promise<Rereader> {
    const hasPipe = (await sizesOf(paths, options)).includes(null);
    return new Rereader(paths, options, hasPipe ? Infinity : MAX_HELD_BYTES, isWanted);
  }

  /** Takes each conversation of the first reading. */
  readonly onConversation = (conversation: Conversation, bytes: number): void => {
    const at = this.count++;
    if (!this.isWanted(conversation)) return;
    this.bytes += bytes;
    if (this.bytes > this.limit) this.held = null;
    this.held?.set(at, [conversation, bytes]);
  };

  /** `positions` count among the conversations that are no repeats, as a row's does. By default it takes them all. */
  async each({ seen, dropped, lateLabels }: Settled & { seen: Seen[] }, use: Use, positions?: number[]): Promise<void> {
    const counting = range(seen.length).filter((at) => !dropped.has(at));
    const chosen = new Set(positions?.map((position) => counting[position]) ?? counting);
    const take = (at: number | undefined, conversation: Conversation, bytes: number): unknown => {
      if (!chosen.has(at) || !this.isWanted(conversation)) return;
      const late = lateLabels.get(conversation.key);
      return use(late ? { ...conversation, labels: mergeLabels(late, conversation.labels) } : conversation, bytes);
    };
    for (const [at, read] of this.held ?? []) await take(at, ...read);
    if (this.held) return;
    // By file, since a log may have gained lines between the two readings.
    const byFile = group(range(seen.length).reverse(), (at) => seen[at]?.file);
    const store = handingTo(({ conversation, bytes }) =>
      take(byFile.get(conversation.readFrom ?? conversation.file)?.pop(), conversation, bytes),
    );
    await readPaths(this.paths, this.options, store, { isQuiet: true });
  }
}

/** Hands `use` the wanted conversations that are no repeats and match `--where`, once all the input has been read. */
export async function eachConversation(
  paths: string[],
  options: ReadingOptions,
  use: Use,
  isWanted?: (conversation: Conversation) => boolean,
): Promise<void> {
  const rereader = await Rereader.of(paths, options, isWanted);
  const { onConversation } = rereader;
  if (options.where !== undefined) {
    const { rows, digests } = await readRows(paths, options, { mayBeEmpty: true, onConversation });
    const positions = rows.map(({ position }) => position);
    return rereader.each(digests, use, positions);
  }
  const seen: Seen[] = [];
  const store = handingTo(async ({ conversation, recorded }) => seen.push(await seenOf(conversation, recorded)));
  await readPaths(paths, options, store, { onConversation });
  await rereader.each({ ...settleRepeats(seen, options), seen }, use);
}
