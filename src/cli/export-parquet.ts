import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { plainRow } from "../query/plain-row.ts";
import { reviewersFindings } from "../share/annotated.ts";
import { CREATED_BY, ParquetTables, TABLES } from "../share/parquet.ts";
import { DEFAULT_REDACTION } from "../share/secrets.ts";
import { counted } from "../stats/wording.ts";
import { UsageError } from "./errors.ts";
import type { Explained } from "./explain.ts";
import { bytesOf } from "./inputs.ts";
import type { ExportOptions } from "./options.ts";
import { appendWhole, beside, onDisk } from "./output.ts";
import { readRows } from "./rows.ts";
import { warn } from "./terminal.ts";

/** A file's writer is named at the end of its footer, before a few bytes for each column. */
const END_BYTES = 4096;

async function refuseOtherTable(path: string): Promise<void> {
  const stats = onDisk(path, () => fs.statSync(path, { throwIfNoEntry: false }));
  if (!stats) return;
  const end = stats.isFile() ? Buffer.from(await bytesOf(path, Math.max(0, stats.size - END_BYTES), stats.size)) : null;
  if (!end?.includes(CREATED_BY) || !end.includes("PAR1", -4))
    throw new UsageError(`${path} is not a table from Turnscope, so it is left as it is. Name another folder`);
}

export async function exportParquet(paths: string[], options: ExportOptions): Promise<void> {
  const { output } = options;
  if (output === "-") throw new UsageError("the three tables need a folder: give -o FOLDER");
  if (options.limit !== undefined) throw new UsageError("--limit is for tests. To export fewer runs, give --where");
  const pathOf = (table: string): string => join(output, `${table}.parquet`);
  for (const table of TABLES) await refuseOtherTable(pathOf(table));
  // Earlier tables stay until all three new ones are whole.
  const ending = randomUUID();
  const draftOf = (table: string): string => beside(pathOf(table), ending);
  const tables = new ParquetTables(
    (table, bytes) => {
      onDisk(output, () => fs.mkdirSync(output, { recursive: true }));
      appendWhole(draftOf(table), bytes);
    },
    { ...DEFAULT_REDACTION, keys: options.redact },
  );
  const { rows, digests, checked } = await readRows(paths, options, {
    explains: options.redact ? "masked" : "unmasked",
  });
  let [read, position, next] = [0, 0, 0];
  try {
    for (const load of digests.lines) {
      for (const line of load()) {
        const row = rows[next];
        if (digests.dropped.has(read++) || row?.position !== position++) continue;
        next++;
        const { conversation, turns, isClean }: Explained = JSON.parse(line);
        const findings = [
          ...turns.flatMap((turn) => turn.findings),
          ...(checked.withFindings(conversation, row).checkFindings?.findings ?? []),
          ...reviewersFindings({ ...conversation, labels: row.labels }),
        ];
        await tables.add(plainRow(row), { messages: conversation.messages, turns, findings, isClean });
      }
    }
    tables.finish();
    for (const table of TABLES) onDisk(pathOf(table), () => fs.renameSync(draftOf(table), pathOf(table)));
  } finally {
    for (const table of TABLES) fs.rmSync(draftOf(table), { force: true });
  }
  warn(
    `wrote ${counted(rows.length, "conversation")} to ${output}, as ${TABLES.map((table) => `${table}.parquet`).join(", ")}`,
  );
}
