import { applyFilter } from "../query/filter.ts";
import { ordered } from "../query/order.ts";
import { plainRow } from "../query/plain-row.ts";
import type { Row } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Choice, choicesOf } from "../stats/facets.ts";
import { withoutTries } from "../stats/retest/marks.ts";
import type { Listing, Scope } from "./model.ts";
import type { Found } from "./search/progress.ts";
import type { Searches, Subject } from "./search/searches.ts";
import type { WorkspaceTable } from "./table.ts";

export interface Page {
  total: number;
  rows: Row[];
}

/** The rows that are listed without sorting the rest. */
const FIRST_PAGES = 300;

/** Keeps the last few results: paging, redrawing and the parts of one screen ask the same questions many times over. */
function lastResults<Result>(most = 1): (rows: TableRow[], question: unknown, compute: () => Result) => Result {
  let kept: { rows: TableRow[]; question: string; result: Result }[] = [];
  return (rows, asked, compute) => {
    const question = JSON.stringify(asked);
    const own = kept.find((one) => one.rows === rows && one.question === question) ?? {
      rows,
      question,
      result: compute(),
    };
    kept = [own, ...kept.filter((one) => one !== own && one.rows === rows)].slice(0, most);
    return own.result;
  };
}

/** Narrows the table to the rows of a scope or a listing: by the filter, then the search, then the picked mark. */
export class Selection {
  private readonly lastFiltered = lastResults<TableRow[]>(3);
  private readonly lastRecorded = lastResults<TableRow[]>();
  private readonly lastChoices = lastResults<Choice[]>();
  private readonly lastFound = lastResults<Found>();
  private readonly lastPick = lastResults<TableRow[]>();
  private readonly lastOrder = lastResults<TableRow[]>();

  constructor(
    private readonly table: () => Promise<WorkspaceTable>,
    private readonly searches: Searches,
  ) {}

  async choices(scope: Scope, field: string): Promise<Choice[]> {
    const { [field]: chosen = [], ...others } = scope.filter;
    const rows = await this.inScope({ ...scope, filter: others });
    // Ticking a value does not change the counts in its own facet, so those are reused.
    const counted = this.lastChoices(rows, field, () => choicesOf(rows, {}, field));
    const isMissing = chosen.some((value) => !counted.some((choice) => choice.value === value));
    return isMissing ? choicesOf(rows, { [field]: chosen }, field) : counted;
  }

  async subject({ filter, search }: Scope, known?: WorkspaceTable): Promise<Subject> {
    const { rows } = known ?? (await this.table());
    const filtered = (): TableRow[] =>
      applyFilter(filter.dataset?.length ? rows : this.lastRecorded(rows, null, () => withoutTries(rows)), filter);
    return { search, all: rows, rows: this.lastFiltered(rows, filter, filtered) };
  }

  private soFar(subject: Subject): Found {
    const { search, rows } = subject;
    if (!search) return { hits: rows, unsearched: 0 };
    return this.lastFound(rows, [search, this.searches.revision], () => this.searches.soFar(subject));
  }

  /** Gives a new search a moment, so that the screen does not empty before its first hits. */
  async firstFound(subject: Subject): Promise<Found> {
    const { unsearched } = this.soFar(subject);
    if (unsearched > 0 && unsearched === subject.rows.length) await this.searches.begin(subject);
    return this.soFar(subject);
  }

  /** Waits for the whole search, so that no figure or export is made from a part of it. */
  async inScope(scope: Scope, known?: WorkspaceTable): Promise<TableRow[]> {
    const subject = await this.subject(scope, known);
    if (this.soFar(subject).unsearched > 0) await this.searches.finish(subject);
    return this.soFar(subject).hits;
  }

  private picked(rows: TableRow[], { pick }: Listing): TableRow[] {
    return this.lastPick(rows, pick, () => applyFilter(rows, pick));
  }

  private inOrder(rows: TableRow[], { order }: Listing): TableRow[] {
    return this.lastOrder(rows, order, () => ordered(rows, order));
  }

  async listed(listing: Listing): Promise<TableRow[]> {
    return this.inOrder(this.picked(await this.inScope(listing), listing), listing);
  }

  page(inScope: TableRow[], listing: Listing, from: number, count: number): Page {
    const picked = this.picked(inScope, listing);
    const rows =
      from + count <= FIRST_PAGES ? ordered(picked, listing.order, from + count) : this.inOrder(picked, listing);
    return { total: picked.length, rows: rows.slice(from, from + count).map(plainRow) };
  }
}
