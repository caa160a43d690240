import { BlockWriter } from "./block-writer.ts";
import { alone, type Crew } from "./crew.ts";
import { type Database, removeDataset } from "./database.ts";
import { ImportReports } from "./import-reports.ts";
import { Intake } from "./intake.ts";
import { whileImporting } from "./interrupted.ts";
import { mergeInto } from "./labels.ts";
import { savedMappings } from "./mappings.ts";
import {
  type Dataset,
  type FileReport,
  type ImportRequest,
  type ImportResult,
  isLong,
  type Progress,
} from "./model.ts";
import { unusedDatasetName } from "./names.ts";
import { loadPreferences, stampFor } from "./preferences.ts";
import { analyseBlocks } from "./reanalyse.ts";
import { noteRepeats, type Repeats, removeRepeats, repeatsOf, settlementOf } from "./repeats.ts";
import { joinLoneScores, joinScores } from "./scores.ts";

/** Of the time of an import that is analysed before it ends. */
const READING_SHARE = 0.3;

export function importFiles(
  db: Database,
  request: ImportRequest,
  onProgress: (progress: Progress) => void,
  crew: Crew = alone(db),
): Promise<ImportResult> {
  return whileImporting(request.id, async () => {
    try {
      const result = await store(db, request, onProgress, crew);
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
  crew: Crew,
): Promise<ImportResult> {
  const { id, replaces } = request;
  const { thresholds } = await loadPreferences(db);
  const begun: Dataset = {
    id,
    name: await unusedDatasetName(db, request.name, replaces),
    importedAt: Date.now(),
    state: "importing",
    stamp: stampFor(thresholds),
    conversations: 0,
    instructions: 0,
    synthetic: 0,
  };
  // A long import ends once all is listed. Its stamp then has the analysis go on in the background.
  const share = isLong(request) ? 1 : READING_SHARE;
  const reports = await ImportReports.start(db, request);
  const intake = new Intake({
    ...{ request, reports, crew },
    writer: new BlockWriter(db, id, thresholds),
    mappings: (await savedMappings(db)).map(({ mapping }) => mapping),
    onProgress: ({ done, conversations }) => report({ done: done * share, conversations }),
  });
  await db.datasets.add(begun);
  await intake.run();
  const { conversations, synthetic, instructions, labels } = intake;
  const files = await withScores(db, request, await reports.finish(), conversations > 0);
  if (conversations + instructions.length === 0) {
    await mergeInto(db, labels);
    return { dataset: null, files };
  }
  const repeats: Repeats = request.keepCopies ? new Map() : await repeatsOf(db, crew, [{ id, files }], replaces);
  let analysed = 0;
  if (!isLong(request)) {
    await analyseBlocks(db, id, thresholds, crew, (count) => {
      analysed += count;
      report({ done: share + ((1 - share) * analysed) / conversations, conversations });
    });
  }
  const stamp = isLong(request) ? { ...begun.stamp, thresholds: null } : begun.stamp;
  const dataset: Dataset = {
    ...begun,
    state: "ready",
    stamp,
    conversations,
    synthetic,
    instructions: instructions.length,
  };
  return db.transaction("rw", db.tables, async () => {
    if (!(await db.datasets.get(id))) throw new Error("Its dataset was deleted before it ended.");
    await mergeInto(db, labels);
    await db.reports.put({ dataset: id, files });
    await db.instructions.add({ dataset: id, instructions });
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

/** Scores that came with transcripts are theirs. Scores that came alone are for an earlier dataset. */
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
