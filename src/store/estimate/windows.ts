import { type Claim, type ReadBytes, readRange } from "../../engine/range.ts";
import { BLOCK_BYTES, MIN_RANGED_BYTES } from "../../engine/ranges.ts";
import { joinedFormatOf } from "../../formats/glance.ts";
import type { Mapping } from "../../formats/mapping/mapping.ts";
import { readFiles } from "../../formats/read.ts";
import { isInSessionStore } from "../../formats/side-files.ts";
import type { Digest } from "../../query/table/columns.ts";
import { type PackedDigests, packDigests } from "../../query/table/packed.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { bytesOf, inputOf } from "../files.ts";
import type { ImportFile } from "../model.ts";

/** The part of a window that lies in one file. */
export interface Span extends ImportFile {
  start: number;
  end: number;
  /** Whether each line of the file is a conversation, if an earlier window has shown that. */
  isLined: boolean | undefined;
}

export interface Sampled {
  digests: PackedDigests;
  /** How many of the digests each window gave. */
  sizes: number[];
  /** By file. */
  isLined: Map<string, boolean>;
}

/** A smaller file is read whole, in less time than it takes to find out how it is laid out. */
const SMALL_FILE = 1 << 15;
const HEAD_BYTES = 1 << 14;
const NEWLINE = 0x0a;

/** Analyses the conversations that begin within each window. Null where the input cannot be sampled. */
export async function readWindows(
  windows: Span[][],
  mappings: Mapping[],
  digestsOf: (conversations: Conversation[]) => Digest[],
): Promise<Sampled | null> {
  const lined = new Map<string, Promise<boolean>>();
  const read = async (span: Span): Promise<Conversation[] | null> => {
    const { name, blob, start, isLined } = span;
    if (isInSessionStore(name)) return [];
    if (isLined === undefined && !lined.has(name)) lined.set(name, hasOwnLines(span, mappings));
    if (isLined ?? (await lined.get(name))) return (await linesIn(span, mappings))?.conversations ?? null;
    if (blob.size >= MIN_RANGED_BYTES) return null;
    // Such a file is one cluster, which lies at its first byte.
    return start === 0 ? wholeFile(span, mappings) : [];
  };
  const found = await Promise.all(windows.map((spans) => Promise.all(spans.map(read))));
  if (found.flat().includes(null)) return null;
  const conversations = found.map((spans) => spans.flatMap((own) => own ?? []));
  const isLined = new Map<string, boolean>();
  for (const [name, answer] of lined) isLined.set(name, await answer);
  return {
    digests: packDigests(digestsOf(conversations.flat())),
    sizes: conversations.map(({ length }) => length),
    isLined,
  };
}

async function linesIn(
  { name, blob, start, end }: Span,
  mappings: Mapping[],
): Promise<{ conversations: Conversation[]; sessions: string[] } | null> {
  let sessions: string[] = [];
  const claim: Claim = async (summary) => {
    sessions = summary?.sessions ?? [];
    return summary && new Set(sessions).size === sessions.length ? { linesBefore: 0, keys: summary.hashes } : null;
  };
  const bytes: ReadBytes = (from, to) => bytesOf(blob, from, to);
  const read = await readRange(bytes, { file: name, index: 0, start, end }, mappings, claim);
  return read && { conversations: read.records.map(({ conversation }) => conversation), sessions };
}

async function hasOwnLines(span: Span, mappings: Mapping[]): Promise<boolean> {
  if (span.blob.size < SMALL_FILE) return false;
  const opening = (end: number): ReturnType<typeof linesIn> => linesIn({ ...span, start: 0, end }, mappings);
  const isShort = (await bytesOf(span.blob, 0, HEAD_BYTES)).includes(NEWLINE);
  let head = await opening(isShort ? HEAD_BYTES : BLOCK_BYTES);
  // Lines that name a session may continue one another, which takes more of them to see.
  if (isShort && head?.sessions.length) head = await opening(BLOCK_BYTES);
  return Boolean(head?.conversations.length);
}

async function wholeFile(file: ImportFile, mappings: Mapping[]): Promise<Conversation[] | null> {
  const input = inputOf({ ...file, bytes: await bytesOf(file.blob, 0, file.blob.size) });
  if (await joinedFormatOf(input)) return null;
  const conversations: Conversation[] = [];
  for await (const event of readFiles([input], mappings))
    if (event.kind === "conversation") conversations.push(event.conversation);
  return conversations;
}
