import { kindVersions } from "../analysis/kinds/registry.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../analysis/thresholds.ts";
import { type Claim, type Range, type RangeCounts, readRange, type SourcedConversation } from "../engine/range.ts";
import { fingerprintOf } from "../formats/copies.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import { readFiles } from "../formats/read.ts";
import { analysedDigestOf, analysedDigestsOf } from "../query/digest.ts";
import type { Digest } from "../query/table/columns.ts";
import { digestAt, type PackedDigests, packDigests } from "../query/table/packed.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { blockOf, conversationFrom, recordsOf, signaturesOf } from "./blocks.ts";
import type { Block, Database } from "./database.ts";
import { putDigests } from "./digests.ts";
import { readWindows, type Sampled, type Span } from "./estimate/windows.ts";
import { bytesOf, inputOf } from "./files.ts";
import type { ImportFile } from "./model.ts";
import { isCurrent, stampFor } from "./preferences.ts";

const WARM_UP_RUNS = 200;

/** Where a block goes, and how it is analysed. */
export interface BlockTarget {
  dataset: string;
  index: number;
  thresholds: Thresholds;
}

interface RangeOrder extends BlockTarget {
  blob: Blob;
  range: Range;
  mappings: Mapping[];
}

export interface StoredBlock {
  digests: PackedDigests;
}

/** The work on one block, which any worker can do by itself. */
export interface BlockWork {
  storeBatch(target: BlockTarget, batch: SourcedConversation[]): Promise<StoredBlock>;
  storeRange(order: RangeOrder, claim: Claim): Promise<(StoredBlock & RangeCounts & { fingerprint: string }) | null>;
  /** Stores nothing. */
  sample(windows: Span[][], mappings: Mapping[], thresholds: Thresholds): Promise<Sampled | null>;
  /** Analyses the first conversations of each file and drops the result, so that the detectors are compiled. */
  warmUp(files: ImportFile[]): Promise<void>;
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
      return { ...(await putBlock(db, target, records)), ...counts, fingerprint: (await fingerprint) ?? "" };
    },
    sample: (windows, mappings, thresholds) =>
      readWindows(windows, mappings, (conversations) => analysedDigestsOf(conversations, thresholds)),
    async warmUp(files) {
      for (const file of files) {
        const conversations: Conversation[] = [];
        for await (const event of readFiles([inputOf(file)]))
          if (event.kind === "conversation" && conversations.push(event.conversation) === WARM_UP_RUNS) break;
        await signaturesOf(conversations);
        packDigests(analysedDigestsOf(conversations, DEFAULT_THRESHOLDS));
      }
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
  { dataset, index, thresholds }: BlockTarget,
  incoming: SourcedConversation[],
): Promise<StoredBlock> {
  if (incoming.length === 0) return { digests: packDigests([]) };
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
  const conversations = incoming.map(({ conversation }) => conversation);
  block.signed = await signaturesOf(conversations);
  const digests = packDigests(analysedDigestsOf(conversations, thresholds));
  await db.transaction("rw", [db.datasets, db.blocks, db.digests], async () => {
    if (!(await db.datasets.get(dataset))) return;
    await db.blocks.add(block);
    await putDigests(db, { dataset, index, stamp: stampFor(thresholds), digests });
  });
  return { digests };
}

/** All of a block that can change while it is being analysed. */
function joinedScoresOf({ records }: Block): string {
  return JSON.stringify(records.map(({ key, start, scale, joined }) => [key, start, scale, joined]));
}
