import { groups } from "d3-array";
import type { TableRow } from "../query/table/table-row.ts";
import { MARKS } from "./faults/marks.ts";
import { RETEST_MARKS } from "./retest/marks.ts";

/** The metadata field that only one kind of experiment writes. */
const TELLTALES = [
  ["sharded", "user_temperature"],
  ["faults", MARKS.fired],
  ["planner", "turns_counted"],
  ["retest", RETEST_MARKS.role],
] as const;

interface Experimented {
  dataset: string;
  kind: (typeof TELLTALES)[number][0];
  conversations: number;
  synthetic: number;
}

/** Which datasets hold an experiment's conversations, whether the page or a command ran it. */
export function experimentsIn(rows: TableRow[]): Experimented[] {
  return TELLTALES.flatMap(([kind, field]) => {
    const written = rows.filter((row) => (row.field(field) ?? null) !== null);
    return groups(written, ({ dataset }) => dataset).map(([dataset, own]) => ({
      dataset,
      kind,
      conversations: own.length,
      synthetic: own.filter(({ synthetic }) => synthetic).length,
    }));
  });
}
