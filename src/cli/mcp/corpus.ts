import { realpath, stat } from "node:fs/promises";
import { sep } from "node:path";
import { sum } from "d3-array";
import { applyFilter } from "../../query/filter.ts";
import { withTextParts } from "../../query/grammar/condition.ts";
import { printPhrases } from "../../query/grammar/print.ts";
import { conditionOf } from "../../query/grammar/read.ts";
import { finderFor, readAgainst, rowTest } from "../../query/match/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { eachConversation, MAX_HELD_BYTES } from "../conversations.ts";
import type { DigestExtras } from "../digests.ts";
import { UsageError } from "../errors.ts";
import { findInputs } from "../inputs.ts";
import type { FigureOptions } from "../options.ts";
import { readRows } from "../rows.ts";

type Table = Awaited<ReturnType<typeof readRows>>;

export interface Selected {
  rows: TableRow[];
  /** The part of the query that reads text. */
  search: string;
  notes: string[];
}

/** The runs under the paths, as they were at one time. */
export class Corpus {
  constructor(
    private readonly files: string[],
    private readonly options: FigureOptions,
    readonly table: Table,
    /** Empty where the files are too large to hold, and are read again for their text. */
    private readonly held: Map<TableRow, Conversation>,
  ) {}

  async each(rows: TableRow[], use: (conversation: Conversation, row: TableRow) => void): Promise<void> {
    if (this.held.size > 0 || rows.length === 0) {
      for (const row of rows) use(this.held.get(row) as Conversation, row);
      return;
    }
    const read = async (): Promise<Table> => ({ ...this.table, rows });
    await eachConversation(this.files, this.options, (one, row) => row && use(one.conversation, row), { read });
  }

  async conversations(rows: TableRow[]): Promise<Conversation[]> {
    const found = new Map<TableRow, Conversation>();
    await this.each(rows, (conversation, row) => found.set(row, conversation));
    if (found.size < rows.length) throw new UsageError("The files changed while they were read. Ask again.");
    return rows.map((row) => found.get(row) as Conversation);
  }

  async select(query = ""): Promise<Selected> {
    const all = this.table.rows;
    const { filter, phrases, notes } = readAgainst(query, all, true);
    const [rows, search] = [applyFilter(all, filter), printPhrases(phrases)];
    if (search === "") return { rows, search, notes };
    const { condition, parts } = withTextParts(conditionOf(search));
    const [find, met] = [finderFor(parts), new Map<TableRow, number[]>()];
    await this.each(parts.length > 0 ? rows : [], (conversation, row) => met.set(row, find(conversation)));
    const passes = rowTest(condition, all, (part) => {
      const at = parts.indexOf(part);
      return at < 0 ? undefined : (row) => met.get(row)?.includes(at) ?? false;
    });
    return { rows: rows.filter(passes), search, notes };
  }
}

/** The files under the paths, without those that a link leads to outside them, and a text that changes when they do. */
export async function filesUnder(paths: string[]): Promise<{ files: string[]; size: number; state: string }> {
  const inputs = await findInputs(paths, () => {});
  const pipe = inputs.find(({ size }) => size === null);
  if (pipe) throw new UsageError(`${pipe.name} can be read only once: give mcp files or folders`);
  const roots = await Promise.all(paths.map((path) => realpath(path)));
  const own: { name: string; size: number; time: number }[] = [];
  for (const { name } of inputs) {
    const [real, { size, mtimeMs }] = [await realpath(name), await stat(name)];
    if (roots.some((root) => real === root || real.startsWith(root + sep))) own.push({ name, size, time: mtimeMs });
  }
  // A folder is kept as it was given where it can be, since flags may name it.
  const files = own.length === inputs.length ? paths : own.map(({ name }) => name);
  return { files, size: sum(own, ({ size }) => size), state: JSON.stringify(own) };
}

async function load(files: string[], size: number, options: FigureOptions): Promise<Corpus> {
  const held = new Map<TableRow, Conversation>();
  let table!: Table;
  const read = async (extras?: DigestExtras): Promise<Table> => {
    table = await readRows(files, options, extras);
    return table;
  };
  if (size > MAX_HELD_BYTES) await read();
  else await eachConversation(files, options, (one, row) => row && held.set(row, one.conversation), { read });
  return new Corpus(files, options, table, held);
}

/** Gives a function for the runs as they now are, so that an assistant can run its agent again and then compare. */
export function corpusAt(paths: string[], options: FigureOptions): () => Promise<Corpus> {
  let last: { state: string; corpus: Promise<Corpus> } | undefined;
  return async () => {
    const { files, size, state } = await filesUnder(paths);
    if (last?.state !== state) last = { state, corpus: load(files, size, options) };
    return last.corpus;
  };
}
