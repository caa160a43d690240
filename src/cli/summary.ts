import { summaryOf } from "../stats/summary.ts";
import type { FigureOptions } from "./options.ts";
import { readRows } from "./rows.ts";
import { summaryText } from "./summary-text.ts";
import { print } from "./terminal.ts";

export async function summaryCommand(paths: string[], options: FigureOptions & { json?: boolean }): Promise<void> {
  const { rows, settings, digests } = await readRows(paths, options);
  const summary = summaryOf(rows, settings, digests.omitted);
  await print(options.json ? JSON.stringify(summary, null, 2) : summaryText(summary, settings));
}
