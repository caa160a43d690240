import { bisectLeft, mean } from "d3-array";
import { sortedBy } from "../query/grouping.ts";
import type { Scored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";

/** The runs of one instruction, averaged. */
export interface Result {
  score: number;
  runs: Scored<TableRow>[];
}

/**
 * Some runs by the rank of their instruction. That order is the same whatever order the files came in, as a seeded
 * interval needs. A result is made when it is asked for, since one for each model and instruction would outweigh the rows.
 */
export class ByInstruction {
  /** Their ranks, in order. */
  readonly instructions: Uint32Array;
  private readonly starts: Uint32Array;
  private readonly rows: Scored<TableRow>[];

  constructor(rows: Scored<TableRow>[]) {
    this.rows = sortedBy(rows, (row) => row.instructionRank);
    const ranks = this.rows.map((row) => row.instructionRank);
    const starts: number[] = [];
    for (const [at, rank] of ranks.entries()) if (rank !== ranks[at - 1]) starts.push(at);
    this.starts = new Uint32Array(starts);
    this.instructions = this.starts.map((at) => ranks[at] ?? 0);
  }

  get size(): number {
    return this.instructions.length;
  }

  has(instruction: number): boolean {
    return this.instructions[bisectLeft(this.instructions, instruction)] === instruction;
  }

  get(instruction: number): Result | undefined {
    const at = bisectLeft(this.instructions, instruction);
    return this.instructions[at] === instruction ? this.at(at) : undefined;
  }

  all(): Result[] {
    return Array.from(this.instructions, (_, at) => this.at(at));
  }

  /** `use` is given both results of each instruction that the other ran too. */
  paired<Value>(other: ByInstruction, use: (own: Result, others: Result, instruction: number) => Value): Value[] {
    const values: Value[] = [];
    this.instructions.forEach((instruction, at) => {
      const others = other.get(instruction);
      if (others) values.push(use(this.at(at), others, instruction));
    });
    return values;
  }

  private at(at: number): Result {
    const runs = this.rows.slice(this.starts[at], this.starts[at + 1]);
    return { score: mean(runs, (row) => row.score) ?? 0, runs };
  }
}

export function nameOf({ runs }: Result): string {
  return runs[0]?.instruction ?? "";
}
