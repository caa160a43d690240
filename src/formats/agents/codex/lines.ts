import { wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf } from "../../fields.ts";

/** The type of the line that stands for those that a revert took back. Codex writes none such. */
export const REVERTED = "reverted";

export interface Line {
  type: string;
  payload: Fields;
  timestamp: unknown;
}

export function isBareHeader(record: Fields): boolean {
  if (!("instructions" in record && "timestamp" in record && "id" in record)) return false;
  return Object.keys(record).every((key) => ["id", "timestamp", "instructions", "git", "cwd", "model"].includes(key));
}

/** The first layout had no envelope: a header, then bare items and state markers. */
export function lineOf(value: unknown): Line {
  const line = fieldsOf(value);
  const { timestamp } = line;
  if (isObject(line.payload)) return { type: wordOf(line.type), payload: fieldsOf(line.payload), timestamp };
  const isHeader = "id" in line && "timestamp" in line && !("type" in line || "role" in line);
  const type = isHeader ? "session_meta" : "record_type" in line ? "state" : "response_item";
  return { type, payload: line, timestamp };
}

/** The first header is the rollout's own. A fork copies its parent's after it. */
export function headerOf(lines: Line[]): Fields {
  return lines.find(({ type }) => type === "session_meta")?.payload ?? {};
}

/** The thread that spawned a sub-agent. */
export function parentOf(header: Fields): string | null {
  const spawn = fieldsOf(fieldsOf(fieldsOf(header.source).subagent).thread_spawn);
  return labelOf(spawn.parent_thread_id, header.parent_thread_id);
}
