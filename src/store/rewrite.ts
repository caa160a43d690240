import Dexie from "dexie";
import type { Thresholds } from "../analysis/thresholds.ts";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import type { Signature } from "../formats/repeats.ts";
import type { Digest } from "../query/table/columns.ts";
import { digestAt, packDigests } from "../query/table/packed.ts";
import { blockOf, recordsOf, type Unplaced } from "./blocks.ts";
import type { Database, StoredRecord } from "./database.ts";
import { putDigests } from "./digests.ts";
import { stampFor } from "./preferences.ts";

export interface Addition {
  record: Unplaced;
  signature: Signature;
  digest: Digest;
}

/**
 * Takes records out of a block and adds others, without analysing any again. `edits` goes by position: null
 * takes a record out. It runs in the caller's transaction, and gives the records as they then lie.
 */
export async function rewriteBlock(
  db: Database,
  [dataset, index]: [string, number],
  edits: (Partial<StoredRecord> | null)[],
  added: Addition[] = [],
  thresholds?: Thresholds,
): Promise<StoredRecord[]> {
  const [block, stored] = [await db.blocks.get([dataset, index]), await db.digests.get([dataset, index])];
  const records = block?.records.flatMap((record, at) => (edits[at] === null ? [] : { ...record, ...edits[at] })) ?? [];
  if (records.length + added.length === 0) {
    await db.blocks.delete([dataset, index]);
    await db.digests.delete([dataset, index]);
    return [];
  }
  if (block && added.length === 0 && !edits.includes(null)) {
    await db.blocks.put({ ...block, records });
    return records;
  }
  const isKept = (_: unknown, at: number): boolean => edits[at] !== null;
  const { version = ANALYSIS_VERSION, signatures = [] } = block?.signed ?? {};
  const signed = { version, signatures: [...signatures.filter(isKept), ...added.map(({ signature }) => signature)] };
  // The text goes too, since an earlier release may have stored a credential in it.
  const kept = block ? await Dexie.waitFor(recordsOf({ ...block, records })) : [];
  const unplaced = [...kept.map(({ record, text }) => ({ ...record, text })), ...added.map(({ record }) => record)];
  const rewritten = blockOf(dataset, index, unplaced);
  await db.blocks.put({ ...rewritten, signed: block && !block.signed ? undefined : signed });
  const stamp = stored?.stamp ?? (!block && thresholds && stampFor(thresholds));
  if (stamp && stamp.version === ANALYSIS_VERSION) {
    const earlier = stored ? Array.from({ length: stored.digests.count }, (_, at) => digestAt(stored.digests, at)) : [];
    const digests = packDigests([...earlier.filter(isKept), ...added.map(({ digest }) => digest)]);
    await putDigests(db, { dataset, index, stamp, digests });
  }
  return rewritten.records;
}
