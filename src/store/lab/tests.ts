import { strToU8, zipSync } from "fflate";
import { definedTools } from "../../lab/rerun/tools.ts";
import { chooseRuns, kindsIn } from "../../lab/retest/choose.ts";
import { type Runner, runnerFiles } from "../../lab/retest/export/files.ts";
import { maskedTests } from "../../lab/retest/export/masked.ts";
import { type Loaded, makeTests } from "../../lab/retest/make.ts";
import { type TestSet, testsText } from "../../lab/retest/test.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { redactEach } from "../../share/redact.ts";
import { conversationAt } from "../blocks.ts";
import type { Database } from "../database.ts";
import type { Listing } from "../model.ts";
import { addressOf } from "../table.ts";

export interface MadeTests {
  set: TestSet;
  /** The failures beyond the limit. */
  leftOut: number;
}

export async function testsFrom(
  db: Database,
  { search, filter, pick }: Listing,
  matching: TableRow[],
  all: TableRow[],
): Promise<MadeTests> {
  const choice = chooseRuns(matching, all, kindsIn(search, filter, pick));
  const loaded = new Map<string, Loaded>();
  for (const row of choice.needed) {
    const stored = await conversationAt(db, addressOf(row));
    if (stored) loaded.set(row.key, { conversation: stored.conversation, tools: definedTools(stored.text) });
  }
  return { set: await makeTests("", choice, loaded), leftOut: choice.leftOut };
}

/** A runner's files come as a zip. */
export async function testsFile(set: TestSet, runner: Runner | null): Promise<Blob> {
  const masked = await maskedTests(set, redactEach);
  if (!runner) return new Blob([testsText(masked)]);
  const files = Object.entries(runnerFiles(masked, runner)).map(([name, text]) => [name, strToU8(text)]);
  return new Blob([zipSync(Object.fromEntries(files)) as Uint8Array<ArrayBuffer>]);
}
