import { ascending, bisectLeft, sort } from "d3-array";
import { groupBy, hashPrefix, repeatsOf, sortedBy } from "../grouping.ts";
import type { Row } from "../rows.ts";
import type { Settings } from "../settings.ts";
import { atOnce, type Gradual, type Placed, placeInTopics, type Topics, titlesIn } from "../topics.ts";
import { Siblings } from "./siblings.ts";

type Ranked = Row & { position: number; block: { settings: Settings }; riskAmongSiblings(): number };

/** What only the other rows can tell of a row, by its position. Each is worked out when first asked for. */
export class Ranks {
  private rows: Ranked[] = [];
  private byInstruction: Uint32Array | undefined;
  private byRepeats: Uint32Array | undefined;
  private compared: Siblings | undefined;
  private knownRisks: Float64Array | undefined;
  private quintiles: Uint8Array | undefined;
  private placed: Placed | undefined;
  private placing: Gradual<Placed> | undefined;

  rowsChanged(rows: Ranked[]): void {
    this.rows = rows;
    this.byInstruction = undefined;
    this.byRepeats = undefined;
    this.knownRisks = undefined;
    this.placed = undefined;
    this.placing = undefined;
    this.scoresChanged();
  }

  scoresChanged(): void {
    this.quintiles = undefined;
    this.compared = undefined;
  }

  get siblings(): Siblings {
    this.compared ??= new Siblings(this.rows);
    return this.compared;
  }

  /** Kept, since every list that is ordered worst first reads them all. */
  riskOf(row: Ranked): number {
    const { position } = row;
    // A row of an earlier table may have another's position.
    if (this.rows[position] !== row) return row.riskAmongSiblings();
    this.knownRisks ??= new Float64Array(this.rows.length).fill(Number.NaN);
    if (Number.isNaN(this.knownRisks[position])) this.knownRisks[position] = row.riskAmongSiblings();
    return this.knownRisks[position] ?? 0;
  }

  /** Equal for runs of one instruction. The order is that of their names, whatever order the files came in. */
  get instructions(): Uint32Array {
    this.byInstruction ??= this.ranked([...groupBy(this.rows, (row) => row.instruction)]);
    return this.byInstruction;
  }

  /** Likewise, equal for runs of one instruction in one group. */
  get repeats(): Uint32Array {
    if (this.byRepeats) return this.byRepeats;
    const { rows, instructions } = this;
    const groups = new Map(sort(new Set(rows.map(({ group }) => group))).map((group, rank) => [group, rank]));
    // One number for each pair, since a list or a name for each would take more memory than the rows.
    const pairOf = (at: number): number =>
      (instructions[at] ?? 0) * groups.size + (groups.get(rows[at]?.group ?? "") ?? 0);
    const pairs = new Float64Array(rows.length).map((_, at) => pairOf(at)).sort();
    this.byRepeats = instructions.map((_, at) => bisectLeft(pairs, pairOf(at)));
    return this.byRepeats;
  }

  /** 0 where there is none. Runs of equal length share their middle rank, so that the order in the file never decides. */
  get lengthQuintiles(): Uint8Array {
    if (this.quintiles) return this.quintiles;
    const quintiles = new Uint8Array(this.rows.length);
    const ranked = this.rows.filter((row) => row.score !== null && row.taskId !== null && row.replyLength !== null);
    for (const runs of repeatsOf(ranked)) {
      if (runs.length < 2) continue;
      let shorter = 0;
      for (const [, tied] of [...groupBy(runs, (row) => row.replyLength ?? 0)].sort((a, b) => a[0] - b[0])) {
        for (const row of tied)
          quintiles[row.position] = Math.floor((5 * (shorter + tied.length / 2)) / runs.length) + 1;
        shorter += tied.length;
      }
    }
    this.quintiles = quintiles;
    return quintiles;
  }

  get topics(): Placed {
    while (!this.placed) this.placeSome();
    return this.placed;
  }

  get hasTopics(): boolean {
    return this.placed !== undefined;
  }

  /** Takes one step towards `topics`. */
  placeSome(): void {
    this.placing ??= placeInTopics(this.rows, this.rows[0]?.block.settings.topics ?? new Map());
    const step = this.placing.next();
    if (step.done) [this.placed, this.placing] = [step.value, undefined];
  }

  /** Takes the topics that a copy of the table has found, if these are still its rows. */
  takeTopics(rows: Ranked[], placed: Placed): void {
    if (rows.length === this.rows.length && rows.every((row, at) => row === this.rows[at])) this.placed ??= placed;
  }

  /** Uses these topics and no others. */
  placeIn(topics: Topics): void {
    this.placed = { topics, titles: atOnce(titlesIn(this.rows, [...topics.values()])) };
  }

  private ranked(named: [string, Ranked[]][]): Uint32Array {
    const ranks = new Uint32Array(this.rows.length);
    sortedBy(named, ([name]) => hashPrefix(name))
      .sort((a, b) => ascending(a[0], b[0]))
      .forEach(([, runs], rank) => {
        for (const row of runs) ranks[row.position] = rank;
      });
    return ranks;
  }
}
