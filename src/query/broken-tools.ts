import type { CallError } from "../transcript/cause.ts";
import type { TableRow } from "./table/table-row.ts";

/** A tool that rejects a bad argument, or reports a failing command, is working. */
export function hasBrokenTool(row: TableRow): boolean {
  return row.toolErrors.length > 0 && row.callErrors.some(isToolAtFault);
}

export function isToolAtFault(error: Pick<CallError, "class">): boolean {
  return error.class === "broken" || error.class === "rate_limit";
}
