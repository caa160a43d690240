import { type Condition, withTextParts } from "../../query/grammar/condition.ts";
import { conditionOf } from "../../query/grammar/read.ts";
import type { Some } from "../../query/grouping.ts";
import { type Passes, rowTest } from "../../query/match/rows.ts";
import type { RowBlock, TableRow } from "../../query/table/table-row.ts";
import { nameOfBlock } from "../block-name.ts";

/** A row's mark has a bit for each part of the search that its text meets, and above them one for having been read. */
const [UNSEARCHED, MAX_PARTS] = [0, 30];

export interface Found {
  hits: TableRow[];
  unsearched: number;
}

/** What is known of one search, row by row. A block's text never changes, so this outlives any table or filter. */
export class SearchProgress {
  private readonly byBlock = new Map<string, Uint32Array>();
  private last: { block: RowBlock; marks: Uint32Array } | undefined;

  readonly parts: Condition[];
  private readonly condition: Condition;

  constructor(search: string) {
    ({ condition: this.condition, parts: this.parts } = withTextParts(conditionOf(search)));
    if (this.parts.length > MAX_PARTS) throw new Error(`Text and fields can take turns at most ${MAX_PARTS} times.`);
  }

  set(row: TableRow, bits: number): void {
    this.of(row.block)[row.at] = bits | (1 << MAX_PARTS);
  }

  /** For rows that have been read. `all` is their table. */
  test(all: TableRow[]): Passes {
    return rowTest(this.condition, all, (condition) => {
      const bit = this.parts.indexOf(condition);
      return bit < 0 ? undefined : (row) => ((this.of(row.block)[row.at] ?? 0) & (1 << bit)) !== 0;
    });
  }

  among(rows: TableRow[], all: TableRow[]): Found {
    const found: Found = { hits: [], unsearched: 0 };
    const passes = this.test(all);
    for (const row of rows) {
      if (this.isUnsearched(row)) found.unsearched++;
      else if (passes(row)) found.hits.push(row);
    }
    return found;
  }

  private isUnsearched(row: TableRow): boolean {
    return this.parts.length > 0 && this.of(row.block)[row.at] === UNSEARCHED;
  }

  /** A block at a time, so that the first can be scanned before the rest are looked at. */
  *unsearched(rows: TableRow[]): Generator<Some<TableRow>> {
    let own: Some<TableRow> | undefined;
    for (const row of rows) {
      if (!this.isUnsearched(row)) continue;
      if (own?.[0].block === row.block) own.push(row);
      else {
        if (own) yield own;
        own = [row];
      }
    }
    if (own) yield own;
  }

  private of(block: RowBlock): Uint32Array {
    if (this.last?.block === block) return this.last.marks;
    const { count } = block.digests;
    const name = nameOfBlock(block);
    const marks = this.byBlock.get(name) ?? new Uint32Array(count);
    this.byBlock.set(name, marks);
    this.last = { block, marks };
    return marks;
  }
}
