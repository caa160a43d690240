import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { isCredential } from "../formats/credentials.ts";
import { metadataOf } from "../formats/fields.ts";
import { loadHasher } from "../formats/identity.ts";
import { cleanSource, reread } from "../formats/read.ts";
import { signatureOf } from "../formats/repeats.ts";
import { withScore } from "../formats/scoring/scores.ts";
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

/** Null where its dataset has been deleted. */
export async function conversationAt(
  db: Database,
  { dataset, block: index, position }: Address,
): Promise<{ conversation: Conversation; record: StoredRecord; text: string } | null> {
  const block = await db.blocks.get([dataset, index]);
  const stored = block?.records[position];
  if (!block || !stored) return null;
  const { record, text } = cleaned(stored, await block.source.slice(stored.start, stored.end).text());
  return { conversation: await conversationFrom(record, text), record, text };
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
  const bytes = new Uint8Array(await source.arrayBuffer());
  const decoder = new TextDecoder();
  return records.map((record) => cleaned(record, decoder.decode(bytes.subarray(record.start, record.end))));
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
