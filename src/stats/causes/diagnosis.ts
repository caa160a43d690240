import type { TableRow } from "../../query/table/table-row.ts";
import { causes } from "./causes.ts";

/** What `diagnose --json` prints. */
export function diagnosisOf(rows: TableRow[]) {
  const { conversations, failed, explained, groups, toolErrors } = causes(rows);
  return {
    conversations,
    failed,
    explained,
    groups: groups.map(({ pick: _, examples, ...group }) => ({ ...group, examples: examples.map(({ key }) => key) })),
    toolErrors: toolErrors.map(({ pick: _, ...group }) => group),
    runs: rows.map(({ id, key, taskId, score, risk, riskReasons, cause }) => {
      const { group, kind, basis, reason, turn, step, how = null } = cause ?? {};
      return {
        id,
        key,
        taskId,
        score,
        risk,
        riskReasons,
        cause: cause && { group, kind, basis, reason, turn, step, how },
      };
    }),
  };
}
