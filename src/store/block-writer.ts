import type { Thresholds } from "../analysis/thresholds.ts";
import type { SourceRecord } from "../formats/events.ts";
import { analysedDigestOf, carriedBy, listedDigestOf } from "../query/digest.ts";
import { packDigests } from "../query/table/packed.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { blockOf, signaturesOf } from "./blocks.ts";
import type { Database } from "./database.ts";
import { putDigests } from "./digests.ts";
import { stampFor } from "./preferences.ts";

export const BLOCK_BYTES = 1 << 20;
/** One block in this many is analysed as it is stored, so that a long import has figures to show. The first is only listed, to be quick. */
const ANALYSED_AT_ONCE = 100;

const encoder = new TextEncoder();

/** Where a block goes. */
export interface Shelf {
  dataset: string;
  index: number;
  thresholds: Thresholds;
}

export interface Incoming extends SourceRecord {
  file: string;
  conversation: Conversation;
  /** The text in UTF-8, where that is at hand. */
  bytes?: Uint8Array;
}

/** Stores a block with its digests. Nothing is written once its dataset has been removed. */
export async function putBlock(
  db: Database,
  { dataset, index, thresholds }: Shelf,
  incoming: Incoming[],
): Promise<void> {
  if (incoming.length === 0) return;
  const block = blockOf(
    dataset,
    index,
    incoming.map(({ conversation: { key }, file, format, line, text, bytes, scale }) => ({
      ...(scale && { scale }),
      key,
      file,
      format,
      line,
      text,
      bytes,
    })),
  );
  block.signed = await signaturesOf(incoming.map(({ conversation }) => conversation));
  const digests = packDigests(
    incoming.map(({ conversation }) => {
      const carried = carriedBy(conversation, thresholds);
      const isNow = carried || index % ANALYSED_AT_ONCE === 1;
      return isNow ? analysedDigestOf(conversation, thresholds, carried) : listedDigestOf(conversation);
    }),
  );
  await db.transaction("rw", [db.datasets, db.blocks, db.digests], async () => {
    if (!(await db.datasets.get(dataset))) return;
    await db.blocks.add(block);
    await putDigests(db, { dataset, index, stamp: stampFor(thresholds), digests });
  });
}

/** Fills a dataset's blocks one after another. */
export class BlockWriter {
  private index = 0;
  private size = 0;
  private incoming: Incoming[] = [];

  constructor(
    private readonly db: Database,
    private readonly dataset: string,
    private readonly thresholds: Thresholds,
  ) {}

  async add(record: Incoming): Promise<void> {
    const bytes = encoder.encode(record.text);
    this.incoming.push({ ...record, bytes });
    this.size += bytes.length;
    if (this.size >= BLOCK_BYTES) await this.flush();
  }

  async flush(): Promise<void> {
    const { incoming } = this;
    this.incoming = [];
    this.size = 0;
    if (incoming.length > 0) await putBlock(this.db, this.shelf(this.index++), incoming);
  }

  shelf(index: number): Shelf {
    return { dataset: this.dataset, index, thresholds: this.thresholds };
  }

  /** Leaves the next blocks to others, and gives the index of the first. */
  async reserve(count: number): Promise<number> {
    await this.flush();
    this.index += count;
    return this.index - count;
  }

  /** Takes back what was reserved. */
  async discardFrom(index: number): Promise<void> {
    const { db, dataset } = this;
    this.index = index;
    await db.transaction("rw", [db.blocks, db.digests], async () => {
      for (const table of [db.blocks, db.digests]) {
        await table.where("[dataset+index]").between([dataset, index], [dataset, Infinity]).delete();
      }
    });
  }
}
