import { sum } from "d3-array";
import type { Thresholds } from "../analysis/thresholds.ts";
import { BLOCK_BYTES } from "../engine/ranges.ts";
import { type BlockPool, localPool } from "./block-pool.ts";
import type { Database } from "./database.ts";
import type { Progress } from "./model.ts";
import { isCurrent, isNewer, loadPreferences, stampFor } from "./preferences.ts";
import { findScales, SCALES_STORED_SINCE } from "./scales.ts";

/** Makes out-of-date digests again from the stored records. It can be stopped anywhere, and goes on from there. */
export async function reanalyse(
  db: Database,
  onProgress: (progress: Progress) => void,
  pool: BlockPool = localPool(db),
): Promise<void> {
  const { thresholds } = await loadPreferences(db);
  const datasets = await db.datasets.toArray();
  if (datasets.some((one) => one.state === "ready" && isNewer(one))) return;
  const stale = datasets.filter((one) => one.state === "ready" && !isCurrent(one.stamp, thresholds));
  const total = sum(stale, (dataset) => dataset.conversations);
  let conversations = 0;
  for (const { id, stamp: old } of stale) {
    await db.datasets.update(id, { stamp: { version: old.version, thresholds: null } });
    if (old.version < SCALES_STORED_SINCE) await findScales(db, id);
    const editsBefore = await countEdits(db, id);
    await analyseBlocks(db, id, thresholds, pool, (count) => {
      conversations += count;
      onProgress({ done: conversations / total, conversations });
    });
    await db.transaction("rw", db.datasets, async () => {
      // Scores may have changed in blocks that were done.
      if ((await countEdits(db, id)) === editsBefore) await db.datasets.update(id, { stamp: stampFor(thresholds) });
    });
  }
  if (stale.length > 0) await reanalyse(db, onProgress, pool);
}

async function countEdits(db: Database, dataset: string): Promise<number> {
  return (await db.datasets.get(dataset))?.edits ?? 0;
}

export async function analyseBlocks(
  db: Database,
  dataset: string,
  thresholds: Thresholds,
  pool: BlockPool,
  onBlock: (conversations: number) => void,
): Promise<void> {
  const blocks = await db.blocks.where("dataset").equals(dataset).primaryKeys();
  pool.expect(blocks.length * BLOCK_BYTES);
  await pool.each(blocks, (work, [, index]) => work.analyseBlock(dataset, index, thresholds), onBlock);
}
