import { extent, sort } from "d3-array";
import { fieldNamed } from "../../query/fields.ts";
import type { Filter } from "../../query/filter.ts";
import { printQuery } from "../../query/grammar/print.ts";
import type { ReadQuery } from "../../query/grammar/read.ts";
import { countOf } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Sides } from "../../stats/compare/result.ts";
import { type Choice, choicesOf } from "../../stats/facets.ts";
import { FORK_TASK } from "../../stats/remedies/forks.ts";
import type { FileReport, Scope } from "../model.ts";
import type { WorkspaceTable } from "../table.ts";
import { BY_QUERY, BY_TIME, during, scopeOf, valueIn, windowIn, without } from "./cohort.ts";
import { obviousSplit, type Split, splitBy } from "./suggest.ts";

export interface Source {
  table(): Promise<WorkspaceTable>;
  inScope(scope: Scope, table?: WorkspaceTable): Promise<TableRow[]>;
  read(text: string): Promise<ReadQuery>;
  files(dataset: string): Promise<FileReport[]>;
}

/** The choice in the URL. A cohort is a query, and a pair is suggested unless both are given. */
export interface Asked extends Partial<Sides<string>> {
  by?: string;
}

export interface Cohort {
  text: string;
  query: ReadQuery;
  /** With the filter in view. */
  scope: Scope;
  conversations: number;
  files: string[];
  /** True where the cohort's files also hold conversations that are not in it. */
  isPart: boolean;
}

export interface Chosen extends Sides<Cohort> {
  /** A field, `BY_TIME` or `BY_QUERY`. */
  by: string;
  /** `none`: no pair was given, and there is none to suggest. */
  origin: "given" | "suggested" | "none";
  /** The values of the field. */
  values: Choice[];
  /** The first and the last start in view. */
  span: [number, number] | null;
}

const MINUTE = 60_000;

function filtersOf(split: Split | null): Sides<Filter> | null {
  return split && { baseline: { [split.field]: [split.baseline] }, candidate: { [split.field]: [split.candidate] } };
}

function startsOf(rows: TableRow[]): number[] {
  return sort(rows.flatMap((row) => row.signals.startedAt ?? []));
}

/** Before and after the middle conversation, on a whole minute where that leaves some before it. */
function halves(rows: TableRow[]): Sides<Filter> | null {
  const starts = startsOf(rows);
  const [first = 0, middle = 0] = [starts[0], starts[starts.length >> 1]];
  const cut = [Math.floor(middle / MINUTE) * MINUTE, middle, ...starts].find((time) => time > first);
  return cut === undefined ? null : { baseline: during({ to: cut }), candidate: during({ from: cut }) };
}

/** A fork replays part of one conversation, and is no run of the suite that it lies beside. */
function withoutForks(rows: TableRow[]): TableRow[] {
  const runs = rows.filter(({ task }) => task !== FORK_TASK);
  return runs.length > 0 ? runs : rows;
}

async function suggest(source: Source, view: Scope, by: string | undefined): Promise<Sides<Filter> | null> {
  const runsIn = async (scope: Scope): Promise<TableRow[]> => withoutForks(await source.inScope(scope));
  const rows = await runsIn(view);
  if (by === BY_TIME) return halves(rows);
  if (by && by !== BY_QUERY) {
    const all = await source.inScope(without(view, by));
    return filtersOf(splitBy(withoutForks(all), by) ?? splitBy(all, by));
  }
  return filtersOf(obviousSplit(rows, await runsIn(without(view, "dataset")))) ?? halves(rows);
}

function filesOf(rows: TableRow[], all: TableRow[]): Pick<Cohort, "files" | "isPart"> {
  const fileOf = (row: TableRow): string => row.readFrom ?? row.file;
  const [files, datasets] = [new Set(rows.map(fileOf)), new Set(rows.map((row) => row.dataset))];
  const held = countOf(all, (row) => datasets.has(row.dataset) && files.has(fileOf(row)));
  return { files: [...files], isPart: held > rows.length };
}

async function cohortOf(source: Source, view: Scope, text: string): Promise<Cohort> {
  const query = await source.read(text);
  const asked = scopeOf(view, query);
  const found = query.problems.length > 0 ? [] : await source.inScope(asked);
  const rows = withoutForks(found);
  const scope = rows.length < found.length ? scopeOf(asked, { filter: { "-task": [FORK_TASK] }, phrases: [] }) : asked;
  return { text, query, scope, conversations: rows.length, ...filesOf(rows, (await source.table()).rows) };
}

/** The simplest way that can show both cohorts. */
function wayOf({ query: baseline }: Cohort, { query: candidate }: Cohort): string {
  if (baseline.problems.length + candidate.problems.length > 0) return BY_QUERY;
  const field = valueIn(baseline)?.field;
  if (field && fieldNamed(field) && field === valueIn(candidate)?.field) return field;
  return windowIn(baseline) && windowIn(candidate) ? BY_TIME : BY_QUERY;
}

export async function choose(source: Source, view: Scope, asked: Asked): Promise<Chosen> {
  const { datasets } = await source.table();
  const isGiven = asked.baseline !== undefined && asked.candidate !== undefined;
  const suggested = isGiven ? null : await suggest(source, view, asked.by);
  const side = (name: keyof Sides<unknown>): Promise<Cohort> => {
    const text = isGiven ? asked[name] : printQuery({ filter: suggested?.[name] ?? {}, phrases: [] }, datasets);
    return cohortOf(source, view, text ?? "");
  };
  const [baseline, candidate] = [await side("baseline"), await side("candidate")];
  const origin = isGiven ? "given" : suggested ? "suggested" : "none";
  const by = origin === "none" || asked.by === BY_QUERY ? (asked.by ?? BY_QUERY) : wayOf(baseline, candidate);
  const rows = await source.inScope(without(view, by));
  const [first, last] = by === BY_TIME ? extent(startsOf(rows)) : [];
  return {
    baseline,
    candidate,
    by,
    origin,
    values: by === BY_TIME || by === BY_QUERY ? [] : choicesOf(rows, {}, by),
    span: first === undefined || last === undefined ? null : [first, last],
  };
}
