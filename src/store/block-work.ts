import { kindVersions } from "../analysis/kinds/registry.ts";
import type { Thresholds } from "../analysis/thresholds.ts";
import { type Claim, type Range, type RangeCounts, readRange, type SourcedConversation } from "../engine/range.ts";
import { fingerprintOf } from "../formats/copies.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import { analysedDigestOf, carriedBy, listedDigestOf } from "../query/digest.ts";
import type { Digest } from "../query/table/columns.ts";
import { digestAt, packDigests } from "../query/table/packed.ts";
import { blockOf, conversationFrom, recordsOf, signaturesOf } from "./blocks.ts";
import type { Block, Database } from "./database.ts";
import { putDigests } from "./digests.ts";
import { bytesOf } from "./files.ts";
import { isCurrent, stampFor } from "./preferences.ts";

/** Where analysis is deferred, one block in this many is analysed at once, so that there are figures to show. */
const SAMPLED_BLOCKS = 100;

/** Where a block goes, and how it is analysed. */
export interface BlockTarget {
  dataset: string;
  index: number;
  thresholds: Thresholds;
  /** Its conversations are only listed for now. */
  isDeferred: boolean;
}

interface RangeOrder extends BlockTarget {
  blob: Blob;
  range: Range;
  mappings: Mapping[];
}

/** The work on one block, which any worker can do by itself. */
export interface BlockWork {
  storeBatch(target: BlockTarget, batch: SourcedConversation[]): Promise<void>;
  storeRange(order: RangeOrder, claim: Claim): Promise<(RangeCounts & { fingerprint: string }) | null>;
  /** Makes its digests again if they are out of date, and gives the number of its conversations. */
  analyseBlock(dataset: string, index: number, thresholds: Thresholds): Promise<number>;
  /** Makes and keeps the signatures of its records, as they were before any score was joined. */
  signBlock(dataset: string, index: number): Promise<Block["signed"]>;
}

export function blockWorkOn(db: Database): BlockWork {
  const work: BlockWork = {
    storeBatch: (target, batch) => putBlock(db, target, batch),
    async storeRange({ blob, range, mappings, ...target }, claim) {
      let fingerprint: Promise<string> | undefined;
      const readBytes = async (start: number, end: number): Promise<Uint8Array> => {
        const bytes = await bytesOf(blob, start, end);
        // The first read holds the whole range, which spares the file a second reading.
        fingerprint ??= fingerprintOf([bytes.subarray(range.start - start, range.end - start)]);
        return bytes;
      };
      const read = await readRange(readBytes, range, mappings, claim);
      if (!read) return null;
      const { records, ...counts } = read;
      await putBlock(db, target, records);
      return { ...counts, fingerprint: (await fingerprint) ?? "" };
    },
    async signBlock(dataset, index) {
      const block = await db.blocks.get([dataset, index]);
      const conversations = [];
      for (const { record, text } of block ? await recordsOf(block) : []) {
        conversations.push(await conversationFrom({ ...record, joined: undefined }, text));
      }
      const signed = await signaturesOf(conversations);
      await db.blocks.update([dataset, index], (latest) => {
        if (latest.records.length === conversations.length) latest.signed = signed;
      });
      return signed;
    },
    async analyseBlock(dataset, index, thresholds) {
      const stored = await db.digests.get([dataset, index]);
      const isWhole = stored?.digests.waiting === 0;
      if (isWhole && isCurrent(stored.stamp, thresholds)) return stored.digests.count;
      const kinds = isWhole && isCurrent({ ...stored.stamp, kinds: kindVersions() }, thresholds) && stored.stamp.kinds;
      const block = await db.blocks.get([dataset, index]);
      const digests: Digest[] = [];
      const records = block ? await recordsOf(block) : [];
      for (const { record, text } of records) {
        // Where only kinds have changed, what the others found stands.
        const earlier = kinds ? { digest: digestAt(stored.digests, digests.length), kinds } : undefined;
        digests.push(analysedDigestOf(await conversationFrom(record, text), thresholds, earlier));
      }
      const packed = { dataset, index, stamp: stampFor(thresholds), digests: packDigests(digests) };
      const isSettled = await db.transaction("rw", [db.blocks, db.digests, db.answers], async () => {
        const latest = await db.blocks.get([dataset, index]);
        if (!block || !latest) return true;
        if (joinedScoresOf(latest) !== joinedScoresOf(block)) return false;
        if (records.some(({ stale }) => stale)) {
          if (JSON.stringify(latest.records) !== JSON.stringify(block.records)) return false;
          const clean = records.map(({ record, text }) => ({ ...record, text }));
          await db.blocks.put({ ...latest, ...blockOf(dataset, index, clean) });
          await db.answers.clear();
        }
        await putDigests(db, packed);
        return true;
      });
      return isSettled ? digests.length : work.analyseBlock(dataset, index, thresholds);
    },
  };
  return work;
}

/** Stores a block with its digests. Nothing is written once its dataset has been removed. */
async function putBlock(
  db: Database,
  { dataset, index, thresholds, isDeferred }: BlockTarget,
  incoming: SourcedConversation[],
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
      const isNow = !isDeferred || carried || index % SAMPLED_BLOCKS === 1;
      return isNow ? analysedDigestOf(conversation, thresholds, carried) : listedDigestOf(conversation);
    }),
  );
  await db.transaction("rw", [db.datasets, db.blocks, db.digests], async () => {
    if (!(await db.datasets.get(dataset))) return;
    await db.blocks.add(block);
    await putDigests(db, { dataset, index, stamp: stampFor(thresholds), digests });
  });
}

/** All of a block that can change while it is being analysed. */
function joinedScoresOf({ records }: Block): string {
  return JSON.stringify(records.map(({ key, start, scale, joined }) => [key, start, scale, joined]));
}
