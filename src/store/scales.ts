import { storedDraft } from "../formats/read.ts";
import { endsOf, Marks, markOf, onScale, refusesScores, SCALE_RULE } from "../formats/scoring/scale.ts";
import { blocksOf, recordsOf } from "./blocks.ts";
import type { Database, StoredRecord } from "./database.ts";
import { editDataset, joinsOf, setJoins } from "./edits.ts";

/** The first `ANALYSIS_VERSION` whose imports keep their files' scales. */
export const SCALES_STORED_SINCE = 9;

/** The bare numbers that a dataset's records give as their scores. */
async function* marksIn(
  db: Database,
  dataset: string,
  isWanted: (file: string) => boolean,
): AsyncGenerator<{ record: StoredRecord; mark: number }> {
  for await (const block of blocksOf(db, dataset)) {
    if (!block.records.some(({ file }) => isWanted(file))) continue;
    for (const { record, text } of await recordsOf(block)) {
      const mark = isWanted(record.file) ? markOf(storedDraft({ ...record, text }).draft) : null;
      if (mark !== null) yield { record, mark };
    }
  }
}

/** Detects the scale of each file whose records were stored without one. */
export async function findScales(db: Database, dataset: string): Promise<void> {
  const files = new Map<string, Marks>();
  for await (const { record, mark } of marksIn(db, dataset, () => true)) {
    if (record.scale) continue;
    const marks = files.get(record.file) ?? new Marks();
    marks.add({ score: mark }, record.line);
    files.set(record.file, marks);
  }
  if (![...files.values()].some(({ scale }) => scale)) return;
  await editDataset(
    db,
    dataset,
    (record) => {
      record.scale ??= files.get(record.file)?.scale;
      return record.scale !== undefined;
    },
    (reports) => reports,
  );
}

/** Gives files of runs or of scores their scale, and counts the scores that lie outside it, which are not used. */
export async function setScale(db: Database, dataset: string, names: string[], scale: string): Promise<number> {
  if (!endsOf(scale)) throw new Error(`${SCALE_RULE}.`);
  const files = new Set(names);
  let outside = 0;
  const scoreFor = (mark: number): number | null => onScale({ score: mark }, scale, () => outside++);
  for await (const { mark } of marksIn(db, dataset, (file) => files.has(file))) scoreFor(mark);
  await editDataset(
    db,
    dataset,
    (record) => {
      if (files.has(record.file)) record.scale = scale;
      const joins = joinsOf(record);
      const own = joins.filter(({ file }) => files.has(file));
      for (const join of own) Object.assign(join, { scale }, join.mark !== undefined && { score: scoreFor(join.mark) });
      return (own.length > 0 && setJoins(record, joins)) || files.has(record.file);
    },
    (reports) =>
      reports.map((report) => ({
        ...report,
        problems: report.problems.filter((problem) => !(files.has(problem.file) && refusesScores(problem))),
      })),
  );
  return outside;
}
