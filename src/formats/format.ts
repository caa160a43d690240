import type { Conversation, Message } from "../transcript/conversation.ts";
import type { Fields, Scoring, Warn } from "./fields.ts";

/** What a reader found in a record. Whatever it leaves out is not recorded, or is worked out from the rest. */
export type Draft = Partial<Omit<Conversation, "id"> & Scoring> & {
  id?: string | null;
  messages: Message[];
  /** Where only the replies name a model. It is no part of the key. */
  modelOfReplies?: string | null;
  /** Records of one session that repeat its history are one conversation. */
  session?: string | null;
  /** The reading that the key is made of, where an order or a role was inferred, so that no inference moves a label. */
  keyedBy?: Draft;
  /** Where the record has no condition but describes its set-up. Different details make different conditions. */
  setup?: { name: string; details: unknown };
};

export interface Format {
  /** Stored with each record, so it never changes. */
  id: string;
  name: string;
  /** By content: the file's name serves only to pair files. A loose test, since `read` gives the precise complaint. */
  matches(record: Fields, file: string): boolean;
  /** Cuts a value that holds many conversations into records that each stand alone. */
  split?(record: Fields): { record: Fields; id: string | null }[];
  /** Where one conversation is spread over many records. */
  gather?: Gathering;
  /**
   * Takes a record that stands alone: one that matched, or one that `split` or `assemble` made. That record is stored,
   * and read again by later releases. Throws a RecordError for a record that it cannot read.
   */
  read(record: Fields, warn: Warn): Draft;
}

/** A record that waits for the rest of its conversation. */
export interface Piece {
  /** As the file wrote it. `fieldsOf` gives its fields whatever their letter case. */
  value: Fields;
  file: string;
  line: number;
  /** It is one span, which `Gathering.spans` has cut out of its record. */
  isSpan?: true;
}

export interface Assembled {
  /** Holds all that `read` needs, and is shown as the raw record. */
  record: Fields;
  /** What went into it. The first gives the conversation its file and line. */
  pieces: Piece[];
}

/** Tells the user of a piece that was left out, or read with a caveat. */
export type Report = (kind: "skipped" | "warning", piece: Piece, cause: string) => void;

/** What shows that records may be of one conversation: a name in common, or one going on `from` where another came `to`. */
export interface Ties {
  names: string[];
  from?: string[];
  to?: string[];
}

export interface Gathering {
  /** Whether pieces are brought together within each file, or across all the files given at once. */
  scope: "file" | "import";
  /** An event log has lines of many kinds. Once one of a file matches, those that no format knows are pieces too. */
  claimsFile?: boolean;
  /** Where the record that is assembled lists `spans`. It lets a watched file's new spans join a stored conversation. */
  spans?: { split(value: Fields): Fields[]; tiesOf(span: Fields): Ties };
  /** Gets the pieces in input order. */
  assemble(pieces: Piece[], report: Report): Assembled[];
}
