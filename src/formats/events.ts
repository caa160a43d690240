import type { Conversation, Instruction } from "../transcript/conversation.ts";
import { withoutCredentials } from "./credentials.ts";
import { EmptyRecord, type Fields, fieldsOf, RecordError } from "./fields.ts";
import type { Draft, Format, Piece } from "./format.ts";
import { parseJson } from "./json/parse.ts";
import type { Problem } from "./problem.ts";
import { doubtsOf } from "./unread.ts";

/** A conversation as its file wrote it: all that `reread` needs. */
export interface SourceRecord {
  format: string;
  line: number;
  text: string;
  /** Of its file's scores, where it has one that is not on 0 to 1. */
  scale?: string;
}

export interface ConversationEvent {
  kind: "conversation";
  conversation: Conversation;
  source: SourceRecord;
  formatName: string;
  /** Those that gave a part of it. The first is its own. */
  files: string[];
}

export type ReadEvent = ConversationEvent | { kind: "instruction"; file: string; instruction: Instruction } | Problem;

export interface ScaleOptions {
  /** The scale that the user gave for a file's scores. */
  scaleOf?(file: string): string | undefined;
  /** Set where someone follows the output of a stream, whose records then do not wait long for its scale. */
  isFollowed?: boolean;
}

export interface DraftRecord {
  kind: "draft";
  file: string;
  line: number;
  format: Format;
  /** JSON from which the format can read this one conversation again. */
  source: string;
  draft: Draft;
  /** The source as it was parsed, until the lines of a log have been paired. */
  record?: Fields | undefined;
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
    // An annotated line was reported when it was first read.
    if (!draft.key)
      for (const doubt of doubtsOf(draft.messages)) events.push({ kind: "warning", file, line: locate(), ...doubt });
    events.push({
      kind: "draft",
      file,
      line,
      source,
      files,
      format,
      draft,
      record: source === place.source ? record : undefined,
    });
    return events;
  } catch (error) {
    return [
      { kind: error instanceof EmptyRecord ? "warning" : "skipped", file, line: locate(), cause: causeOf(error) },
    ];
  }
}

export function causeOf(error: unknown): string {
  return error instanceof RecordError ? error.message : `the record could not be read (${String(error)})`;
}
