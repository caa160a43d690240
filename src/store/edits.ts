import type { Join } from "../formats/scoring/joiner.ts";
import type { Database, StoredRecord } from "./database.ts";
import type { FileReport } from "./model.ts";

/**
 * Changes what is kept beside a dataset's source records, whole or not at all. `edit` says whether it changed a record.
 * The digests of those blocks are then out of date.
 */
export function editDataset(
  db: Database,
  id: string,
  edit: (record: StoredRecord, block: number) => boolean,
  editReports: (files: FileReport[]) => FileReport[],
): Promise<void> {
  return db.transaction("rw", [db.datasets, db.reports, db.blocks, db.digests], async () => {
    const dataset = await db.datasets.get(id);
    if (!dataset) throw new Error("The dataset has been deleted.");
    for (const block of await db.blocks.where("dataset").equals(id).toArray()) {
      if (!block.records.map((record) => edit(record, block.index)).includes(true)) continue;
      await db.blocks.put(block);
      await db.digests.update([id, block.index], { "stamp.thresholds": null });
    }
    await db.datasets.update(id, { "stamp.thresholds": null, edits: (dataset.edits ?? 0) + 1 });
    await db.reports.put({ dataset: id, files: editReports((await db.reports.get(id))?.files ?? []) });
  });
}

/** Scores that were stored without their file's name count as one join, under an empty name. */
export function joinsOf({ joined }: StoredRecord): Join[] {
  return joined ? (joined.joins ?? [{ ...joined, file: "" }]) : [];
}

/** The score comes from the last join in use that has one. */
export function setJoins(record: StoredRecord, joins: Join[]): true {
  const used = joins.filter(({ isHeld }) => !isHeld);
  const score = used.findLast((join) => join.score !== null)?.score ?? null;
  const metadata = Object.assign({}, ...used.map((join) => join.metadata));
  const checks = used.findLast((join) => join.checks)?.checks;
  record.joined = joins.length > 0 ? { score, metadata, ...(checks && { checks }), joins } : undefined;
  return true;
}

/** Where a dataset's scores come from. */
export interface ScoreSources {
  /** For each file of runs or of scores. Empty where it is 0 to 1. */
  scales: Map<string, string>;
  joins: { file: string; used: number; held: number }[];
}

export async function scoreSourcesOf(db: Database, dataset: string): Promise<ScoreSources> {
  const scales = new Map<string, string>();
  const joins = new Map<string, ScoreSources["joins"][number]>();
  const noteScale = ({ file, scale = "" }: Pick<StoredRecord, "file" | "scale">): void => {
    if (file && !scales.get(file)) scales.set(file, scale);
  };
  for (const { records } of await db.blocks.where("dataset").equals(dataset).toArray()) {
    for (const record of records) {
      noteScale(record);
      for (const join of joinsOf(record)) {
        noteScale(join);
        const counts = joins.get(join.file) ?? { file: join.file, used: 0, held: 0 };
        counts[join.isHeld ? "held" : "used"]++;
        joins.set(join.file, counts);
      }
    }
  }
  return { scales, joins: [...joins.values()] };
}
