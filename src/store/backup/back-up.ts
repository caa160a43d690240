import { blocksOf, recordsOf } from "../blocks.ts";
import { loadChecks } from "../checks/stored.ts";
import type { Database } from "../database.ts";
import { labLines } from "../lab/backup.ts";
import { loadPreferences } from "../preferences.ts";
import { BACKUP_VERSION } from "./format.ts";

/** All that is stored but the digests, which are derived. */
export async function backUp(db: Database): Promise<Blob> {
  const ids = await db.datasets.toCollection().primaryKeys();
  const backup = await written(db);
  // A dataset that was deleted meanwhile would be there in part.
  return (await db.datasets.bulkGet(ids)).includes(undefined) ? backUp(db) : backup;
}

async function written(db: Database): Promise<Blob> {
  const lines: Blob[] = [];
  const write = (line: object): number =>
    lines.push(new Blob([JSON.stringify(line, (_, value) => (value instanceof Map ? [...value] : value)), "\n"]));
  write({ turnscopeBackup: BACKUP_VERSION, part: "start", ...(await loadPreferences(db)) });
  for (const { id, name, importedAt, conversations, synthetic } of await db.datasets
    .filter(({ state }) => state === "ready")
    .toArray()) {
    const [files, instructions] = [
      (await db.reports.get(id))?.files ?? [],
      (await db.instructions.get(id))?.instructions ?? [],
    ];
    write({ part: "dataset", id, name, importedAt, conversations, synthetic, files, instructions });
    for await (const block of blocksOf(db, id)) {
      const records = (await recordsOf(block)).map(({ record: { start: _, end: __, ...record }, text }) => ({
        ...record,
        text,
      }));
      write({ part: "block", dataset: id, index: block.index, records });
    }
  }
  for (const verdict of await db.verdicts.toArray()) write({ part: "verdict", ...verdict });
  for (const check of await loadChecks(db)) write({ part: "check", check });
  for (const answer of await db.asked.toArray()) write({ part: "answer", ...answer });
  for (const { label } of await db.labels.toArray()) write({ part: "label", label });
  for (const mapping of await db.mappings.toArray()) write({ part: "mapping", ...mapping });
  for await (const line of labLines(db)) write(line);
  write({ part: "end", lines: lines.length });
  return new Blob(lines);
}
