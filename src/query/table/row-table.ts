import type { Instruction } from "../../transcript/conversation.ts";
import type { Settings } from "../settings.ts";
import { ambiguousFiles, isOffScale } from "./files.ts";
import { Naming } from "./naming.ts";
import type { PackedDigests } from "./packed.ts";
import { columnsOf } from "./packed.ts";
import { Ranks } from "./ranks.ts";
import { type OutsideWork, type RowBlock, TableRow } from "./table-row.ts";

export interface TableBlock {
  dataset: string;
  index: number;
  digests: PackedDigests;
}

/** All that rows are made from. */
export interface TableSource {
  blocks: TableBlock[];
  instructions: Instruction[];
  settings: Settings;
  /** By conversation key. */
  work: Map<string, OutsideWork>;
}

/** Says whether two values are the same, where they may hold maps. */
export function described(value: unknown): string {
  return JSON.stringify(value, (_, part) => (part instanceof Map ? [...part] : part));
}

/** Joins blocks into rows. An update makes rows only for new blocks, and changes in place those with new work. */
export class RowTable {
  rows: TableRow[] = [];
  /** The datasets in which the field that gives the score is on another scale than 0 to 1. */
  private offScale = new Set<string>();
  private byRef = new Map<string, TableRow>();
  private made = new Map<PackedDigests, RowBlock>();
  private naming: { version: string; value: Naming } | undefined;
  private work = new Map<string, OutsideWork>();
  private readonly ranks = new Ranks();

  find(ref: string): TableRow | undefined {
    return this.byRef.get(ref);
  }

  update({ blocks, instructions, settings, work }: TableSource): this {
    const ambiguous = ambiguousFiles(blocks.map(({ digests }) => digests));
    const shardCounts = instructions.map(({ task, taskId, shards }) => [task, taskId, shards.length]);
    const { scoreField } = settings;
    this.offScale = new Set(
      blocks.flatMap(({ dataset, digests }) => (scoreField !== null && isOffScale(digests, scoreField) ? dataset : [])),
    );
    const version = described([settings, shardCounts, [...ambiguous], [...this.offScale]]);
    if (this.naming?.version !== version) {
      this.naming = { version, value: new Naming(settings, instructions, ambiguous) };
      this.made.clear();
    }
    const before = [...this.made.keys()];
    const same = blocks.length === before.length && blocks.every(({ digests }, at) => digests === before[at]);
    if (!same || blocks.length === 0) this.join(blocks, this.naming.value);
    let isChanged = false;
    for (const key of new Set([...this.work.keys(), ...work.keys()])) {
      if (same && described(work.get(key)) === described(this.work.get(key))) continue;
      for (let copy = 1, row = this.find(key); row; row = this.find(refOf(key, ++copy))) row.takeWork(work.get(key));
      isChanged = true;
    }
    if (isChanged) {
      this.ranks.scoresChanged();
      // Filtered lists are remembered by the identity of this array, and a label can change what passes a filter.
      this.rows = [...this.rows];
    }
    this.work = work;
    return this;
  }

  private join(blocks: TableBlock[], naming: Naming): void {
    this.made = new Map(blocks.map((one) => [one.digests, this.made.get(one.digests) ?? this.blockOf(one, naming)]));
    this.rows = [];
    this.byRef = new Map();
    const copies = new Map<string, number>();
    for (const block of this.made.values()) {
      block.offset = this.rows.length;
      for (const row of block.rows) {
        const { key } = row;
        const copy = this.byRef.has(key) ? (copies.get(key) ?? 1) + 1 : 1;
        if (copy > 1) copies.set(key, copy);
        row.ref = refOf(key, copy);
        this.byRef.set(row.ref, row);
        this.rows.push(row);
      }
    }
    this.ranks.rowsChanged(this.rows);
  }

  private blockOf({ dataset, index, digests }: TableBlock, naming: Naming): RowBlock {
    const columns = columnsOf(digests);
    const isOff = this.offScale.has(dataset);
    const block: RowBlock = {
      dataset,
      index,
      digests,
      columns,
      settings: naming.settings,
      isOffScale: isOff,
      offset: 0,
      ranks: this.ranks,
      rows: [],
      turnIndex: null,
    };
    block.rows = Array.from({ length: digests.count }, (_, at) => {
      const setup = naming.setupAt(columns, at);
      return new TableRow(block, at, setup, naming.subjectAt(columns, at, setup.task));
    });
    return block;
  }
}

function refOf(key: string, copy: number): string {
  return copy === 1 ? key : `${key}~${copy}`;
}
