import type { Instruction } from "../transcript/conversation.ts";
import { withoutCredentials } from "./credentials.ts";
import { type Fields, fieldsOf, RecordError } from "./fields.ts";
import type { Draft, Format, Piece } from "./format.ts";
import { parseJson } from "./json/parse.ts";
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
  const { file, line, files } = place;
  try {
    let draft = format.read(record, (cause) => events.push({ kind: "warning", file, line: locate(), cause }));
    const source = withoutCredentials(place.source, () => draft.messages);
    if (source !== place.source) {
      draft = { ...format.read(fieldsOf(parseJson(source)), () => {}), session: draft.session, keyedBy: draft };
    }
    events.push({ kind: "draft", file, line, source, files, format, draft });
    return events;
  } catch (error) {
    return [{ kind: "skipped", file, line: locate(), cause: causeOf(error) }];
  }
}

export function causeOf(error: unknown): string {
  return error instanceof RecordError ? error.message : `the record could not be read (${String(error)})`;
}
