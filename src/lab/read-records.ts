import { documentsOf } from "../formats/containers/documents.ts";
import { causeOf } from "../formats/events.ts";
import type { Chunks } from "../formats/json/values.ts";
import { type Problem, UnreadableFile } from "../formats/problem.ts";

/** Runs one piece of reading. What it throws becomes a problem at the record's line, and reading goes on. */
type Attempt = (read: () => void, about?: string | null) => void;

/** Hands each record of an experiment's input file to `take`, and returns what could not be read. */
export async function readRecords(
  name: string,
  chunks: Chunks,
  take: (record: unknown, attempt: Attempt) => void,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  try {
    for await (const { name: file, values } of documentsOf({ name, open: () => chunks })) {
      for await (const item of values) {
        const { line } = item;
        const attempt: Attempt = (read, about = null) => {
          try {
            read();
          } catch (error) {
            const cause = about === null ? causeOf(error) : `${about}: ${causeOf(error)}`;
            problems.push({ kind: "skipped", file, line, cause });
          }
        };
        if ("value" in item) for (const record of [item.value].flat()) attempt(() => take(record, attempt));
        else problems.push({ kind: item.warning ? "warning" : "skipped", file, line, cause: item.cause });
      }
    }
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    problems.push({ kind: "unreadable", file: name, line: null, cause: error.message });
  }
  return problems;
}
