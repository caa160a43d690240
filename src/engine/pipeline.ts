import type { Input } from "../formats/containers/documents.ts";
import type { ConversationEvent, ScaleOptions } from "../formats/events.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import { type Problem, UnreadableFile } from "../formats/problem.ts";
import { listOf, readFiles } from "../formats/read.ts";
import type { Instruction } from "../transcript/conversation.ts";
import { InOrder } from "./pool.ts";
import type { Claim, Range, RangeCounts, ReadCounts } from "./range.ts";
import { BLOCK_BYTES, MIN_RANGED_BYTES, readInRanges } from "./ranges.ts";

/** Where conversations go, a block at a time. Several blocks are written at once, and then kept in input order. */
export interface Store<Item, Block> {
  /** How many blocks to have under way. */
  width(): number;
  write(batch: Item[], bytes: number, index: number): Promise<Block>;
  keep?(block: Block): unknown;
  /** Lets threads read a large file by themselves, a block to a range. Null where it must be read in one pass. */
  openRanges?(file: { name: string; size: number }, firstIndex: number): RangeWriter<Block> | null;
}

export interface RangeWriter<Block> {
  /** Calls `readRange`, on any thread. */
  write(range: Range, claim: Claim): Promise<(Block & RangeCounts) | null>;
  commit?(): unknown;
  /** Takes back all that was written and kept since `openRanges`. */
  discard(): unknown;
}

/** Gathers items into blocks of about a megabyte for a store. */
export class Batches<Item, Block> {
  /** The index of the next block. */
  index = 0;
  private batch: Item[] = [];
  private bytes = 0;
  private readonly results = new InOrder();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private sentByTimer: Promise<void> | undefined;

  constructor(
    private readonly store: Store<Item, Block>,
    /** How long a batch may wait to fill, so that a slow pipe still gets its output. */
    private readonly maxWaitMs?: number,
  ) {}

  async add(item: Item, bytes: number): Promise<void> {
    await this.sentByTimer;
    this.batch.push(item);
    this.bytes += bytes;
    if (this.bytes >= BLOCK_BYTES) await this.send();
    else if (this.maxWaitMs !== undefined) {
      this.timer ??= setTimeout(() => {
        // A failure stays in the results, which throw it when they are next used.
        this.sentByTimer = this.send().catch(() => {});
      }, this.maxWaitMs);
    }
  }

  async drain(): Promise<void> {
    await this.send();
    await this.results.drain();
  }

  private async send(): Promise<void> {
    clearTimeout(this.timer);
    const { store, batch, bytes } = this;
    [this.timer, this.batch, this.bytes] = [undefined, [], 0];
    if (batch.length === 0) return;
    await this.results.add(store.write(batch, bytes, this.index++), (block) => store.keep?.(block), store.width());
  }
}

interface PipelineOptions<Item> extends ScaleOptions {
  mappings?: Mapping[];
  maxWaitMs?: number;
  /** Set where `prepare` must see every conversation, which those read in ranges bypass. */
  isOnePass?: boolean;
  /** Makes the store's item of a conversation that is read in one pass. Null leaves it out. */
  prepare(event: ConversationEvent): Item | null;
  /** `files` gave a part of these conversations. The first is their own. */
  onRead?(files: string[], counts: ReadCounts): void;
  onProblem(problem: Problem): void;
  onInstruction?(file: string): void;
  /** How many bytes of a file have been read in ranges. */
  onRange?(bytes: number): void;
}

/** Reads files into a store: a large JSONL file in ranges side by side, and any other in one pass. */
export class Pipeline<Item, Block> {
  conversations = 0;
  synthetic = 0;
  readonly instructions: Instruction[] = [];
  private readonly batches: Batches<Item, Block>;

  constructor(
    private readonly store: Store<Item, Block>,
    private readonly options: PipelineOptions<Item>,
  ) {
    this.batches = new Batches(store, options.maxWaitMs);
  }

  async run(inputs: Iterable<Input> | AsyncIterable<Input>, listed = listOf(inputs)): Promise<this> {
    const { options } = this;
    for await (const event of readFiles(this.notRanged(inputs), options.mappings, options, listed)) {
      if (event.kind === "conversation") await this.add(event);
      else if (event.kind === "instruction") {
        this.instructions.push(event.instruction);
        options.onInstruction?.(event.file);
      } else options.onProblem(event);
    }
    await this.batches.drain();
    return this;
  }

  private async add(event: ConversationEvent): Promise<void> {
    const item = this.options.prepare(event);
    if (item === null) return;
    const { conversation, source, formatName, files } = event;
    this.conversations++;
    if (conversation.synthetic) this.synthetic++;
    const mappings = source.format === "mapped" ? [formatName] : [];
    this.options.onRead?.(files, { conversations: 1, formatNames: [formatName], mappings });
    await this.batches.add(item, source.text.length);
  }

  private async *notRanged(inputs: Iterable<Input> | AsyncIterable<Input>): AsyncGenerator<Input> {
    for await (const input of inputs) if (!(await this.readRanges(input.name, input.size ?? 0))) yield input;
  }

  /** False where the file has to be read from its start. Nothing of it is then kept or counted. */
  private async readRanges(name: string, size: number): Promise<boolean> {
    const { store, batches, options, conversations: before } = this;
    if (size < MIN_RANGED_BYTES || options.isOnePass || !store.openRanges) return false;
    await batches.drain();
    const writer = store.openRanges({ name, size }, batches.index);
    if (!writer) return false;
    const ranges: RangeCounts[] = [];
    const isRead = await readInRanges<Block & RangeCounts>({
      file: name,
      size,
      width: () => store.width(),
      work: writer.write,
      use: async (block, { end }) => {
        const { conversations, synthetic, formatNames, mappings, problems } = block;
        ranges.push({ conversations, synthetic, formatNames, mappings, problems });
        this.conversations += conversations;
        if (conversations > 0) await store.keep?.(block);
        options.onRange?.(end);
      },
      // An unreadable file is read again in one pass, which reports the fault and keeps the records before it.
    }).catch((error) => (error.name === UnreadableFile.NAME ? false : Promise.reject(error)));
    if (!isRead) {
      this.conversations = before;
      await writer.discard();
      return false;
    }
    batches.index += ranges.length;
    for (const counts of ranges) {
      this.synthetic += counts.synthetic;
      options.onRead?.([name], counts);
      for (const problem of counts.problems) options.onProblem(problem);
    }
    await writer.commit?.();
    return true;
  }
}
