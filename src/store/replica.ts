import type { PackedDigests } from "../query/table/packed.ts";
import { RowTable, type TableBlock, type TableSource } from "../query/table/row-table.ts";
import { computeFigure, type FigureName, type FigureOptions } from "../stats/figures.ts";
import type { Question } from "./compare/questions.ts";

/** A copy of the workspace's table, for the figures that would keep its worker busy. Blocks go by number. */
export class TableReplica {
  private held = new Map<number, PackedDigests>();
  private readonly table = new RowTable();

  hold(blocks: [number, PackedDigests][]): void {
    for (const [number, digests] of blocks) this.held.set(number, digests);
  }

  /** Forgets the blocks that are not named. */
  update(named: (Omit<TableBlock, "digests"> & { number: number })[], rest: Omit<TableSource, "blocks">): void {
    const blocks = named.map((block) => {
      const digests = this.held.get(block.number);
      if (!digests) throw new Error("A block of the table did not reach the worker that computes figures.");
      return { ...block, digests };
    });
    this.held = new Map(blocks.map(({ number, digests }) => [number, digests]));
    this.table.update({ ...rest, blocks });
  }

  /** `inScope` has a 1 at the position of each row to count. */
  compute<Name extends FigureName>(name: Name, options: FigureOptions<Name>, inScope: Uint8Array): unknown {
    const rows = this.table.rows.filter((_, at) => inScope[at]);
    return computeFigure(name, rows, options);
  }

  async answer(question: Question, marks: Uint8Array[]): Promise<unknown> {
    const { answer } = await import("./compare/questions.ts");
    return answer(
      question,
      marks.map((own) => this.table.rows.filter((_, at) => own[at])),
    );
  }
}
