import { max, min } from "d3-array";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { isCredential } from "../formats/credentials.ts";
import { metadataOf } from "../formats/fields.ts";
import { loadHasher } from "../formats/identity.ts";
import { cleanSource, reread } from "../formats/read.ts";
import { signatureOf } from "../formats/repeats.ts";
import { withScore } from "../formats/scoring/scores.ts";
import { groupBy } from "../query/grouping.ts";
import type { Conversation } from "../transcript/conversation.ts";
import type { Block, Database, StoredRecord } from "./database.ts";
import type { Address } from "./model.ts";

export async function conversationFrom(
  { key, file, format, scale, joined }: StoredRecord,
  text: string,
): Promise<Conversation> {
  const conversation = await reread({ format, text, scale }, key, file);
  return joined ? withScore(conversation, joined) : conversation;
}

export interface StoredConversation {
  conversation: Conversation;
  record: StoredRecord;
  text: string;
}

/** Null where its dataset has been deleted. */
export async function conversationAt(db: Database, address: Address): Promise<StoredConversation | null> {
  const [read] = await recordsAt(db, [address]);
  return read ? { ...read, conversation: await conversationFrom(read.record, read.text) } : null;
}

const BLOCKS_AT_ONCE = 16;

/** Asks for each block once, and for several at the same time. */
export async function recordsAt(db: Database, addresses: Address[]): Promise<(Cleaned<StoredRecord> | undefined)[]> {
  const found = new Map<Address, Cleaned<StoredRecord> | undefined>();
  const queue = groupBy(addresses, ({ dataset, block }) => `${block} ${dataset}`).values();
  const lanes = Array.from({ length: BLOCKS_AT_ONCE }, async () => {
    for (const own of queue) {
      const block = await db.blocks.get([own[0].dataset, own[0].block]);
      if (!block) continue;
      const wanted = own.filter(({ position }) => position in block.records);
      const read = await recordsOf({
        ...block,
        records: wanted.flatMap(({ position }) => block.records[position] ?? []),
      });
      for (const [at, address] of wanted.entries()) found.set(address, read[at]);
    }
  });
  await Promise.all(lanes);
  return addresses.map((address) => found.get(address));
}

const encoder = new TextEncoder();

/** A record on its way into a block. `bytes` is its text in UTF-8, where that is at hand. */
export type Unplaced = Omit<StoredRecord, "start" | "end"> & { text: string; bytes?: Uint8Array };

export function blockOf(dataset: string, index: number, unplaced: Unplaced[]): Block {
  const parts: Uint8Array[] = [];
  let end = 0;
  const records = unplaced.map(({ text, bytes = encoder.encode(text), ...record }) => {
    parts.push(bytes);
    end += bytes.length;
    return { ...record, start: end - bytes.length, end };
  });
  // A copy, never a slice of the file: in a private window, Chromium stores only a reference to that.
  return { dataset, index, source: new Blob(parts as Uint8Array<ArrayBuffer>[]), records };
}

/** `stale`: what is stored still holds credentials, which these lack. */
interface Cleaned<Stored> {
  record: Stored;
  text: string;
  stale: boolean;
}

/** Earlier releases stored records, and the columns of their scores, with any credentials in them. */
export function cleaned<Stored extends Pick<StoredRecord, "format" | "joined">>(
  record: Stored,
  stored: string,
): Cleaned<Stored> {
  const text = cleanSource({ format: record.format, text: stored });
  const { joined } = record;
  if (!joined || !Object.entries(joined.metadata).some(([name, value]) => isCredential(name, value)))
    return { record, text, stale: text !== stored };
  return { record: { ...record, joined: { ...joined, metadata: metadataOf(joined.metadata, []) } }, text, stale: true };
}

/** Each record of a block with its text, from one read of the blob. */
export async function recordsOf({ source, records }: Block): Promise<Cleaned<StoredRecord>[]> {
  const [from = 0, to = 0] = [min(records, ({ start }) => start), max(records, ({ end }) => end)];
  const bytes = new Uint8Array(await (to - from < source.size ? source.slice(from, to) : source).arrayBuffer());
  const decoder = new TextDecoder();
  return records.map((one) => cleaned(one, decoder.decode(bytes.subarray(one.start - from, one.end - from))));
}

/** A dataset's blocks, one in memory at a time. */
export async function* blocksOf(db: Database, dataset: string): AsyncGenerator<Block> {
  for (const key of await db.blocks.where("dataset").equals(dataset).primaryKeys()) {
    const block = await db.blocks.get(key);
    if (block) yield block;
  }
}

export async function signaturesOf(conversations: Conversation[]): Promise<Block["signed"]> {
  const hasher = await loadHasher();
  return { version: ANALYSIS_VERSION, signatures: conversations.map((one) => signatureOf(one, hasher)) };
}

/** The conversation that has taken the place of one that is gone. */
export async function heirOf(db: Database, key: string): Promise<string | undefined> {
  const isHeir = ({ formerKeys }: StoredRecord): boolean => formerKeys?.includes(key) ?? false;
  // One that is still growing lies in the last blocks.
  return (
    await db.blocks
      .reverse()
      .filter(({ records }) => records.some(isHeir))
      .first()
  )?.records.find(isHeir)?.key;
}
