import { setChecks } from "../analysis/kinds/registry.ts";
import { type Outcome, takeOutcome } from "../query/checks/apply.ts";
import { coded } from "../query/table/codecs.ts";
import { type Packed, type PackedDigests, pack } from "../query/table/packed.ts";
import { RowTable, type TableBlock, type TableSource } from "../query/table/row-table.ts";
import type { Topics } from "../query/topics.ts";
import { computeFigure, type FigureName, type FigureOptions } from "../stats/figures.ts";
import type { Check } from "../transcript/check.ts";
import type { Question } from "./compare/questions.ts";
import { pause } from "./watched.ts";

export interface FigureQuestion {
  figure: FigureName;
  options: unknown;
}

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

  /** Replaces the checks and their findings on every row. */
  takeChecks(checks: Check[], outcomes: Outcome[]): void {
    setChecks(checks);
    for (const row of this.table.rows) row.removeChecks();
    for (const outcome of outcomes) takeOutcome(this.table.rows, outcome);
  }

  /** Answers other questions meanwhile. Null if the table is given other rows first. */
  async topics(): Promise<{ topics: Topics; titles: Packed } | null> {
    const { rows } = this.table;
    const ranks = rows[0]?.block.ranks;
    for (; ranks && rows === this.table.rows; await pause()) {
      if (ranks.hasTopics) return { ...ranks.topics, titles: pack(coded(), ranks.topics.titles) };
      ranks.placeSome();
    }
    return null;
  }

  /** Each of `marks` has a 1 at the position of each row of one set. */
  async answer(question: FigureQuestion | Question, marks: Uint8Array[]): Promise<unknown> {
    const sets = marks.map((own) => this.table.rows.filter((_, at) => own[at]));
    if ("figure" in question)
      return computeFigure(question.figure, sets[0] ?? [], question.options as FigureOptions<FigureName>);
    return (await import("./compare/questions.ts")).answer(question, sets);
  }
}
