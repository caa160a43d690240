import { explained } from "../analysis/analyse.ts";
import { Results } from "../analysis/results.ts";
import { formatName } from "../formats/formats.ts";
import { withChecks } from "../query/checks/findings.ts";
import { digestOf } from "../query/digest.ts";
import { plainRow } from "../query/plain-row.ts";
import type { Row } from "../query/rows.ts";
import { analysedRow } from "../query/table/build.ts";
import { instructionFinder } from "../query/table/naming.ts";
import type { Analysis } from "../transcript/analysis.ts";
import type { Conversation, Instruction } from "../transcript/conversation.ts";
import { withVerdict } from "../transcript/conversation.ts";
import { conversationAt, heirOf } from "./blocks.ts";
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
  const { find, preferences, instructions, verdicts, checks, answers } = table;
  const row = find(ref) ?? find((await heirOf(db, ref)) ?? ref);
  const stored = row && (await conversationAt(db, addressOf(row)));
  if (!row || stored?.record.key !== row.key) return null;
  const { record, text } = stored;
  const verdict = verdicts.get(record.key);
  const labelled = { ...withChecks(stored.conversation, row, checks, answers.get(row.key)), labels: row.labels };
  const conversation = verdict ? withVerdict(labelled, verdict) : labelled;
  const results = new Results(conversation, preferences.thresholds);
  return {
    row: row.waiting ? analysedRow(row, digestOf(results)) : plainRow(row),
    conversation,
    analysis: explained(results),
    instruction: instructionFinder(instructions)(conversation) ?? null,
    source: { format: formatName(record.format), file: record.file, line: record.line, text },
  };
}
