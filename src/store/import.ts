import { type BlockPool, localPool } from "./block-pool.ts";
import { storeFiles } from "./block-store.ts";
import { type Database, removeDataset } from "./database.ts";
import { ImportReports } from "./import-reports.ts";
import { whileImporting } from "./interrupted.ts";
import { mergeInto } from "./labels.ts";
import { savedMappings } from "./mappings.ts";
import type { Dataset, FileReport, ImportRequest, ImportResult, Progress } from "./model.ts";
import { unusedDatasetName } from "./names.ts";
import { loadPreferences, stampFor } from "./preferences.ts";
import { analyseBlocks } from "./reanalyse.ts";
import { noteRepeats, type Repeats, removeRepeats, repeatsOf, settlementOf } from "./repeats.ts";
import { joinLoneScores, joinScores } from "./scores.ts";

export function importFiles(
  db: Database,
  request: ImportRequest,
  onProgress: (progress: Progress) => void,
  pool: BlockPool = localPool(db),
): Promise<ImportResult> {
  return whileImporting(request.id, async () => {
    try {
      const result = await store(db, request, onProgress, pool);
      if (!result.dataset) await removeDataset(db, request.id);
      return result;
    } catch (error) {
      await removeDataset(db, request.id);
      throw error;
    }
  });
}

async function store(
  db: Database,
  request: ImportRequest,
  report: (progress: Progress) => void,
  pool: BlockPool,
): Promise<ImportResult> {
  const { id, replaces, watched } = request;
  const { thresholds, settings } = await loadPreferences(db);
  const begun: Dataset = {
    id,
    name: await unusedDatasetName(db, request.name, replaces),
    importedAt: Date.now(),
    state: "importing",
    ...(watched && { watched }),
    stamp: stampFor(thresholds),
    conversations: 0,
    instructions: 0,
    synthetic: 0,
  };
  const reports = await ImportReports.start(db, request);
  const mappings = (await savedMappings(db)).map(({ mapping }) => mapping);
  await db.datasets.add(begun);
  const setup = { db, pool, reports, mappings, settings, target: { dataset: id, thresholds } };
  const { conversations, synthetic, instructions, labels } = await storeFiles(request, setup, report);
  const files = await withScores(db, request, await reports.finish(), conversations > 0);
  if (conversations + instructions.length === 0) {
    await mergeInto(db, labels);
    return { dataset: null, files };
  }
  const repeats: Repeats = request.keepCopies
    ? new Map()
    : await repeatsOf(db, pool, [{ id, files, watched }], replaces);
  // Joined scores put the digests of their blocks out of date.
  if (files.some(({ scored }) => scored)) await analyseBlocks(db, id, thresholds, pool, () => {});
  const dataset: Dataset = {
    ...begun,
    state: "ready",
    conversations,
    synthetic,
    instructions: instructions.length,
  };
  return db.transaction("rw", db.tables, async () => {
    if (!(await db.datasets.get(id))) throw new Error("Its dataset was deleted before it ended.");
    await mergeInto(db, labels);
    await db.reports.put({ dataset: id, files });
    await db.instructions.add({ dataset: id, instructions });
    await db.cursors.bulkAdd(request.files.flatMap(({ cursor }) => (cursor ? { ...cursor, dataset: id } : [])));
    await db.datasets.put(dataset);
    if (replaces) await removeDataset(db, replaces);
    await removeRepeats(db, repeats);
    if (repeats.size === 0) return { dataset, files };
    const own = [...repeats].filter(([run]) => run.dataset === id);
    // The stored report knows of the scales that were handed on, but goes with a dataset that is left empty.
    noteRepeats(
      files,
      own.map(([run]) => run),
    );
    const foundIn = [...new Set(own.map(([, { heir }]) => heir.dataset))];
    const stored = (await db.reports.get(id))?.files.slice(0, files.length);
    return { dataset: (await db.datasets.get(id)) ?? null, files: stored ?? files, foundIn, ...settlementOf(repeats) };
  });
}

/** Joins files of scores to the transcripts of this import, or to an earlier dataset if it has none. */
async function withScores(
  db: Database,
  request: ImportRequest,
  files: FileReport[],
  hasOwn: boolean,
): Promise<FileReport[]> {
  const names = new Set(
    files.flatMap(({ name, problems }) =>
      problems.some(({ kind, file, remedy }) => kind === "unreadable" && file === name && remedy === "scores")
        ? name
        : [],
    ),
  );
  const own = files.flatMap(({ name, copyOf }, at) => {
    const blob = request.files[at]?.blob;
    // Two models can have the same scores, so a file of those is never a copy.
    return blob && names.has(copyOf?.dataset === request.id ? copyOf.file : name) ? { name, blob, at } : [];
  });
  const joined = hasOwn && own.length > 0 ? await joinScores(db, own, request.id) : [];
  if (!hasOwn) for (const file of own) joined.push(...(await joinLoneScores(db, file)));
  const byPlace = new Map(own.map(({ at }, place) => [at, joined[place]]));
  return files.map((report, at) => byPlace.get(at) ?? report);
}
