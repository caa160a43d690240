import type { TableRow } from "../../query/table/table-row.ts";
import { causes } from "./causes.ts";

/** What `diagnose --json` prints before its runs. */
export function diagnosisOf(rows: TableRow[]) {
  const { conversations, failed, explained, groups, toolErrors } = causes(rows);
  return {
    conversations,
    failed,
    explained,
    groups: groups.map(({ pick: _, examples, ...group }) => ({ ...group, examples: examples.map(({ key }) => key) })),
    toolErrors: toolErrors.map(({ pick: _, ...group }) => group),
  };
}

export function diagnosedRun({ id, key, taskId, score, risk, riskReasons, cause }: TableRow) {
  const { group, kind, basis, reason, turn, step, how = null } = cause ?? {};
  return { id, key, taskId, score, risk, riskReasons, cause: cause && { group, kind, basis, reason, turn, step, how } };
}
