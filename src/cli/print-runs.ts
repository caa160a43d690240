import type { TableRow } from "../query/table/table-row.ts";
import { print } from "./terminal.ts";

const RUNS_AT_ONCE = 2000;
const [OPENING, CLOSING] = ['{\n  "runs": [\n', "\n  ]\n}"];

/** Prints JSON that ends in `runs`, a part at a time. That of a million runs would be too long for one string. */
export async function printWithRuns(
  figures: object,
  rows: TableRow[],
  runOf: (row: TableRow) => object,
): Promise<void> {
  for (let at = 0; at < rows.length; at += RUNS_AT_ONCE) {
    const runs = rows.slice(at, at + RUNS_AT_ONCE).map(runOf);
    const whole = JSON.stringify({ ...(at === 0 && figures), runs }, null, 2);
    const part = whole.slice(at === 0 ? 0 : OPENING.length, -CLOSING.length);
    await print(part + (at + RUNS_AT_ONCE < rows.length ? "," : CLOSING));
  }
}
