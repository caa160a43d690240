import type { Instruction } from "../../transcript/conversation.ts";
import type { Label } from "../../transcript/label.ts";
import { mergeLabels } from "../../transcript/merge-labels.ts";
import { plainRow } from "../plain-row.ts";
import type { Row } from "../rows.ts";
import type { Settings } from "../settings.ts";
import type { Digest } from "./columns.ts";
import type { PackedDigests } from "./packed.ts";
import { packDigests } from "./packed.ts";
import { RowTable } from "./row-table.ts";
import type { TableRow } from "./table-row.ts";

/** The rows of blocks that belong to no workspace. */
export function rowsOfPacked(
  packed: PackedDigests[],
  settings: Settings,
  instructions: Instruction[] = [],
): TableRow[] {
  const blocks = packed.map((digests, index) => ({ dataset: "", index, digests }));
  return new RowTable().update({ blocks, instructions, settings, work: new Map() }).rows;
}

/** Adds to each row the labels given for its key. */
export function withLabels(rows: TableRow[], labels: Map<string, Label[]> | undefined): TableRow[] {
  for (const row of rows) {
    const late = labels?.get(row.key);
    if (late) row.takeWork({ labels: mergeLabels(late, row.labels) });
  }
  return rows;
}

export function buildRows(digests: Digest[], settings: Settings, instructions: Instruction[] = []): TableRow[] {
  return rowsOfPacked([packDigests(digests)], settings, instructions);
}

/** A waiting row with the findings of its digest, made ahead of its block. */
export function analysedRow(waiting: TableRow, digest: Digest): Row {
  const [analysed = waiting] = buildRows([digest], waiting.block.settings);
  const { dataset, ref, isCopy, instruction, shardCount } = waiting;
  const { file, model, condition, cohort, family, group } = waiting;
  return {
    ...plainRow(analysed),
    dataset,
    ref,
    isCopy,
    instruction,
    shardCount,
    file,
    model,
    condition,
    cohort,
    family,
    group,
  };
}
