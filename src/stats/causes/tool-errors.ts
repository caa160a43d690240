import { errorId } from "../../query/clauses.ts";
import type { Filter } from "../../query/filter.ts";
import { countOf, groupBy } from "../../query/grouping.ts";
import { isFailed } from "../../query/rows.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { CallError } from "../../transcript/cause.ts";

/** The failed calls of one tool that got one message. */
export interface ToolErrorGroup extends Omit<CallError, "recovered"> {
  calls: number;
  /** The calls that were later made good. */
  recovered: number;
  runs: number;
  failed: number;
  passed: number;
  pick: Filter;
}

export function toolErrorGroups(rows: TableRow[]): ToolErrorGroup[] {
  const errors = rows.flatMap((row) => row.callErrors.map((error) => ({ row, error })));
  return [...groupBy(errors, ({ error }) => errorId(error))]
    .map(([id, own]): ToolErrorGroup => {
      const runs = [...new Set(own.map(({ row }) => row))];
      return {
        ...own[0].error,
        calls: own.length,
        recovered: countOf(own, ({ error }) => error.recovered),
        runs: runs.length,
        failed: countOf(runs, isFailed),
        passed: countOf(runs, ({ score }) => score === 1),
        pick: { errorMessage: [id] },
      };
    })
    .sort((a, b) => b.calls - a.calls);
}
