/** Conversations, turns and findings as three Parquet tables, joined by `ref`. */

import { sort, sum } from "d3-array";
import { type BasicType, ByteWriter, ParquetWriter, schemaFromColumnData } from "hyparquet-writer";
import { groupBy } from "../query/grouping.ts";
import { passagesOf } from "../query/match/passages.ts";
import type { Row } from "../query/rows.ts";
import type { TurnAnalysis } from "../transcript/analysis.ts";
import type { Message } from "../transcript/conversation.ts";
import type { Finding, Occurrence } from "../transcript/finding.ts";
import { splitTurns, type Turn } from "../transcript/turns.ts";
import type { Annotated } from "./annotated.ts";
import { redact } from "./redact.ts";
import { type Column, rowColumns } from "./row-columns.ts";
import { findingsOf } from "./run-text.ts";
import type { Redaction } from "./secrets.ts";

export const TABLES = ["conversations", "turns", "findings"] as const;
type TableName = (typeof TABLES)[number];

export const CREATED_BY = "turnscope";

/** What a run's row does not say. */
interface Told {
  messages: Message[];
  turns: Pick<TurnAnalysis, "responseType" | "trouble">[];
  findings: Finding[];
  /** The messages are known to hold nothing to mask. */
  isClean?: boolean;
}

type Of<Item> = Item & { row: Row };
type TurnItem = Of<{ turn: Turn; told?: Told["turns"][number] }>;
type FindingItem = Of<{ found: Occurrence; told?: Finding }>;

const REF: Column<{ row: Row }> = ["ref", "STRING", ({ row }) => row.ref];

const TURNS: Column<TurnItem>[] = [
  REF,
  ["turn", "INT32", ({ turn }) => turn.index],
  ["response_type", "STRING", ({ told }) => told?.responseType ?? null],
  ["trouble", "DOUBLE", ({ told }) => told?.trouble ?? null],
  ["steps", "INT32", ({ turn }) => turn.steps.length],
  ["user_text", "STRING", ({ turn }) => turn.prompt],
  ["assistant_text", "STRING", ({ turn }) => turn.reply],
  [
    "calls",
    "JSON",
    ({ turn }) =>
      turn.steps.flatMap(({ index: step, exchanges }) =>
        exchanges.map(({ call, result }) => ({
          step,
          name: call.name,
          arguments: call.arguments,
          result: result?.text ?? null,
        })),
      ),
  ],
];

const FINDINGS: Column<FindingItem>[] = [
  REF,
  ["turn", "INT32", ({ found }) => found.turn],
  ["step", "INT32", ({ found }) => found.step],
  ["kind", "STRING", ({ found }) => found.kind],
  ["source", "STRING", ({ told }) => told?.source ?? null],
  ["confidence", "DOUBLE", ({ found, told }) => told?.confidence ?? found.confidence ?? null],
  ["reason", "STRING", ({ told }) => told?.reason ?? null],
  ["evidence", "JSON", ({ told }) => told?.evidence ?? []],
];

/** Of the transcripts behind one row group, which is all that is held at a time. */
const GROUP_CHARACTERS = 16_000_000;
const GROUP_RUNS = 10_000;

class Table<Item> {
  private readonly bytes = new ByteWriter();
  private readonly writer: ParquetWriter;
  private readonly data: { name: string; type: BasicType; data: unknown[] }[];

  constructor(
    private readonly columns: Column<Item>[],
    private readonly sink: (bytes: Uint8Array<ArrayBuffer>) => void,
  ) {
    this.data = columns.map(([name, type]) => ({ name, type, data: [] }));
    const schema = schemaFromColumnData({ columnData: this.data });
    this.writer = new ParquetWriter({ writer: this.bytes, schema, createdBy: CREATED_BY });
  }

  add(item: Item): void {
    for (const [at, [, , of]] of this.columns.entries()) this.data[at]?.data.push(of(item));
  }

  flush(isLast: boolean): void {
    this.writer.write({ columnData: this.data, rowGroupSize: Number.MAX_SAFE_INTEGER });
    for (const column of this.data) column.data = [];
    if (isLast) this.writer.finish();
    this.sink(new Uint8Array(this.bytes.getBuffer()));
    this.bytes.index = 0;
  }
}

export class ParquetTables {
  private readonly conversations: Table<Row>;
  private readonly turns: Table<TurnItem>;
  private readonly findings: Table<FindingItem>;
  private held = { runs: 0, characters: 0 };

  /** `sink` gets each table's bytes in order. */
  constructor(
    sink: (table: TableName, bytes: Uint8Array<ArrayBuffer>) => void,
    private readonly redaction: Redaction,
  ) {
    // A check's id could be the name of another column.
    const own = rowColumns("kind_");
    const columns: Column<Row>[] = [
      ["ref", "STRING", ({ ref }) => ref],
      ...own,
      ["metadata", "JSON", ({ metadata }) => metadata],
    ];
    this.conversations = new Table(columns, (bytes) => sink("conversations", bytes));
    this.turns = new Table(TURNS, (bytes) => sink("turns", bytes));
    this.findings = new Table(FINDINGS, (bytes) => sink("findings", bytes));
  }

  /** The row says which findings count, so that the tables agree with the figures. `Told` gives their reasons. */
  async add(row: Row, { messages, turns, findings, isClean }: Told): Promise<void> {
    const { id, file, model, task, taskId, condition, title, cause, labels, metadata } = row;
    const rest = { findings, row: { id, file, model, task, taskId, condition, title, cause, labels, metadata } };
    // A secret that is found in one place is masked in all.
    const isSafe = isClean && (await redact(rest, this.redaction)).masked === 0;
    const safe = isSafe ? { ...rest, messages } : (await redact({ ...rest, messages }, this.redaction)).value;
    this.conversations.add({ ...row, ...safe.row });
    for (const turn of splitTurns(safe.messages).turns) this.turns.add({ row, turn, told: turns[turn.index - 1] });
    const placeOf = ({ kind, turn, step }: Occurrence): string => `${kind} ${turn} ${step}`;
    const told = groupBy(safe.findings, placeOf);
    const ordered = sort(
      row.findings,
      ({ turn }) => turn,
      ({ step }) => step,
      ({ kind }) => kind,
    );
    for (const found of ordered) this.findings.add({ row, found, told: told.get(placeOf(found))?.shift() });
    this.held.characters += sum(passagesOf(messages), ({ text }) => text.length);
    if (++this.held.runs >= GROUP_RUNS || this.held.characters >= GROUP_CHARACTERS) this.flush(false);
  }

  finish(): void {
    this.flush(true);
  }

  private flush(isLast: boolean): void {
    for (const name of TABLES) this[name].flush(isLast);
    this.held = { runs: 0, characters: 0 };
  }
}

/** The three tables in one archive, for a browser to save. */
export async function parquetArchive(runs: AsyncIterable<[Row, Annotated]>, redaction: Redaction): Promise<Blob> {
  const { BlobReader, BlobWriter, ZipWriter } = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const parts: Record<TableName, Blob[]> = { conversations: [], turns: [], findings: [] };
  const tables = new ParquetTables((table, bytes) => parts[table].push(new Blob([bytes])), redaction);
  for await (const [row, line] of runs) await tables.add(row, { ...line, findings: findingsOf(line) });
  tables.finish();
  const zip = new ZipWriter(new BlobWriter(), { level: 0, useWebWorkers: false });
  for (const table of TABLES) await zip.add(`${table}.parquet`, new BlobReader(new Blob(parts[table])));
  return zip.close();
}
