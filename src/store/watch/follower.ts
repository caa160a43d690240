import { greatest, sum } from "d3-array";
import type { Watch, WatchedFile } from "../../engine/watch/feed.ts";
import { describeProblem } from "../../formats/problem.ts";
import type { BlockPool } from "../block-pool.ts";
import type { Database } from "../database.ts";
import { createDataset } from "../lab/growing.ts";
import { labelsByKey } from "../labels.ts";
import { inTurn } from "../locks.ts";
import { savedMappings } from "../mappings.ts";
import type { Dataset, ImportFile } from "../model.ts";
import { removeRepeats, repeatsOf } from "../repeats.ts";
import { joinScores, undoJoin } from "../scores.ts";
import { randomId } from "../watched.ts";
import { changeOf } from "./change.ts";
import type { Cursor } from "./cursor.ts";
import { DELETED, type Feed } from "./feed.ts";
import { FileReader, type FileReading, type Known } from "./file-reader.ts";
import { Holdings } from "./holdings.ts";
import { reportsAfter } from "./reports.ts";

export interface WatchStatus {
  dataset: string;
  conversations: number;
  files: number;
  /** Rises with every change to the dataset. */
  changes: number;
  /** Records that were left out, in all the files. */
  skipped: number;
  /** What has been written and does not show yet, and why. */
  waiting: string[];
}

/** What a log is called once it has been rotated: `app.jsonl.1`, `app.jsonl-20250314.gz`, `app.jsonl.old`. */
const ROTATED = /^(.+?\.\w+)(?:[.-]\d[\d._T-]*(?:\.gz|\.zst)?|\.(?:gz|zst|bak|old))$/;
const MOST_WAITING = 5;
/** A busy log would otherwise keep the screens redrawing. */
const LEAST_ROUND_MS = 400;

/** Keeps a dataset in step with the files that the command watches. */
export class Follower {
  private known: Known | undefined;
  private changes = 0;
  private files: WatchedFile[] = [];

  constructor(
    private readonly db: Database,
    private readonly pool: BlockPool,
    private readonly feed: Feed,
    private readonly watch: Watch,
    private readonly reader = new FileReader(feed),
  ) {}

  /** Ends only by a failure, as when the command stops. */
  async follow(onStatus: (status: WatchStatus) => void): Promise<never> {
    for (let revision = 0; ; ) {
      const listing = await this.feed.list(revision);
      const pause = new Promise((resolve) => setTimeout(resolve, LEAST_ROUND_MS));
      await this.catchUp(listing.files, onStatus);
      await pause;
      revision = listing.revision;
    }
  }

  async catchUp(files: WatchedFile[], onStatus: (status: WatchStatus) => void = () => {}): Promise<void> {
    const isFirst = !this.known;
    this.files = files;
    const changed = await this.step(async (known) => {
      if (isFirst) await this.recallLoose(known);
      await this.noteRenames(known);
      return files.filter((file) => !isAsRead(file, known.cursors.get(file.name)));
    });
    // The older states of a log go first, so that its conversations grow in order.
    for (const file of changed.sort((a, b) => a.modified - b.modified)) {
      while (await this.step((known) => this.readOn(known, file))) onStatus(this.status());
      onStatus(this.status());
    }
    if (isFirst) await this.step((known) => this.takeOverRepeats(known));
    onStatus(this.status());
  }

  private status(): WatchStatus {
    const { holdings, cursors, reports } = this.known as Known;
    const unfinished = this.files.flatMap(({ name }) => {
      const { end = 0, size = 0, lines = 0 } = cursors.get(name) ?? {};
      return end < size
        ? describeProblem({ kind: "warning", file: name, line: lines + 1, cause: "the line is not finished yet" })
        : [];
    });
    return {
      dataset: holdings.dataset.id,
      conversations: holdings.all.length,
      files: this.files.length,
      changes: this.changes,
      skipped: sum(reports, ({ problems }) => problems.filter(({ kind }) => kind !== "warning").length),
      waiting: [...this.reader.looseProblems.map(describeProblem), ...unfinished].slice(0, MOST_WAITING),
    };
  }

  /** Takes turns with imports and the other jobs, which may have changed the dataset or put another in its place. */
  private step<Result>(work: (known: Known) => Promise<Result>): Promise<Result> {
    const { db, pool, watch } = this;
    return inTurn(async () => {
      const stored = await watchedDataset(db, watch.source);
      if (!stored && this.known) throw new Error(DELETED);
      const dataset = stored ?? (await this.create());
      const { id } = dataset;
      const stateOf = ({ id, conversations, edits, revision }: Dataset): string =>
        [id, conversations, edits, revision].join();
      const earlier = this.known && stateOf(this.known.holdings.dataset) === stateOf(dataset) ? this.known : undefined;
      this.known = {
        holdings: earlier?.holdings ?? (await Holdings.of(db, pool, dataset)),
        cursors:
          earlier?.cursors ??
          new Map((await db.cursors.where({ dataset: id }).toArray()).map((one) => [one.name, one])),
        reports: earlier?.reports ?? (await db.reports.get(id))?.files ?? [],
        mappings: (await savedMappings(db)).map(({ mapping }) => mapping),
      };
      return work(this.known);
    });
  }

  private async create(): Promise<Dataset> {
    const { db, watch } = this;
    const id = randomId();
    await db.transaction("rw", db.tables, async () => {
      await createDataset(db, { id, name: watch.name });
      await db.datasets.update(id, { watched: watch.source });
      await db.reports.put({ dataset: id, files: [] });
    });
    this.changes++;
    return (await db.datasets.get(id)) as Dataset;
  }

  /** Gets ready for spans before any come, so that the first are as quick as the rest. */
  private async recallLoose(known: Known): Promise<void> {
    await known.holdings.withTies();
    const latest = greatest(known.cursors.values(), ({ modified }) => modified);
    const reading = latest?.isLines && (await this.reader.recallLoose(known, latest));
    if (reading) await this.store(known, reading);
  }

  /** A file that was renamed is read on from where it was. What it gave is set aside, since a new file may take its name. */
  private async noteRenames({ cursors, holdings }: Known): Promise<void> {
    const listed = new Map(this.files.map((file) => [file.name, file]));
    const left = [...cursors.values()].filter(({ name, inode, end }) => end > 0 && listed.get(name)?.inode !== inode);
    const byInode = new Map(left.map((cursor) => [cursor.inode, cursor]));
    const moves: { from: Cursor; to: Cursor }[] = [];
    for (const { name, inode } of this.files) {
      const from = cursors.get(name)?.inode === inode ? undefined : byInode.get(inode);
      // The inode of a deleted file is soon given to another.
      if (from && (await this.feed.read(name, { after: from, inSteps: true }))?.start)
        moves.push({ from, to: { ...from, name } });
    }
    if (moves.length === 0) return;
    const files = new Set(moves.flatMap(({ from }) => (from.name === from.file ? from.file : [])));
    const retired = holdings.all.filter(({ record }) => files.has(record.file) && !record.isRetired);
    const dataset = holdings.dataset.id;
    const edited = new Map(retired.map((held) => [held, { isRetired: true }]));
    await holdings.commit({ added: [], removed: new Map(), edited }, async () => {
      await this.db.cursors.bulkDelete(moves.map(({ from }) => [dataset, from.name]));
      await this.db.cursors.bulkPut(moves.map(({ to }) => ({ ...to, dataset })));
    });
    for (const { from } of moves) cursors.delete(from.name);
    for (const { to } of moves) cursors.set(to.name, to);
  }

  /** True while the file has more than one step takes. */
  private async readOn(known: Known, listed: WatchedFile): Promise<boolean> {
    const { name } = listed;
    const cursor = known.cursors.get(name);
    // It may have been read with another.
    if (cursor && cursor.modified >= listed.modified && cursor.inode === listed.inode && cursor.size === listed.size)
      return false;
    const log = ROTATED.exec(name)?.[1];
    const isSame = cursor?.inode === listed.inode;
    const file = (isSame && cursor.file) || (known.reports.some((report) => report.name === log) && log) || name;
    const reading = await this.reader.read(known, name, file, isSame && listed.size > cursor.size);
    if (!reading) return false;
    await this.store(known, reading);
    await this.joinScores(known, reading);
    const { size = Infinity } = known.cursors.get(name) ?? {};
    return size < listed.size && size !== cursor?.size;
  }

  private async store(known: Known, reading: FileReading): Promise<void> {
    const { db } = this;
    const { holdings, cursors } = known;
    const dataset = holdings.dataset.id;
    const labels = reading.relation === "rewritten" ? await labelsByKey(db) : undefined;
    const change = await changeOf(holdings, { ...reading, isLabelled: (key) => labels?.has(key) ?? false });
    await holdings.commit(change, async (all) => {
      known.reports = reportsAfter((await db.reports.get(dataset))?.files ?? [], reading, all);
      await db.reports.put({ dataset, files: known.reports });
      await db.cursors.bulkPut(reading.cursors.map((cursor) => ({ ...cursor, dataset })));
      if (reading.instructions.length === 0) return;
      const both = [...((await db.instructions.get(dataset))?.instructions ?? []), ...reading.instructions];
      const instructions = [...new Map(both.map((one) => [`${one.task} ${one.taskId}`, one])).values()];
      await db.instructions.put({ dataset, instructions });
      await db.datasets.update(dataset, { instructions: instructions.length });
    });
    for (const cursor of reading.cursors) cursors.set(cursor.name, cursor);
    if (change.added.length + change.removed.size + reading.problems.length + reading.instructions.length > 0)
      this.changes++;
  }

  /** Joins a file of scores anew when it changes, and when runs arrive that it may have scored before they were read. */
  private async joinScores(known: Known, { whole, problems, runs }: FileReading): Promise<void> {
    const { db, feed } = this;
    const dataset = known.holdings.dataset.id;
    const files: ImportFile[] = whole.filter(({ name }) =>
      problems.some((one) => one.file === name && one.kind === "unreadable" && one.remedy === "scores"),
    );
    for (const { name, scored, problems } of runs.length > 0 ? known.reports : []) {
      const isWaiting = scored
        ? problems.some(({ remedy }) => remedy !== "scores")
        : problems.some(({ cause }) => cause.startsWith("it holds scores"));
      const fetched = isWaiting && (await feed.read(name));
      if (fetched) files.push({ name, blob: fetched.blob });
    }
    if (files.length === 0) return;
    const isOther = ({ name }: { name: string }): boolean => !files.some((file) => file.name === name);
    for (const { name } of files) await undoJoin(db, dataset, name);
    const others = (await db.reports.get(dataset))?.files.filter(isOther) ?? [];
    await db.reports.put({ dataset, files: others });
    known.reports = [...others, ...(await joinScores(db, files, dataset))];
    await db.reports.put({ dataset, files: known.reports });
    this.changes++;
  }

  /** What earlier imports hold of the watched files then counts here, where it can grow. */
  private async takeOverRepeats({ holdings, reports }: Known): Promise<void> {
    const { db, pool } = this;
    const { id, watched } = holdings.dataset;
    if (this.changes === 0 || (await db.datasets.count()) === 1) return;
    const repeats = await repeatsOf(db, pool, [{ id, files: reports, watched }], id);
    await db.transaction("rw", db.tables, async () =>
      removeRepeats(db, new Map([...repeats].filter(([run]) => run.dataset !== id))),
    );
    this.changes += repeats.size;
  }
}

function isAsRead(file: WatchedFile, read: WatchedFile | undefined): boolean {
  return read?.inode === file.inode && read.size === file.size && read.modified === file.modified;
}

async function watchedDataset(db: Database, source: string): Promise<Dataset | undefined> {
  return (
    await db.datasets.filter(({ watched, state }) => watched === source && state === "ready").sortBy("importedAt")
  ).at(-1);
}
