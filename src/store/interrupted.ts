import { type Database, removeDataset } from "./database.ts";
import { holding } from "./locks.ts";
import type { ImportResult } from "./model.ts";

/** Holds a lock for as long as the import lives, so that nothing tidies up while it can still write. */
export function whileImporting<Result>(id: string, run: () => Promise<Result>): Promise<Result> {
  return holding(id, run);
}

/** Removes what a stopped import wrote. An import that had finished is kept and returned, because the dataset that it replaced is already gone. */
export async function abandonImport(db: Database, id: string): Promise<ImportResult | null> {
  const dataset = await db.datasets.get(id);
  if (dataset?.state === "ready") return { dataset, files: (await db.reports.get(id))?.files ?? [] };
  await removeDataset(db, id);
  return null;
}

const DAY = 24 * 60 * 60 * 1000;

/** Removes what dead imports left behind, and gives their names. It waits for any that still runs. */
export async function removeInterrupted(db: Database): Promise<string[]> {
  const unfinished = await db.datasets.filter(({ state }) => state === "importing").toArray();
  const removed: string[] = [];
  for (const { id, name, importedAt } of unfinished) {
    await holding(id, async (held) => {
      // Without locks, only its age tells a dead import from a live one.
      if (!held && Date.now() - importedAt < DAY) return;
      if ((await db.datasets.get(id))?.state !== "importing") return;
      await removeDataset(db, id);
      removed.push(name);
    });
  }
  return removed;
}
