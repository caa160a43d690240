import { sum } from "d3-array";
import type { Chunks } from "../../formats/json/values.ts";
import type { Instruction } from "../../transcript/conversation.ts";
import { type BlockPool, localPool } from "../block-pool.ts";
import { blockOf } from "../blocks.ts";
import { type RestoredCheck, restoreCheck } from "../checks/changes.ts";
import { type Database, removeDataset } from "../database.ts";
import { whileImporting } from "../interrupted.ts";
import { restoreLabLine } from "../lab/backup.ts";
import { mergeInto } from "../labels.ts";
import type { Dataset, PreferencesChange, Settlement } from "../model.ts";
import { unusedDatasetName } from "../names.ts";
import { type PendingDataset, type Repeats, removeRepeats, repeatsOf, settlementOf } from "../repeats.ts";
import { randomId } from "../watched.ts";
import { FileNames } from "./file-names.ts";
import { type Line, linesOf } from "./format.ts";
import { takePreferences } from "./preferences.ts";

interface Restored extends Settlement {
  /** These two count only what the workspace did not already hold. */
  conversations: number;
  labels: number;
  checks: RestoredCheck[];
  /** The backup's settings and thresholds that differ from the workspace's, and were not taken. */
  untaken: PreferencesChange | null;
}

/** Adds a backup to the workspace, whole or not at all. What is here already counts once, and labels merge. */
export async function restore(
  db: Database,
  name: string,
  chunks: Chunks,
  pool: BlockPool = localPool(db),
): Promise<Restored> {
  const stored = (await db.reports.toArray()).flatMap(({ files }) => files.filter(({ fingerprint }) => fingerprint));
  const names = new FileNames(stored);
  /** By the id in the backup. A dataset that is here may have gained runs or scores there, so it is read all the same. */
  const added = new Map<string, PendingDataset>();
  const held: Line[] = [];
  const locks: Promise<void>[] = [];
  let release = (): void => {};
  const over = new Promise<void>((resolve) => {
    release = resolve;
  });
  try {
    for await (const line of linesOf(name, chunks)) {
      if (line.part === "block") {
        const id = added.get(line.dataset)?.id;
        if (id) await db.blocks.add(blockOf(id, line.index, names.ofBlock(line)));
      } else if (line.part !== "dataset") held.push(line);
      else {
        const isTaken = (await db.datasets.get(line.id))?.state === "ready";
        const own = { ...names.ofDataset(line), id: isTaken ? randomId() : line.id };
        own.instructions = await newInstructions(db, line);
        locks.push(whileImporting(own.id, () => over));
        added.set(line.id, { id: own.id, files: own.files, restores: line.id });
        held.push(own);
        await begin(db, own);
      }
    }
    return await commit(db, held, names, await repeatsOf(db, pool, [...added.values()]));
  } catch (error) {
    for (const { id } of added.values()) await removeDataset(db, id);
    throw error;
  } finally {
    release();
    await Promise.all(locks);
  }
}

async function newInstructions(db: Database, { instructions }: Line<"dataset">): Promise<Instruction[]> {
  const here = instructions.length > 0 ? await db.instructions.toArray() : [];
  const known = new Set(here.flatMap((own) => own.instructions.map(nameOf)));
  return instructions.filter((instruction) => !known.has(nameOf(instruction)));
}

function nameOf({ task, taskId, shards }: Instruction): string {
  return JSON.stringify([task, taskId, shards.map(({ text }) => text)]);
}

async function begin(
  db: Database,
  { id, name, conversations, synthetic, instructions }: Line<"dataset">,
): Promise<void> {
  // An interrupted restore may have left a part of it.
  if (await db.datasets.get(id)) await removeDataset(db, id);
  await db.datasets.add({
    ...{ id, conversations, synthetic, instructions: instructions.length },
    name: await unusedDatasetName(db, name),
    // Where there are no locks, an unfinished dataset with an old date is taken for dead.
    importedAt: Date.now(),
    state: "importing",
    // Version 0 has the digests made afresh.
    stamp: { version: 0, thresholds: null },
  });
}

async function finish(db: Database, { id, importedAt, files, instructions }: Line<"dataset">): Promise<void> {
  await db.reports.put({ dataset: id, files });
  await db.instructions.put({ dataset: id, instructions });
  // A dataset may have grown while the backup was reading it.
  let conversations = 0;
  await db.blocks
    .where("dataset")
    .equals(id)
    .each(({ records }) => {
      conversations += records.length;
    });
  await db.datasets.update(id, { state: "ready", importedAt, conversations });
}

function commit(db: Database, lines: Line[], names: FileNames, repeats: Repeats): Promise<Restored> {
  const here = (): Promise<Dataset[]> => db.datasets.filter(({ state }) => state === "ready").toArray();
  const size = (datasets: Dataset[]): number => sum(datasets, ({ conversations }) => conversations);
  return db.transaction("rw", db.tables, async () => {
    const before = await here();
    const checks: Restored["checks"] = [];
    for (const line of lines) {
      if (line.part === "dataset") await finish(db, line);
      else if (line.part === "run" || line.part === "prompt" || line.part === "tests") await restoreLabLine(db, line);
      else if (line.part === "check") checks.push(await restoreCheck(db, line.check));
      else if (line.part === "answer") {
        const { part: _, ...answer } = line;
        if (!(await db.asked.get([line.key, line.hash]))) await db.asked.add(answer);
      } else if (line.part === "mapping") {
        const { part: _, ...mapping } = line;
        if (!(await db.mappings.get(line.id))) await db.mappings.add(mapping);
      } else if (line.part === "verdict") {
        const { part: _, ...verdict } = line;
        const judgedAt = (await db.verdicts.get([line.key, line.question]))?.judgedAt ?? -Infinity;
        if (judgedAt < line.judgedAt) await db.verdicts.put(verdict);
      }
    }
    const labels = await mergeInto(
      db,
      lines.flatMap((line) => (line.part === "label" ? line.label : [])),
    );
    const { settings, thresholds } = lines[0] as Line<"start">;
    const theirs = { settings: names.ofSettings(settings), thresholds };
    const untaken = await takePreferences(db, theirs, before.length === 0);
    await removeRepeats(db, repeats);
    for (const line of lines) if (line.part === "dataset") await dropIfEmpty(db, line.id);
    return { conversations: size(await here()) - size(before), labels, checks, untaken, ...settlementOf(repeats) };
  });
}

async function dropIfEmpty(db: Database, id: string): Promise<void> {
  const dataset = await db.datasets.get(id);
  if (dataset && dataset.conversations + dataset.instructions === 0 && !(await db.runs.get(id)))
    await removeDataset(db, id);
}
