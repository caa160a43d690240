import type { Thresholds } from "../../analysis/thresholds.ts";
import { analysedDigestOf } from "../../query/digest.ts";
import type { Digest } from "../../query/table/columns.ts";
import { conversationFrom, recordsOf } from "../blocks.ts";
import type { Database, StoredRecord } from "../database.ts";
import { isCurrent } from "../preferences.ts";

/** Each addition writes the last block again, so this bounds the cost of one. */
const TAIL_BYTES = 256 << 10;

/** The block that a growing dataset is filling. */
export interface Tail {
  index: number;
  /** The revision of its stored digests, or null while it is empty. */
  revision: number | null;
  texts: string[];
  records: StoredRecord[];
  digests: Digest[];
}

/** The block to add to. `held`, from the last addition, is used unless someone else has written since. */
export async function tailOf(db: Database, dataset: string, thresholds: Thresholds, held: Tail | null): Promise<Tail> {
  const [, index = -1] = (await db.blocks.where("dataset").equals(dataset).primaryKeys()).at(-1) ?? [];
  const fresh: Tail = { index: index + 1, revision: null, texts: [], records: [], digests: [] };
  const stored = await db.digests.get([dataset, index]);
  // A re-analysis may be at work on a block that is out of date, and would write over the digests of what was added.
  if (!stored || !isCurrent(stored.stamp, thresholds) || stored.digests.waiting > 0) return fresh;
  if (held?.index === index && held.revision === stored.revision) return isFull(held) ? fresh : held;
  const block = await db.blocks.get([dataset, index]);
  if (!block || isFull(block)) return fresh;
  const tail: Tail = { index, revision: stored.revision, texts: [], records: block.records, digests: [] };
  for (const { record, text } of await recordsOf(block)) {
    tail.texts.push(text);
    tail.digests.push(analysedDigestOf(await conversationFrom(record, text), thresholds));
  }
  return tail;
}

/** Whether its block has been written to, or given scores, since `tailOf`. */
export async function isOutdated(db: Database, dataset: string, tail: Tail, thresholds: Thresholds): Promise<boolean> {
  const stored = await db.digests.get([dataset, tail.index]);
  return stored !== undefined && (stored.revision !== tail.revision || !isCurrent(stored.stamp, thresholds));
}

export function endOf(records: StoredRecord[]): number {
  return records.at(-1)?.end ?? 0;
}

function isFull({ records }: { records: StoredRecord[] }): boolean {
  return endOf(records) >= TAIL_BYTES;
}
