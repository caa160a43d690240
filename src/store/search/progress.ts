import type { Some } from "../../query/grouping.ts";
import type { RowBlock, TableRow } from "../../query/table/table-row.ts";

const [UNSEARCHED, MISS, HIT] = [0, 1, 2];

export interface Found {
  hits: TableRow[];
  unsearched: number;
}

/** What is known of one search, row by row. A block's text never changes, so this outlives any table or filter. */
export class SearchProgress {
  private readonly byBlock = new Map<string, Uint8Array>();
  private last: { block: RowBlock; marks: Uint8Array } | undefined;

  set(row: TableRow, isHit: boolean): void {
    this.of(row.block)[row.at] = isHit ? HIT : MISS;
  }

  among(rows: TableRow[]): Found {
    const found: Found = { hits: [], unsearched: 0 };
    for (const row of rows) {
      const mark = this.of(row.block)[row.at];
      if (mark === HIT) found.hits.push(row);
      else if (mark === UNSEARCHED) found.unsearched++;
    }
    return found;
  }

  /** A block at a time, so that the first can be scanned before the rest are looked at. */
  *unsearched(rows: TableRow[]): Generator<Some<TableRow>> {
    let own: Some<TableRow> | undefined;
    for (const row of rows) {
      if (this.of(row.block)[row.at] !== UNSEARCHED) continue;
      if (own?.[0].block === row.block) own.push(row);
      else {
        if (own) yield own;
        own = [row];
      }
    }
    if (own) yield own;
  }

  private of(block: RowBlock): Uint8Array {
    if (this.last?.block === block) return this.last.marks;
    const { count } = block.digests;
    // An import may take a block back, and store another in its place.
    const name = [block.dataset, block.index, count, block.columns.key(0)].join();
    const marks = this.byBlock.get(name) ?? new Uint8Array(count);
    this.byBlock.set(name, marks);
    this.last = { block, marks };
    return marks;
  }
}
