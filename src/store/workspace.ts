import type { AlignedCall } from "../analysis/causes/align.ts";
import { alignedCalls } from "../analysis/causes/side-by-side.ts";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import { groupBy } from "../query/grouping.ts";
import { plainRow } from "../query/plain-row.ts";
import type { Row } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { requestsToEmbed, retitled } from "../query/topics.ts";
import { type Choice, metadataFields } from "../stats/facets.ts";
import { computeFigure, type Figure, type FigureName, type FigureOptions } from "../stats/figures.ts";
import { causesLead } from "../stats/headlines/causes.ts";
import { type Totals as RowTotals, totalsOf } from "../stats/totals.ts";
import type { Check } from "../transcript/check.ts";
import { type Label, type Remark, slotOf } from "../transcript/label.ts";
import { AnswerCache } from "./answer-cache.ts";
import { BackgroundFigures, HEAD_START_MS, isSlow, SMALL_TABLE } from "./background.ts";
import { type Catalogue, catalogueOf } from "./catalogue.ts";
import { Checking } from "./checks/checking.ts";
import { Probing } from "./checks/probing.ts";
import { loadChecks } from "./checks/stored.ts";
import { Comparing } from "./compare/comparing.ts";
import { type Database, removeDataset } from "./database.ts";
import { type ScoreSources, scoreSourcesOf } from "./edits.ts";
import { abandonImport, removeInterrupted } from "./interrupted.ts";
import type { MadeTests } from "./lab/tests.ts";
import { type Manner, mergeInto, type NameUse, nameUse, remark, reviewAs } from "./labels.ts";
import { holding, SUCCESSION } from "./locks.ts";
import { Mappings } from "./mappings.ts";
import {
  type Address,
  type FileReport,
  type ImportResult,
  importingIn,
  type Listing,
  type PreferencesChange,
  type Scope,
} from "./model.ts";
import type { Opened } from "./opening.ts";
import { savePreferences } from "./preferences.ts";
import { Preparing } from "./preparing.ts";
import { Searches } from "./search/searches.ts";
import { Searching } from "./search/searching.ts";
import { type Page, Selection } from "./selection.ts";
import type { Sharing } from "./sharing.ts";
import { addressOf, TableLoader, type WorkspaceTable } from "./table.ts";
import { pause } from "./watched.ts";

/** The totals of the hits so far. `unsearched` of the `candidates`, which pass the field terms, may still add to them. */
export type Totals = RowTotals & { candidates: number; unsearched: number };

export type { Listing, Opened, Scope };

const OVERVIEW_FIGURES: FigureName[] = ["overview", "heatmap", "chats", "causes", "week"];
const NOT_WALKING: { listing: string; rows: TableRow[] } = { listing: "", rows: [] };
const MAX_RELATED = 200;

/** Everything that the screens read and change. It runs in a worker, and loads readers and detectors on first use. */
export class Workspace {
  private readonly loader: TableLoader;
  private readonly kept: AnswerCache;
  private readonly background = new BackgroundFigures();
  private readonly preparing = new Preparing(this.background);
  /** The list that a reviewer is stepping through. It stays fixed while their labels move conversations out of the listing. */
  private walked = NOT_WALKING;
  private prepared: Promise<void> | undefined;
  private opening: Promise<unknown> | undefined;
  readonly mappings: Mappings;
  readonly searching: Searching;
  readonly comparing: Comparing;
  readonly checking: Checking;
  private readonly selection: Selection;

  constructor(private readonly db: Database) {
    this.mappings = new Mappings(db);
    const searches = new Searches(db);
    const probing = new Probing(db, searches);
    this.loader = new TableLoader(db, probing, (table) => this.preparing.start(table));
    this.kept = new AnswerCache(db, this.loader);
    this.checking = new Checking(db, probing, () => this.table());
    this.selection = new Selection(() => this.table(), searches);
    this.searching = new Searching(searches, {
      table: () => this.table(),
      subject: (scope) => this.selection.subject(scope),
    });
    this.comparing = new Comparing(this.background, {
      table: () => this.table(),
      inScope: (scope, table) => this.selection.inScope(scope, table),
      read: (text) => this.searching.read(text),
      files: (dataset) => this.report(dataset),
    });
  }

  /** Takes in the blocks, verdicts and labels saved since the last call, and gives the checks, for the page to register. */
  noticeChanges(): Promise<Check[]> {
    this.loader.noticeChanges();
    return loadChecks(this.db);
  }

  /** Shows a dataset that this tab is importing, as far as it has come at each `noticeChanges`. */
  showWhileImporting(dataset: string): void {
    this.loader.growing.add(dataset);
  }

  /** A watched conversation may have grown since the reviewer saw it, and then has another key. */
  async remark(key: string, reviewer: string, remarks: Remark[], manner: Manner): Promise<Remark[]> {
    const { db } = this;
    if (!(await this.table()).datasets.some(({ watched }) => watched))
      return remark(db, key, reviewer, remarks, manner);
    return holding(SUCCESSION, async () => {
      const heir = (await this.table()).find(key) ? key : await (await import("./blocks.ts")).heirOf(db, key);
      return remark(db, heir ?? key, reviewer, remarks, manner);
    });
  }

  nameUse(name: string): Promise<NameUse> {
    return nameUse(this.db, name);
  }

  reviewAs(name: string, former?: string): Promise<number> {
    return reviewAs(this.db, name, former);
  }

  mergeLabels(labels: Label[]): Promise<number> {
    return mergeInto(this.db, labels);
  }

  groupable(dataset: string[]): Promise<string[]> {
    return this.kept.answer("groupable", { filter: { dataset } }, async () => {
      const blocks = (await this.table()).blocks.filter((one) => dataset.length === 0 || dataset.includes(one.dataset));
      return metadataFields(blocks.map(({ digests }) => digests)).groupable;
    });
  }

  /** What these datasets mostly hold, which decides the screen that they open at and the order of the navigation. */
  sortOfData(dataset: string[]): Promise<"agent" | "scored" | "unscored"> {
    return this.kept.answer("sort-of-data", { filter: { dataset } }, async () => {
      const rows = await this.selection.inScope({ filter: { dataset }, search: "" });
      return causesLead(rows) ? "agent" : rows.some(({ score }) => score !== null) ? "scored" : "unscored";
    });
  }

  /** A run's changes beside those that were expected, else beside those of the passing run most like it. */
  async alignedCalls(ref: string): Promise<{ lines: AlignedCall[]; isExpected: boolean } | null> {
    const own = await this.open(ref);
    const expected = own && alignedCalls(own.conversation);
    if (expected) return { lines: expected, isExpected: true };
    const sibling = own?.row.cause?.sibling;
    const passing = sibling && (await this.open(sibling));
    const lines = own && passing && alignedCalls(own.conversation, passing.conversation);
    return lines ? { lines, isExpected: false } : null;
  }

  catalogue(): Promise<Catalogue> {
    return this.kept.answer("catalogue", {}, async () => catalogueOf(await this.table()));
  }

  totals(scope: Scope): Promise<Totals> {
    return this.kept.answer("totals", scope, async () => {
      await this.readyFor(scope);
      return this.promptly(scope, async (table) => {
        const subject = await this.selection.subject(scope, table);
        const { hits, unsearched } = await this.selection.firstFound(subject);
        return { ...totalsOf(hits), candidates: subject.rows.length, unsearched };
      });
    });
  }

  async choices(scope: Scope, field: string): Promise<Choice[]> {
    await this.readyFor(scope, field);
    return this.selection.choices(scope, field);
  }

  figure<Name extends FigureName>(name: Name, scope: Scope, options: FigureOptions<Name>): Promise<Figure<Name>> {
    const compute = (): Promise<Figure<Name>> => this.compute(name, scope, options);
    const question = { ...scope, options };
    return OVERVIEW_FIGURES.includes(name) ? this.kept.answer(name, question, compute) : compute();
  }

  private async compute<Name extends FigureName>(
    name: Name,
    scope: Scope,
    options: FigureOptions<Name>,
  ): Promise<Figure<Name>> {
    const view = async (): Promise<{ table: WorkspaceTable; sets: TableRow[][] }> => {
      const table = await this.table();
      return { table, sets: [await this.selection.inScope(scope, table)] };
    };
    await this.readyFor(scope, name === "heatmap" ? options[0] : null);
    // A figure that waited its turn would otherwise start a search again that has since been stopped.
    if (scope.search) await this.selection.inScope(scope);
    const here = async (table: WorkspaceTable): Promise<Figure<Name>> =>
      computeFigure(name, await this.selection.inScope(scope, table), options);
    if (!isSlow(name)) return this.promptly(scope, here);
    const table = await this.table();
    if (!this.background.serves(table.rows.length)) return here(table);
    return this.background.answer({ figure: name, options }, scope, view) as Promise<Figure<Name>>;
  }

  /** One that `canWait` lets the counts and the heatmap of a large table be drawn first. */
  list(listing: Listing, from: number, count: number, canWait = false): Promise<Page> {
    this.walked = NOT_WALKING;
    const question = { ...listing, from, count };
    return this.kept.answer("list", question, async () => {
      await this.readyFor(listing);
      if (canWait && (await this.table()).rows.length > SMALL_TABLE) await pause(HEAD_START_MS);
      return this.selection.page(await this.selection.inScope(listing), listing, from, count);
    });
  }

  /** Does not wait for a search. */
  async listSoFar(listing: Listing, from: number, count: number): Promise<Page & { unsearched: number }> {
    await this.readyFor(listing);
    const { hits, unsearched } = await this.selection.firstFound(await this.selection.subject(listing));
    this.walked = NOT_WALKING;
    return { ...this.selection.page(hits, listing, from, count), unsearched };
  }

  /** Where a conversation stands in a listing. One that has left it stands before the first, at -1. */
  async neighbours(listing: Listing, ref: string): Promise<{ at: number; total: number; before?: Row; after?: Row }> {
    // Sorting a large listing would hold up the conversation itself.
    await this.opening;
    await this.readyFor(listing);
    const name = JSON.stringify(listing);
    if (this.walked.listing !== name) this.walked = { listing: name, rows: await this.selection.listed(listing) };
    const { rows } = this.walked;
    const own = (await this.table()).find(ref);
    // Comparing rows is quicker than comparing names, but the list may be of an earlier table.
    const known = own ? rows.indexOf(own) : -1;
    const at = known >= 0 ? known : rows.findIndex((row) => row.ref === ref);
    const [before, after] = [rows[at - 1], rows[at + 1]].map((row) => row && plainRow(row));
    return { at, total: rows.length, before, after };
  }

  /** Loads the readers and runs the detectors, so that the first conversation opened need not wait for their compiling. */
  prepareToOpen(): Promise<void> {
    this.prepared ??= Promise.all([import("./opening.ts"), this.table()]).then(([{ warmUp }, table]) =>
      warmUp(this.db, table),
    );
    return this.prepared;
  }

  open(ref: string): Promise<Opened | null> {
    const opened = this.read(ref);
    this.opening = opened.catch(() => {});
    return opened;
  }

  private async read(ref: string): Promise<Opened | null> {
    const { openConversation } = await import("./opening.ts");
    const table = await this.table();
    const opened = await openConversation(this.db, table, ref);
    // A watched dataset may have moved its records meanwhile.
    return opened || table === (await this.table()) ? opened : this.read(ref);
  }

  async sharing(): Promise<Sharing> {
    const [{ Sharing }, { openRows }] = await Promise.all([import("./sharing.ts"), import("./opening.ts")]);
    return new Sharing({
      table: () => this.table(),
      open: (ref) => this.open(ref),
      openRows: async (rows) => openRows(this.db, await this.table(), rows),
      inScope: async (scope) => this.selection.inScope(await this.whole(scope)),
      listed: async (listing) => this.selection.listed(await this.whole(listing)),
    });
  }

  /** Refuses a scope that holds a part of an import, whose figures would pass for those of the whole. */
  private async whole<Asked extends Scope>(scope: Asked): Promise<Asked> {
    const partial = importingIn((await this.table()).datasets, scope);
    if (partial) throw new Error(`${partial.name} is still being imported. Try again when that has ended.`);
    return scope;
  }

  /** Stores nothing. */
  async makeTests(listing: Listing): Promise<MadeTests> {
    const { testsFrom } = await import("./lab/tests.ts");
    return testsFrom(
      this.db,
      listing,
      await this.selection.listed(await this.whole(listing)),
      (await this.table()).rows,
    );
  }

  /** The other runs of a conversation's instruction, those of its own model first. */
  async otherRuns(ref: string): Promise<Row[]> {
    const { find, rows } = await this.table();
    const own = find(ref);
    if (!own || own.taskId === null) return [];
    const runs = rows.filter((row) => row !== own && row.instruction === own.instruction);
    return runs
      .sort((a, b) => Number(b.model === own.model) - Number(a.model === own.model))
      .slice(0, MAX_RELATED)
      .map(plainRow);
  }

  /** Where the records of a listing, or of one conversation, are stored. */
  async addresses(subject: Listing | string): Promise<Address[]> {
    if (typeof subject !== "string") return (await this.selection.listed(subject)).map(addressOf);
    const row = (await this.table()).find(subject);
    return row ? [addressOf(row)] : [];
  }

  async requestsToEmbed(scope: Scope): Promise<ReturnType<typeof requestsToEmbed>> {
    return requestsToEmbed(await this.selection.inScope(scope));
  }

  /** Keeps all the topics as they now stand, so that later imports fall into them. */
  async renameTopic(from: string, title: string): Promise<void> {
    const [row] = (await this.table()).rows;
    if (row) await this.save({ settings: { topics: retitled(row.block.ranks.topics.topics, from, title) } });
  }

  async removeVerdicts(): Promise<void> {
    await Promise.all([this.db.verdicts.clear(), this.db.asked.clear()]);
  }

  async report(dataset: string): Promise<FileReport[]> {
    return (await this.db.reports.get(dataset))?.files ?? [];
  }

  scoreSources(dataset: string): Promise<ScoreSources> {
    return scoreSourcesOf(this.db, dataset);
  }

  async rename(dataset: string, name: string): Promise<void> {
    await this.db.datasets.update(dataset, { name });
  }

  /** The labels on conversations that no other dataset holds. */
  async labelsOnlyIn(dataset: string): Promise<Label[]> {
    // A dataset that waits to be analysed again has no rows yet, and may hold any of them.
    const others = (await this.db.datasets.toArray()).filter(({ id }) => id !== dataset);
    if (others.some(({ stamp }) => stamp.version !== ANALYSIS_VERSION)) return [];
    const labelled = (await this.table()).rows.filter(({ labels }) => labels.length > 0);
    return [...groupBy(labelled, ({ key }) => key).values()].flatMap((copies) =>
      copies.every((row) => row.dataset === dataset) ? copies[0].labels : [],
    );
  }

  async remove(dataset: string, withLabels = false): Promise<void> {
    const labels = withLabels ? await this.labelsOnlyIn(dataset) : [];
    await removeDataset(this.db, dataset, labels.map(slotOf));
  }

  abandonImport(dataset: string): Promise<ImportResult | null> {
    return abandonImport(this.db, dataset);
  }

  removeInterrupted(): Promise<string[]> {
    return removeInterrupted(this.db);
  }

  save(change: PreferencesChange): Promise<void> {
    return savePreferences(this.db, change);
  }

  /** A search is never started on a table that may be out of date. */
  private async promptly<Result>(scope: Scope, compute: (table: WorkspaceTable) => Promise<Result>): Promise<Result> {
    return scope.search ? compute(await this.table()) : this.loader.withCurrent(compute);
  }

  /** Finding the topics of a large table takes seconds, in which no other question would be answered. */
  private async readyFor({ filter }: Scope, field?: unknown): Promise<void> {
    if (field === "topic" || filter.topic?.length || filter["-topic"]?.length)
      await this.preparing.topics(await this.table());
  }

  private table(): Promise<WorkspaceTable> {
    return this.loader.current();
  }
}
