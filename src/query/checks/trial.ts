import { sort } from "d3-array";
import { hashPrefix } from "../grouping.ts";
import { rulingsOf } from "../reviews.ts";
import type { TableRow } from "../table/table-row.ts";
import type { Outcome } from "./apply.ts";

export const TRIAL_SIZE = 20;

/** What the reviewers say of a whole conversation, since a new wording may place the same failure at another turn. */
export function ruledPresent({ labels }: TableRow, kind: string): boolean | null {
  const own = rulingsOf(labels).filter((ruling) => ruling.kind === kind);
  return own.length > 0 ? own.some(({ present }) => present) : null;
}

/** Those with a ruling come first, since they test the wording. The rest are drawn by their keys, and so are the same each time. */
export function inTrialOrder(rows: TableRow[], kind: string): TableRow[] {
  return sort(
    rows,
    (row) => ruledPresent(row, kind) === null,
    (row) => hashPrefix(row.key),
  );
}

/** A check as it is now worded, against the conversations that reviewers ruled on. */
export interface RulingsTest {
  /** Of those where the failure was confirmed or added: the ones that it finds, and the ones that it misses. */
  found: number;
  missed: number;
  /** Of those where it was rejected: the ones that it still finds, and the ones that it leaves. */
  wrong: number;
  cleared: number;
  /** A question that has no answer there. */
  untested: number;
}

export function testOnRulings({ id, found, applies, passing }: Outcome, rows: TableRow[]): RulingsTest {
  const test = { found: 0, missed: 0, wrong: 0, cleared: 0, untested: 0 };
  const asked = new Set(passing);
  for (const row of rows) {
    const at = row.position;
    const present = row.isCopy || row.waiting ? null : ruledPresent(row, id);
    if (present === null) continue;
    if (asked.has(at) && !applies[at]) test.untested++;
    else if (found.has(at)) test[present ? "found" : "wrong"]++;
    else test[present ? "missed" : "cleared"]++;
  }
  return test;
}
