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

/** How many probes of drafts keep their hits, so that saving one reads nothing again. */
const REMEMBERED = 8;

const storedName = (probe: Probe): string => `${ANALYSIS_VERSION} ${nameOfProbe(probe)}`;

/** Runs the probes of checks over the stored records, each block once, and keeps their hits. */
export class Probing {
  private readonly known = new Map<string, Known>();
  private inUse: string[] = [];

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

  /** Reads the blocks of these rows that some probe has not seen, until `isOver`. Gives the share that all have seen. */
  async run(probes: Probe[], rows: TableRow[], isOver = (): boolean => false): Promise<number> {
    if (probes.length === 0) return 1;
    const all = await Promise.all(probes.map(async (probe) => ({ probe, known: await this.knownOf(probe) })));
    const lacking = (block: RowBlock) =>
      all.filter(({ known }) => !known.failure && !known.byBlock.has(nameOfBlock(block)));
    const blocks = [...groupBy(rows, (row) => row.block).keys()].filter(({ digests }) => digests.waiting === 0);
    const open = blocks.filter((block) => lacking(block).length > 0);
    if (open.length === 0) return 1;
    const queue = open.values();
    const pool = this.searches.prepare(rows);
    const lanes = Array.from({ length: pool.width }, async () => {
      for (const block of queue) {
        if (isOver()) return;
        await this.read(block, lacking(block), pool);
      }
    });
    await Promise.all(lanes);
    return 1 - open.filter((block) => lacking(block).length > 0).length / blocks.length;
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
    // With a full store they are only found again.
    Promise.all([hits.where("name").noneOf(names).delete(), hits.bulkPut(unsaved)]).catch(() => {});
  }
}
