import { ANALYSIS_VERSION } from "../../analysis/version.ts";
import { type Hits, nameOfProbe, type Probe } from "../../query/checks/probes.ts";
import { groupBy } from "../../query/grouping.ts";
import { searchedIds } from "../../query/match/match.ts";
import type { RowBlock, TableRow } from "../../query/table/table-row.ts";
import { nameOfBlock } from "../block-name.ts";
import type { Database } from "../database.ts";
import type { Searches } from "../search/searches.ts";
import type { Probed } from "./probe-block.ts";

interface Known {
  byBlock: Map<string, Hits[]>;
  /** Why the probe was stopped. */
  failure?: string;
  isSaved: boolean;
}

interface Draft {
  name: string;
  done: number;
  ended?: Promise<void>;
}

/** How many probes of drafts keep their hits, so that saving one reads nothing again. */
const REMEMBERED = 8;

const storedName = (probe: Probe): string => `${ANALYSIS_VERSION} ${nameOfProbe(probe)}`;

/** Runs the probes of checks over the stored records, each block once, and keeps their hits. */
export class Probing {
  private readonly known = new Map<string, Known>();
  private inUse: string[] = [];
  private draft: Draft | undefined;

  constructor(
    private readonly db: Database,
    private readonly searches: Searches,
  ) {}

  hitsOf(probe: Probe): (row: TableRow) => Hits | undefined {
    const byBlock = this.known.get(storedName(probe))?.byBlock;
    let last: { block: RowBlock; hits: Hits[] | undefined } | undefined;
    return ({ block, at }) => {
      if (last?.block !== block) last = { block, hits: byBlock?.get(nameOfBlock(block)) };
      return last.hits?.[at];
    };
  }

  failureOf(probes: Probe[]): string | undefined {
    return probes.map((probe) => this.known.get(storedName(probe))?.failure).find(Boolean);
  }

  /**
   * Probes a draft, waits at most this long, and gives the share of the blocks that are read. The reading goes on
   * meanwhile, until it ends or another draft takes its place.
   */
  async advance(probes: Probe[], rows: TableRow[], patienceMs: number): Promise<number> {
    const name = JSON.stringify([probes, rows.length, rows[0]?.key]);
    if (this.draft?.name !== name) {
      const own: Draft = { name, done: 0 };
      this.draft = own;
      own.ended = this.run(probes, rows, (done) => {
        own.done = done;
        return this.draft === own;
      }).finally(() => {
        if (this.draft !== own) return;
        own.done = 1;
        this.draft = undefined;
      });
    }
    const { draft } = this;
    await Promise.race([draft?.ended, new Promise((resolve) => setTimeout(resolve, patienceMs))]);
    return draft?.done ?? 1;
  }

  /** Reads the blocks of these rows that some probe has not seen. `goesOn` is told the share that is read before each. */
  private async run(probes: Probe[], rows: TableRow[], goesOn = (_done: number): boolean => true): Promise<void> {
    if (probes.length === 0) return;
    const all = await Promise.all(probes.map(async (probe) => ({ probe, known: await this.knownOf(probe) })));
    const lacking = (block: RowBlock) =>
      all.filter(({ known }) => !known.failure && !known.byBlock.has(nameOfBlock(block)));
    const blocks = [...groupBy(rows, (row) => row.block).keys()].filter(({ digests }) => digests.waiting === 0);
    const open = blocks.filter((block) => lacking(block).length > 0);
    if (open.length === 0) return;
    let read = blocks.length - open.length;
    const queue = open.values();
    const pool = this.searches.prepare(rows);
    const lanes = Array.from({ length: pool.width }, async () => {
      for (const block of queue) {
        if (!goesOn(read / blocks.length)) return;
        const wanted = lacking(block);
        if (wanted.length > 0) await this.read(block, wanted, pool);
        read++;
      }
    });
    await Promise.all(lanes);
  }

  private async read(
    block: RowBlock,
    wanted: { probe: Probe; known: Known }[],
    pool: ReturnType<Searches["prepare"]>,
  ): Promise<void> {
    const { dataset, index, columns } = block;
    const { source = new Blob(), records = [] } = (await this.db.blocks.get([dataset, index])) ?? {};
    // The table is behind where a block is gone or replaced. Its rows stay unchecked until the next load.
    const isSame = records.length === block.digests.count && records.every(({ key }, at) => key === columns.key(at));
    const ids = records.map((_, at) => searchedIds({ id: columns.id(at), taskId: columns.taskId(at) }));
    const probes = wanted.map(({ probe }) => probe);
    // A check that cannot be run says so itself, and leaves the workspace open.
    const failed = (error: Error): Probed => probes.map(() => error.message);
    const probed = isSame ? await pool.run((work) => work.probe({ probes, source, records, ids })).catch(failed) : [];
    for (const [at, { known }] of wanted.entries()) {
      const hits = probed[at];
      if (typeof hits === "string") known.failure = hits;
      else if (hits) known.byBlock.set(nameOfBlock(block), hits);
      known.isSaved = false;
    }
  }

  private async knownOf(probe: Probe): Promise<Known> {
    const name = storedName(probe);
    const stored = this.known.has(name) ? undefined : await this.db.hits.get(name);
    const known = this.known.get(name) ?? { byBlock: stored?.byBlock ?? new Map(), isSaved: Boolean(stored) };
    this.known.delete(name);
    this.known.set(name, known);
    const drafts = [...this.known.keys()].filter((other) => !this.inUse.includes(other));
    for (const old of drafts.slice(0, -REMEMBERED)) this.known.delete(old);
    return known;
  }

  /** Runs the probes of the saved checks over the whole table, and stores their hits in place of all others. */
  async keep(probes: Probe[], rows: TableRow[]): Promise<void> {
    const names = probes.map(storedName);
    const isChanged = names.join() !== this.inUse.join();
    this.inUse = names;
    await this.run(probes, rows);
    const live = new Set(names.length > 0 ? [...groupBy(rows, (row) => row.block).keys()].map(nameOfBlock) : []);
    const unsaved = names.flatMap((name) => {
      const known = this.known.get(name);
      if (!known || known.isSaved) return [];
      known.isSaved = true;
      return { name, byBlock: new Map([...known.byBlock].filter(([block]) => live.has(block))) };
    });
    if (!isChanged && unsaved.length === 0) return;
    const { hits } = this.db;
    // A failed write is ignored, since the hits can be found again.
    Promise.all([hits.where("name").noneOf(names).delete(), hits.bulkPut(unsaved)]).catch(() => {});
  }
}
