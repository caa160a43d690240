import { storedDraft } from "../formats/read.ts";
import { type Join, Joiner, type ScoreFile, type Target } from "../formats/scoring/joiner.ts";
import { markOf } from "../formats/scoring/scale.ts";
import { Scores } from "../formats/scoring/scores.ts";
import { blocksOf, conversationFrom, recordsOf } from "./blocks.ts";
import type { Database } from "./database.ts";
import { editDataset, joinsOf, scoreSourcesOf, setJoins } from "./edits.ts";
import { inputOf } from "./files.ts";
import type { FileReport, ImportFile } from "./model.ts";
import { unused } from "./names.ts";

async function* targetsIn(db: Database, dataset: string): AsyncGenerator<Target & { place: string }> {
  for await (const block of blocksOf(db, dataset)) {
    for (const { record, text } of await recordsOf(block)) {
      const run = await conversationFrom(record, text);
      const hasMark = (): boolean => markOf(storedDraft({ ...record, text }).draft) !== null;
      const isScored = run.score !== null || (record.scale !== undefined && hasMark());
      yield { run: { ...run, messages: [] }, file: record.file, isScored, place: `${block.index} ${record.start}` };
    }
  }
}

/**
 * Joins files of scores to a dataset, whole or not at all. The scores are kept beside the source records, also those
 * that are not used until the user asks. With a `doubt`, none is used yet.
 */
export async function joinScores(
  db: Database,
  files: ImportFile[],
  dataset: string,
  { asked, doubt }: Pick<ScoreFile, "asked"> & { doubt?: string } = {},
): Promise<FileReport[]> {
  const taken = new Set((await db.reports.get(dataset))?.files.map(({ name }) => name));
  const read: ScoreFile[] = [];
  for (const file of files) {
    const name = unused(file.name, taken);
    taken.add(name);
    read.push({ scores: await Scores.read(inputOf({ ...file, name })), asked });
  }
  const targets = [];
  for await (const target of targetsIn(db, dataset)) targets.push(target);
  const joiner = new Joiner(read, [...new Set(targets.map(({ file }) => file))]);
  await joiner.survey(targets);
  const found = new Map<string, Join[]>();
  const counts = new Map<string, { conversations: number; held: number }>();
  for (const target of targets) {
    const joins = joiner.joinsOf(target).map((join) => (doubt ? { ...join, isHeld: true } : join));
    if (joins.length > 0) found.set(target.place, joins);
    for (const { file, isHeld } of joins) {
      const own = counts.get(file) ?? { conversations: 0, held: 0 };
      own[isHeld ? "held" : "conversations"]++;
      counts.set(file, own);
    }
  }
  const reports = read.map(({ scores }, at): FileReport => {
    const { file } = scores;
    const own = counts.get(file);
    const report = { name: file, size: files[at]?.blob.size ?? 0, fingerprint: "", conversations: 0, instructions: 0 };
    const problems = joiner.report(scores);
    if (own && doubt) problems.unshift({ kind: "warning", file, line: null, cause: doubt, remedy: "scores" });
    if (own) return { ...report, formats: ["Scores"], scored: { dataset, ...own }, problems };
    const cause = "it holds scores, but none of its ids names a conversation that was imported with it or before it";
    const isStray = scores.size > 0;
    return { ...report, formats: [], problems: isStray ? [{ kind: "unreadable", file, line: null, cause }] : problems };
  });
  if (found.size > 0) {
    await editDataset(
      db,
      dataset,
      (record, block) => {
        const joins = found.get(`${block} ${record.start}`);
        return joins !== undefined && setJoins(record, [...joinsOf(record), ...joins]);
      },
      (earlier) => [...earlier, ...reports.filter(({ scored }) => scored)],
    );
  }
  return reports;
}

/** A file that came without transcripts goes to the newest dataset that it fits. Where it fits two, the user decides. */
export async function joinLoneScores(db: Database, file: ImportFile): Promise<FileReport[]> {
  const scores = await Scores.read(inputOf(file));
  const fitting = [];
  for (const dataset of (await db.datasets.filter(({ state }) => state === "ready").sortBy("importedAt")).reverse()) {
    for await (const { run } of targetsIn(db, dataset.id)) {
      if (!scores.find(run)) continue;
      fitting.push(dataset);
      break;
    }
    if (fitting.length > 1) break;
  }
  const [newest, other] = fitting;
  const doubt = other && `its ids fit both “${newest?.name}” and “${other.name}”, so it is not used until you choose`;
  return joinScores(db, [file], newest?.id ?? "", { asked: "any runs", doubt });
}

/** Uses all of a file's scores, also in place of those that runs have. */
export async function acceptJoin(db: Database, dataset: string, file: string): Promise<void> {
  const { used = 0, held = 0 } = (await scoreSourcesOf(db, dataset)).joins.find((join) => join.file === file) ?? {};
  await editJoins(
    db,
    dataset,
    file,
    (join) => [{ ...join, isHeld: false }],
    (report) => [
      {
        ...report,
        scored: { dataset, conversations: used + held, held: 0 },
        problems: report.problems.filter(({ remedy }) => remedy !== "scores"),
      },
    ],
  );
}

export function undoJoin(db: Database, dataset: string, file: string): Promise<void> {
  const nothing = (): never[] => [];
  return editJoins(db, dataset, file, nothing, nothing);
}

function editJoins(
  db: Database,
  dataset: string,
  file: string,
  edit: (join: Join) => Join[],
  editReport: (report: FileReport) => FileReport[],
): Promise<void> {
  const isOwn = ({ name, scored }: FileReport): boolean =>
    scored !== undefined && (scored.held === undefined ? "" : name) === file;
  return editDataset(
    db,
    dataset,
    (record) => {
      const joins = joinsOf(record);
      const own = joins.filter((join) => join.file === file);
      return own.length > 0 && setJoins(record, [...joins.filter((join) => join.file !== file), ...own.flatMap(edit)]);
    },
    (reports) => reports.flatMap((report) => (isOwn(report) ? editReport(report) : report)),
  );
}
