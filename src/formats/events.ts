import type { Instruction } from "../transcript/conversation.ts";
import { type Fields, RecordError } from "./fields.ts";
import type { Draft, Format, Piece } from "./format.ts";
import type { Problem } from "./problem.ts";

export interface DraftRecord {
  kind: "draft";
  file: string;
  line: number;
  format: Format;
  /** JSON from which the format can read this one conversation again. */
  source: string;
  draft: Draft;
  /** Of its file's scores, where that is not 0 to 1. */
  scale?: string;
  /** Where it was assembled: the files that gave a piece. */
  files?: string[];
}

export interface PieceRecord {
  kind: "piece";
  format: Format;
  piece: Piece;
  /** In characters. */
  size: number;
}

/** What passes between the stages of reading. */
export type RecordEvent =
  DraftRecord | PieceRecord | { kind: "instruction"; file: string; instruction: Instruction } | Problem;

/** Reads a record that stands alone. `locate` gives a closer line than its first, and is called only for a problem. */
export function readRecord(
  format: Format,
  record: Fields,
  place: Pick<DraftRecord, "file" | "line" | "source" | "files">,
  locate = (): number => place.line,
): RecordEvent[] {
  const events: RecordEvent[] = [];
  const { file, line, source, files } = place;
  try {
    const draft = format.read(record, (cause) => events.push({ kind: "warning", file, line: locate(), cause }));
    events.push({ kind: "draft", file, line, source, files, format, draft });
    return events;
  } catch (error) {
    return [{ kind: "skipped", file, line: locate(), cause: causeOf(error) }];
  }
}

export function causeOf(error: unknown): string {
  return error instanceof RecordError ? error.message : `the record could not be read (${String(error)})`;
}
