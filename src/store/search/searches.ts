import type { TableRow } from "../../query/table/table-row.ts";
import type { Database } from "../database.ts";
import { unless } from "../watched.ts";
import { type Found, Marks } from "./marks.ts";
import { Scanners } from "./scanners.ts";

/** A search among the rows that pass the field terms. */
export interface Subject {
  search: string;
  rows: TableRow[];
}

interface Run extends Subject {
  stop: AbortController;
  firstHit: Promise<void>;
  ended: Promise<void>;
}

/** So that Back finds the hits of the last few searches. */
const REMEMBERED = 8;
const FIRST_WAIT_MS = 200;

/** Runs text searches, and keeps what they have found. */
export class Searches {
  /** Rises whenever more is known. */
  revision = 0;
  readonly scanners = new Scanners();
  private readonly known = new Map<string, Marks>();
  private readonly runs = new Set<Run>();

  constructor(private readonly db: Database) {}

  soFar({ search, rows }: Subject): Found {
    return this.marksOf(search).among(rows);
  }

  /** Rejects if the search is stopped first. */
  async finish(subject: Subject): Promise<void> {
    for (let run = this.runFor(subject); run; run = this.runFor(subject)) await run.ended;
  }

  /** Its failure is left to `advance`. */
  async begin(subject: Subject): Promise<void> {
    await this.wait(subject, FIRST_WAIT_MS, true).catch(() => {});
  }

  /** Searches on, and comes back when there is something new to show. */
  async advance(subject: Subject, pauseMs: number, untilHit: boolean): Promise<void> {
    for (const { search } of this.runs) if (search !== subject.search) this.stop(search);
    await this.wait(subject, pauseMs, untilHit);
  }

  private async wait(subject: Subject, pauseMs: number, untilHit: boolean): Promise<void> {
    const run = this.runFor(subject);
    if (!run) return;
    const pause = new Promise((resolve) => setTimeout(resolve, pauseMs));
    await Promise.race([run.ended, pause, ...(untilHit ? [run.firstHit] : [])]);
  }

  stop(search: string): void {
    for (const run of this.runs) {
      if (run.search !== search) continue;
      this.runs.delete(run);
      run.stop.abort(new Error("The search was stopped before its end."));
    }
  }

  /** One run of a search at a time, so that no row is scanned twice. None where nothing is left to scan. */
  private runFor({ search, rows }: Subject): Run | undefined {
    const running = [...this.runs].find((run) => run.search === search);
    if (running?.rows === rows) return running;
    if (this.marksOf(search).unsearched(rows).next().done) return undefined;
    if (running) return running;
    const stop = new AbortController();
    let onHit = (): void => {};
    const firstHit = new Promise<void>((resolve) => {
      onHit = resolve;
    });
    const ended = unless(stop.signal, () => this.scanAll({ search, rows }, stop.signal, onHit)).finally(() => {
      this.runs.delete(run);
      stop.abort();
    });
    // It may be stopped while nobody waits for it.
    ended.catch(() => {});
    const run = { search, rows, stop, firstHit, ended };
    this.runs.add(run);
    return run;
  }

  private async scanAll({ search, rows }: Subject, signal: AbortSignal, onHit: () => void): Promise<void> {
    const marks = this.marksOf(search);
    const queue = marks.unsearched(rows);
    const lanes = this.scanners.lanes(rows).map(async (scan) => {
      for (const own of queue) {
        const { dataset, index } = own[0].block;
        const block = await this.db.blocks.get([dataset, index]);
        if (signal.aborted) return;
        const records = own.flatMap(({ at }) => block?.records[at] ?? []);
        const ids = own.map(({ id, taskId }) => `${id}\n${taskId ?? ""}`);
        // A block that is gone belongs to a deleted dataset.
        const passed = block ? await scan({ search, source: block.source, records, ids }) : [];
        if (signal.aborted) return;
        for (const [at, row] of own.entries()) marks.set(row, passed[at] ?? false);
        this.revision++;
        if (passed.includes(true)) onHit();
      }
    });
    await Promise.all(lanes);
  }

  private marksOf(search: string): Marks {
    const marks = this.known.get(search) ?? new Marks();
    this.known.delete(search);
    this.known.set(search, marks);
    for (const old of [...this.known.keys()].slice(0, -REMEMBERED)) this.known.delete(old);
    return marks;
  }
}
