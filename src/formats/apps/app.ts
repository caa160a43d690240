import type { Message } from "../../transcript/conversation.ts";
import { dated, logEntry } from "../entries.ts";
import type { Fields } from "../fields.ts";
import type { Draft, Gathering } from "../format.ts";
import { readEach } from "../messages.ts";

/**
 * All that is particular to a tool that keeps a conversation as a list of entries. The list is found wherever it lies:
 * bare, in the tool's own record, or in whatever an application wrapped round that.
 */
export interface App {
  /** Stored with each record, so it never changes. */
  id: string;
  name: string;
  /** Whether only this tool would write such an entry. */
  isEntry?(entry: Fields): boolean;
  /** The list of a record that is told by its own fields, or that holds the conversation in several forms. */
  entriesIn?(record: Fields): unknown;
  /** Set where entries are also saved one to a line (`file`), or one to a file (`import`). */
  log?: Gathering["scope"];
  /** Where the entries of several conversations can be mixed. One that names none goes with the entry before it. */
  sessionOf?(entry: Fields): unknown;
  /** Where whole records have to meet. */
  gather?: Gathering;
  /** `record` holds the fields round the list, and is empty for a log. */
  read(entries: Fields[], record: Fields): Reading;
}

export interface Reading extends Omit<Draft, "metadata"> {
  /** What to filter and group by, beside the record's own short fields. */
  details?: Fields;
}

/** Each entry's messages, with its time. */
export function readEntries(entries: Fields[], read: (entry: Fields, where: string) => Message[]): Message[] {
  return readEach(entries, "entries", (entry, where) => dated(read(entry, where), entry));
}

/** The user was shown an error in the place of a reply, which is a turn with nothing said. */
export function failedReply(error: string | null): Message[] {
  return [{ role: "assistant", text: "" }, ...logEntry("error", error)];
}
