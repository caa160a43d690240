import type { Remote } from "comlink";
import { coded } from "../query/table/codecs.ts";
import { type PackedDigests, unpack } from "../query/table/packed.ts";
import type { TableSource } from "../query/table/row-table.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Placed } from "../query/topics.ts";
import type { FigureName } from "../stats/figures.ts";
import type { TableChecks } from "./checks/table-checks.ts";
import type { Question } from "./compare/questions.ts";
import type { FigureQuestion, TableReplica } from "./replica.ts";
import { nestedWorker, pause, randomId, type WatchedWorker } from "./watched.ts";

/** These figures only count rows. The others group, sort and resample. */
const QUICK: FigureName[] = ["heatmap", "review"];
export const SMALL_TABLE = 2000;
/** A copy of a larger table could take the tab past its memory, which is worse than a wait. */
const LARGEST_COPIED = 500_000;
const BLOCKS_AT_ONCE = 50;
/** A delay that lets the counts and the heatmap be drawn first. */
export const HEAD_START_MS = 120;

/** Whether a figure would hold up the questions that wait behind it. */
export const isSlow = (name: FigureName): boolean => !QUICK.includes(name);

interface View {
  table: TableSource & Pick<TableChecks, "checks" | "outcomes"> & { rows: TableRow[] };
  sets: TableRow[][];
}

/**
 * Marks which of `all` are in `rows`. Rows are matched by identity, since their `position` may already refer to a newer
 * table.
 */
function marked(all: TableRow[], rows: TableRow[]): Uint8Array {
  const marks = new Uint8Array(all.length);
  for (let at = 0, found = 0; found < rows.length && at < marks.length; at++) {
    if (all[at] !== rows[found]) continue;
    marks[at] = 1;
    found++;
  }
  return marks;
}

interface Job {
  scope: string;
  result: Promise<unknown>;
  start(): void;
}

/** Computes figures in a second worker, one at a time, those of the latest scope first. */
export class BackgroundFigures {
  private helper: WatchedWorker<TableReplica> | undefined;
  private replicated: View["table"] | undefined;
  private numbers = new Map<PackedDigests, number>();
  private blocksSent = 0;
  private readonly waiting = new Map<string, Job>();
  private latestScope = "";
  private busy = false;

  /** Whether the second worker serves a table of this size. The copy of one that has outgrown it is dropped. */
  serves(tableRows: number): boolean {
    if (tableRows <= LARGEST_COPIED) return tableRows > SMALL_TABLE && typeof Worker !== "undefined";
    if (!this.busy) this.helper?.end(new Error("The table is too large to copy."));
    return false;
  }

  /** `view` is read when the question's turn comes, so one answer serves all who asked while it waited. */
  answer(asked: FigureQuestion | Question, scope: unknown, view: () => Promise<View>): Promise<unknown> {
    this.latestScope = JSON.stringify(scope);
    return this.inTurn(JSON.stringify([asked, scope]), this.latestScope, async () => {
      const { table, sets } = await view();
      const marks = sets.map((rows) => marked(table.rows, rows));
      return (await this.helperWith(table)).call((replica) => replica.answer(asked, marks));
    });
  }

  /** Null if the table is outdated when its turn comes, or another is sent before they are found. */
  async topics(table: View["table"], isLatest: () => boolean): Promise<Placed | null> {
    // The queue waits only for the table to be sent, since the second worker goes on answering.
    const { found } = await this.inTurn(randomId(), "", async () => ({
      found: isLatest() ? (await this.helperWith(table)).call((replica) => replica.topics()) : null,
    }));
    const placed = await found;
    if (!placed) return null;
    const titleAt = unpack(coded<string | null>(), placed.titles);
    return { topics: placed.topics, titles: table.rows.map((_, at) => titleAt(at)) };
  }

  private inTurn<Result>(question: string, scope: string, work: () => Promise<Result>): Promise<Result> {
    let job = this.waiting.get(question);
    if (!job) {
      let start = (): void => {};
      const result = new Promise<void>((resolve) => {
        start = resolve;
      }).then(work);
      job = { scope, result, start };
      this.waiting.set(question, job);
      void this.work();
    }
    return job.result as Promise<Result>;
  }

  private async helperWith(table: View["table"]): Promise<WatchedWorker<TableReplica>> {
    const helper = this.liveHelper();
    if (this.replicated !== table) await helper.call((replica) => this.send(replica, table));
    return helper;
  }

  /** A worker that has died is replaced, and the new one is sent the whole table. */
  private liveHelper(): WatchedWorker<TableReplica> {
    if (this.helper && !this.helper.ended.aborted) return this.helper;
    this.helper = nestedWorker(new Worker(new URL("./replica.worker.ts", import.meta.url), { type: "module" }));
    this.replicated = undefined;
    this.numbers = new Map();
    return this.helper;
  }

  private async work(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await pause(HEAD_START_MS);
    for (;;) {
      const jobs = [...this.waiting];
      const next = jobs.find(([, { scope }]) => scope === this.latestScope) ?? jobs.at(-1);
      if (!next) break;
      const [question, { start, result }] = next;
      this.waiting.delete(question);
      start();
      // The callers that await this result get its failure, so the queue can ignore it.
      await result.catch(() => {});
    }
    this.busy = false;
  }

  private async send(replica: Remote<TableReplica>, table: View["table"]): Promise<void> {
    const { blocks, instructions, settings, work } = table;
    const numbers = new Map(blocks.map(({ digests }) => [digests, this.numbers.get(digests) ?? this.blocksSent++]));
    const unsent = [...numbers].filter(([digests]) => !this.numbers.has(digests));
    for (let at = 0; at < unsent.length; at += BLOCKS_AT_ONCE) {
      const batch = unsent.slice(at, at + BLOCKS_AT_ONCE);
      await replica.hold(batch.map(([digests, number]) => [number, digests]));
    }
    const named = blocks.map(({ dataset, index, digests }) => ({ dataset, index, number: numbers.get(digests) ?? 0 }));
    await replica.update(named, { instructions, settings, work });
    if (table.outcomes !== this.replicated?.outcomes) await replica.takeChecks(table.checks, table.outcomes);
    this.numbers = numbers;
    this.replicated = table;
  }
}
