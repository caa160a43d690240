import { COMPARISONS } from "./quantities.ts";
import type { TableRow } from "./table/table-row.ts";

/** A condition that is not the value of one field. */
export interface Test {
  describe(value: string): string;
  /** Some tests depend on the other conversations, and look at them once, here. */
  passes(value: string, rows: TableRow[]): (row: TableRow) => boolean;
}

/** What a key of a filter says: `model`, `-model` or `score<`. */
interface ClauseKey {
  negated: boolean;
  name: string;
  /** Empty where the values are matched, not compared. */
  comparison: string;
}

export function readKey(key: string): ClauseKey {
  const negated = key.startsWith("-");
  const comparison = [...COMPARISONS.keys()].find((sign) => key.endsWith(sign)) ?? "";
  return { negated, name: key.slice(Number(negated), key.length - comparison.length), comparison };
}

export function writeKey({ negated, name, comparison }: ClauseKey): string {
  return `${negated ? "-" : ""}${name}${comparison}`;
}
