import { sort, sum } from "d3-array";
import { setChecks } from "../analysis/kinds/registry.ts";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { fingerprintOf } from "../formats/copies.ts";
import { judgeDigestOf } from "../query/judged.ts";
import { described, RowTable, type TableSource } from "../query/table/row-table.ts";
import type { OutsideWork, TableRow } from "../query/table/table-row.ts";
import type { Instruction } from "../transcript/conversation.ts";
import { fromWritten } from "../transcript/finding.ts";
import { overEarlier, type Verdict } from "../transcript/judgement.ts";
import { SMALL_TABLE } from "./background.ts";
import type { Probing } from "./checks/probing.ts";
import { loadChecks, stampOfChecks } from "./checks/stored.ts";
import { CheckLayer, type TableChecks } from "./checks/table-checks.ts";
import type { Database, DigestBlock } from "./database.ts";
import { lastRevision, readDigests } from "./digests.ts";
import { labelsByKey } from "./labels.ts";
import type { Address, Dataset, Preferences } from "./model.ts";
import { loadPreferences } from "./preferences.ts";

export function addressOf({ block, at }: TableRow): Address {
  return { dataset: block.dataset, block: block.index, position: at };
}

/** The whole workspace in memory, without any transcript text. */
export interface WorkspaceTable extends TableSource, TableChecks {
  blocks: DigestBlock[];
  datasets: Dataset[];
  preferences: Preferences;
  basis: string | null;
  /** By conversation key. */
  verdicts: Map<string, Verdict>;
  rows: TableRow[];
  find(ref: string): TableRow | undefined;
}

/** By dataset. */
type Held = Map<string, { blocks: DigestBlock[]; instructions: Instruction[] | undefined }>;

/** Keeps the table in step with the database, and reads no block twice. */
export class TableLoader {
  /** The datasets that are shown while this tab imports them. */
  readonly growing = new Set<string>();
  private revision = 0;
  private last: { version: string; table: Promise<WorkspaceTable> } | undefined;
  /** The last table, unless it is known to be out of date. */
  private loaded: WorkspaceTable | undefined;
  private loading: Promise<unknown> = Promise.resolve();
  private held: Held | undefined;
  private readonly rowTable = new RowTable();

  private readonly checkLayer: CheckLayer;

  constructor(
    private readonly db: Database,
    probing: Probing,
    private readonly onLoaded: (table: WorkspaceTable) => void = () => {},
  ) {
    this.checkLayer = new CheckLayer(db, probing);
  }

  /** Blocks, verdicts and labels are looked at again only after this or a change of datasets, so that all figures agree. */
  noticeChanges(): void {
    this.revision++;
    this.loaded = undefined;
  }

  /** Works on the last table while the database says whether that still stands, and starts again if it does not. */
  async withCurrent<Result>(compute: (table: WorkspaceTable) => Promise<Result>): Promise<Result> {
    const { loaded } = this;
    const [table, early] = await Promise.all([this.current(), loaded && compute(loaded)]);
    return table === loaded ? (early as Result) : compute(table);
  }

  /** The hash of what the table is made from. Before the first load, it is worked out without loading the table. */
  async basis(): Promise<string | null> {
    return this.held ? (await this.current()).basis : basisOf(this.db, ...(await this.shown()));
  }

  private shown(): Promise<[Dataset[], Preferences]> {
    return Promise.all([
      // A cursor would ask the browser once for each dataset.
      this.db.datasets
        .toArray()
        .then((all) =>
          sort(all, ({ importedAt }) => importedAt).filter(
            ({ id, state }) => state === "ready" || this.growing.has(id),
          ),
        ),
      loadPreferences(this.db),
    ]);
  }

  async current(): Promise<WorkspaceTable> {
    const [datasets, preferences] = await this.shown();
    const version = described([datasets, preferences, this.revision]);
    if (this.last?.version !== version) {
      // Each load builds on the one before, so they take turns.
      const table = this.loading.then(() => this.load(datasets, preferences));
      this.last = { version, table };
      this.loaded = undefined;
      this.loading = table.then(
        (made) => {
          if (this.last?.table === table) this.loaded = made;
          this.onLoaded(made);
        },
        () => {
          this.last = undefined;
        },
      );
    }
    return this.last.table;
  }

  private async load(datasets: Dataset[], preferences: Preferences): Promise<WorkspaceTable> {
    const { db, rowTable } = this;
    const basis = await basisOf(db, datasets, preferences);
    const held: Held = new Map();
    for (const { id, stamp } of datasets) {
      const before = this.held?.get(id);
      held.set(id, {
        // Digests of another version may have another shape. Their datasets show again once re-analysed.
        blocks: stamp.version === ANALYSIS_VERSION ? await readDigests(db, id, before?.blocks) : [],
        instructions: before?.instructions ?? (await db.instructions.get(id))?.instructions,
      });
    }
    this.held = held;
    const { verdicts, work } = await outsideWork(db);
    const source = {
      blocks: [...held.values()].flatMap(({ blocks }) => blocks),
      instructions: [...held.values()].flatMap(({ instructions = [] }) => instructions),
      settings: preferences.settings,
      work,
    };
    const soFar = ({ id }: Dataset): number => sum(held.get(id)?.blocks ?? [], ({ digests }) => digests.count);
    const checks = await loadChecks(db);
    // Before the rows are made, since a ruling counts only on a kind that is registered.
    setChecks(checks);
    const { rows } = rowTable.update(source);
    return {
      ...source,
      ...(await this.checkLayer.lay(rows, datasets, checks)),
      datasets: datasets.map((one) => (one.state === "ready" ? one : { ...one, conversations: soFar(one) })),
      preferences,
      basis,
      verdicts,
      rows,
      find: (ref) => rowTable.find(ref),
    };
  }
}

async function outsideWork(db: Database): Promise<Pick<WorkspaceTable, "verdicts" | "work">> {
  const verdicts = new Map<string, Verdict>();
  for (const { key, verdict } of await db.verdicts.orderBy("judgedAt").toArray()) {
    verdicts.set(key, overEarlier(verdict, verdicts.get(key)));
  }
  const work = new Map<string, OutsideWork>();
  for (const [key, labels] of await labelsByKey(db)) work.set(key, { labels });
  for (const [key, { judgement, findings }] of verdicts) {
    work.set(key, { ...work.get(key), judge: judgeDigestOf(judgement, findings.map(fromWritten)) });
  }
  return { verdicts, work };
}

/** A hash of all that a table is made from, without reading its digests. Null where no answer is worth caching. */
async function basisOf(db: Database, datasets: Dataset[], preferences: Preferences): Promise<string | null> {
  const isSettled = datasets.every(({ state, stamp }) => state === "ready" && stamp.thresholds !== null);
  if (!isSettled || sum(datasets, ({ conversations }) => conversations) <= SMALL_TABLE) return null;
  const parts = await Promise.all([
    loadChecks(db).then((checks) => stampOfChecks(db, checks)),
    ...datasets.map(({ id }) => lastRevision(db, id)),
    db.labels.toArray(),
    db.verdicts.count(),
    db.verdicts.orderBy("judgedAt").last(),
  ]);
  // A script's address holds the hash of its build, and another build may word or compute an answer otherwise.
  return fingerprintOf([new TextEncoder().encode(described([import.meta.url, datasets, preferences, parts]))]);
}
