import { abortable, Pool } from "../../engine/pool.ts";
import { searchedIds } from "../../query/match/match.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { probeBlock } from "../checks/probe-block.ts";
import type { Database } from "../database.ts";
import { nestedWorker, type WatchedWorker } from "../watched.ts";
import { type Found, SearchProgress } from "./progress.ts";
import type { scan } from "./scan.ts";

/** A search among the rows that pass the field terms. */
export interface Subject {
  search: string;
  rows: TableRow[];
  /** The whole table. */
  all: TableRow[];
}

interface Run extends Subject {
  stop: AbortController;
  firstHit: Promise<void>;
  ended: Promise<void>;
}

/** How many searches keep their hits, so that Back need not search again. */
const REMEMBERED = 8;
const FIRST_WAIT_MS = 200;
const MAX_WORKERS = 6;

type Scanner = { scan: typeof scan; probe: typeof probeBlock };

const startScanner = (): WatchedWorker<Scanner> =>
  nestedWorker<Scanner>(new Worker(new URL("./scan.worker.ts", import.meta.url), { type: "module" }));

/** Runs text searches, and keeps what they have found. */
export class Searches {
  /** Rises whenever more is known. */
  revision = 0;
  /** The workers stay between searches, since starting one takes longer than finding the first hits. */
  private readonly pool = new Pool<Scanner>(
    {
      scan: async (order) => (await import("./scan.ts")).scan(order),
      probe: async (order) => (await import("../checks/probe-block.ts")).probeBlock(order),
    },
    startScanner,
  );
  private readonly known = new Map<string, SearchProgress>();
  private readonly runs = new Set<Run>();

  constructor(private readonly db: Database) {}

  /** Starts the workers that a search of these rows needs. */
  prepare(rows: TableRow[]): Pool<Scanner> {
    if (typeof Worker === "undefined") return this.pool;
    const isOneBlock = rows[0]?.block === rows.at(-1)?.block;
    return this.pool.grow(isOneBlock ? 1 : Math.min(MAX_WORKERS, Math.max(2, navigator.hardwareConcurrency)));
  }

  soFar({ search, rows, all }: Subject): Found {
    return this.progressOf(search).among(rows, all);
  }

  /** Rejects if the search is stopped first. */
  async finish(subject: Subject): Promise<void> {
    for (let run = this.runFor(subject); run; run = this.runFor(subject)) await run.ended;
  }

  /** Starts a search and waits briefly for a first hit. `advance` reports any failure. */
  async begin(subject: Subject): Promise<void> {
    await this.wait(subject, FIRST_WAIT_MS, true).catch(() => {});
  }

  /** Continues a search, and returns when there is something new to show. */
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
  private runFor(subject: Subject): Run | undefined {
    const { search, rows } = subject;
    const running = [...this.runs].find((run) => run.search === search);
    if (running?.rows === rows) return running;
    if (this.progressOf(search).unsearched(rows).next().done) return undefined;
    if (running) return running;
    const stop = new AbortController();
    let onHit = (): void => {};
    const firstHit = new Promise<void>((resolve) => {
      onHit = resolve;
    });
    const ended = abortable(stop.signal, () => this.scanAll(subject, stop.signal, onHit)).finally(() => {
      this.runs.delete(run);
      stop.abort();
    });
    // A search can be stopped while nothing awaits it, which must not be an unhandled rejection.
    ended.catch(() => {});
    const run = { ...subject, stop, firstHit, ended };
    this.runs.add(run);
    return run;
  }

  private async scanAll({ search, rows, all }: Subject, signal: AbortSignal, onHit: () => void): Promise<void> {
    const progress = this.progressOf(search);
    const [{ parts }, passes] = [progress, progress.test(all)];
    const queue = progress.unsearched(rows);
    this.prepare(rows);
    const lanes = Array.from({ length: this.pool.width }, async () => {
      for (const own of queue) {
        const { dataset, index } = own[0].block;
        const block = await this.db.blocks.get([dataset, index]);
        if (signal.aborted) return;
        const records = own.flatMap(({ at }) => block?.records[at] ?? []);
        const ids = own.map(searchedIds);
        // A block that is gone belongs to a deleted dataset.
        const met = block
          ? await this.pool.run((work) => work.scan({ parts, source: block.source, records, ids }))
          : [];
        if (signal.aborted) return;
        for (const [at, row] of own.entries()) progress.set(row, met[at] ?? 0);
        this.revision++;
        if (own.some(passes)) onHit();
      }
    });
    await Promise.all(lanes);
  }

  private progressOf(search: string): SearchProgress {
    const progress = this.known.get(search) ?? new SearchProgress(search);
    this.known.delete(search);
    this.known.set(search, progress);
    for (const old of [...this.known.keys()].slice(0, -REMEMBERED)) this.known.delete(old);
    return progress;
  }
}
