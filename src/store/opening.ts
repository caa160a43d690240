import { range } from "d3-array";
import { explained } from "../analysis/analyse.ts";
import { Results } from "../analysis/results.ts";
import { formatName } from "../formats/formats.ts";
import { withChecks } from "../query/checks/findings.ts";
import { digestOf } from "../query/digest.ts";
import { plainRow } from "../query/plain-row.ts";
import type { Row } from "../query/rows.ts";
import { analysedRow } from "../query/table/build.ts";
import { instructionFinder } from "../query/table/naming.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Analysis } from "../transcript/analysis.ts";
import type { Conversation, Instruction } from "../transcript/conversation.ts";
import { withVerdict } from "../transcript/conversation.ts";
import { SMALL_TABLE } from "./background.ts";
import { conversationAt, conversationFrom, heirOf, recordsAt, type StoredConversation } from "./blocks.ts";
import type { Database } from "./database.ts";
import { addressOf, type WorkspaceTable } from "./table.ts";

export interface Opened {
  row: Row;
  conversation: Conversation;
  analysis: Analysis;
  instruction: Instruction | null;
  source: { format: string; file: string; line: number; text: string };
}

/** Reads one conversation from its block, and analyses it on the spot. */
export async function openConversation(db: Database, table: WorkspaceTable, ref: string): Promise<Opened | null> {
  const row = table.find(ref) ?? table.find((await heirOf(db, ref)) ?? ref);
  return row ? opened(table, row, await conversationAt(db, addressOf(row))) : null;
}

const WARM_UP = { runs: 12, bytes: 1 << 18 };

/** Analyses a few short conversations from all over a large table, and drops the result. A pattern is compiled on its second use. */
export async function warmUp(db: Database, table: WorkspaceTable): Promise<void> {
  const { rows } = table;
  if (rows.length <= SMALL_TABLE) return;
  const spread = range(WARM_UP.runs).flatMap((at) => rows[Math.floor((at * rows.length) / WARM_UP.runs)] ?? []);
  for (const row of spread) {
    const { dataset, block, position } = addressOf(row);
    const { start = 0, end = Infinity } = (await db.blocks.get([dataset, block]))?.records[position] ?? {};
    if (end - start <= WARM_UP.bytes) opened(table, row, await conversationAt(db, addressOf(row)));
  }
}

/** Of the source that is in memory at once, were each record as long as the mean of those before it. */
const BATCH = { bytes: 16 << 20, first: 32, most: 4000 };

/** In order. Null for a row whose record has moved or gone. */
export async function* openRows(
  db: Database,
  table: WorkspaceTable,
  rows: TableRow[],
): AsyncGenerator<[TableRow, Opened | null]> {
  for (let [done, bytes] = [0, 0]; done < rows.length; ) {
    const size = bytes > 0 ? Math.min(BATCH.most, Math.ceil((BATCH.bytes * done) / bytes)) : BATCH.first;
    const batch = rows.slice(done, done + size);
    const records = await recordsAt(db, batch.map(addressOf));
    for (const [at, row] of batch.entries()) {
      const read = records[at];
      bytes += read?.text.length ?? 0;
      yield [
        row,
        read ? opened(table, row, { ...read, conversation: await conversationFrom(read.record, read.text) }) : null,
      ];
    }
    done += batch.length;
  }
}

const finders = new WeakMap<Instruction[], ReturnType<typeof instructionFinder>>();

function opened(table: WorkspaceTable, row: TableRow, stored: StoredConversation | null): Opened | null {
  if (stored?.record.key !== row.key) return null;
  const { preferences, instructions, verdicts, checks, answers } = table;
  const finder = finders.get(instructions) ?? instructionFinder(instructions);
  finders.set(instructions, finder);
  const { record, text } = stored;
  const verdict = verdicts.get(record.key);
  const labelled = { ...withChecks(stored.conversation, row, checks, answers.get(row.key)), labels: row.labels };
  const conversation = verdict ? withVerdict(labelled, verdict) : labelled;
  const results = new Results(conversation, preferences.thresholds);
  return {
    row: row.waiting ? analysedRow(row, digestOf(results)) : plainRow(row),
    conversation,
    analysis: explained(results),
    instruction: finder(conversation) ?? null,
    source: { format: formatName(record.format), file: record.file, line: record.line, text },
  };
}
