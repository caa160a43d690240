import { fieldsOf } from "../fields.ts";
import { bracketScanner } from "./nesting.ts";
import { tryParseJson } from "./parse.ts";
import { textOf } from "./pieces.ts";

/** What stands round a list. With elements and commas between them, `before` and `after` make a valid value. */
export interface Envelope {
  before: string;
  after: string;
  /** The position of the list's opening bracket. */
  start: number;
}

interface List {
  start: number;
  end: number;
  depth: number;
  /** Where its first list or object ends. */
  firstEnd?: number;
}

/** A list with one of these names, or whose elements have one of these fields, is a single conversation. */
const CONVERSATION_NAME = /"(messages|steps|trajectory|history|turns|observations|events|trace)"\s*:\s*\[$/i;
const MESSAGE_FIELDS = ["role", "from", "speaker", "sender", "author"];

/** The list of records that is the bulk of an object, from the object's first bytes. Null where there is none. */
export function findList(head: Uint8Array): Envelope | null {
  const list = largestOuterList(head);
  if (!list || list.depth < 1 || (list.end - list.start) * 2 < head.length) return null;
  const before = textOf(head.subarray(0, list.start + 1));
  const after = `]${"}".repeat(list.depth)}`;
  if (before === null || CONVERSATION_NAME.test(before.slice(-100)) || !tryParseJson(before + after)) return null;
  const first = list.firstEnd && tryParseJson(textOf(head.subarray(list.start + 1, list.firstEnd)) ?? "");
  const fields = fieldsOf(first);
  const isMessage = MESSAGE_FIELDS.some((name) => name in fields) && !("messages" in fields);
  const holdsRecords = /^\[\s*[[{]/.test(new TextDecoder().decode(head.subarray(list.start, list.start + 1000)));
  return holdsRecords && !isMessage ? { before, after, start: list.start } : null;
}

/** Among the lists that lie in no other list. */
function largestOuterList(head: Uint8Array): List | undefined {
  let largest: List | undefined;
  let open: List | undefined;
  const close = (end: number): void => {
    if (open && (!largest || end - open.start > largest.end - largest.start)) largest = { ...open, end };
    open = undefined;
  };
  bracketScanner((bracket, at, depth) => {
    if (bracket === "[") open ??= { start: at, end: at, depth };
    else if (bracket === "close" && open) {
      if (depth === open.depth) close(at);
      else if (depth === open.depth + 1) open.firstEnd ??= at + 1;
    }
  })(head);
  close(head.length);
  return largest;
}
