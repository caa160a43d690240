import { type Remote, releaseProxy } from "comlink";
import { isLoneResponse } from "../formats/api/log-lines.ts";
import { LIMITS } from "../formats/containers/limits.ts";
import type { DraftRecord, SourceRecord } from "../formats/events.ts";
import { isBrokenRun, skipped } from "../formats/foreign.ts";
import { completeDraft, contentHash, loadHasher } from "../formats/identity.ts";
import type { BadValue, JsonValue } from "../formats/json/pieces.ts";
import { parsePiece } from "../formats/json/pieces.ts";
import { concat } from "../formats/json/split.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import type { Problem } from "../formats/problem.ts";
import { readRecords } from "../formats/records.ts";
import { newsFilter } from "../formats/unread.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { isFraction } from "../transcript/values.ts";

/** The lines of a JSONL file that begin within these bytes. */
export interface Range {
  file: string;
  index: number;
  start: number;
  end: number;
}

/** Gives fewer bytes than asked for at the end of the file. */
export type ReadBytes = (start: number, end: number) => Promise<Uint8Array>;

/** What a range holds that bears on the ranges after it. */
export interface RangeSummary {
  lines: number;
  hashes: string[];
  sessions: string[];
}

/** Waits for the earlier ranges, and gives what depends on them. Null where the file must be read from its start. */
export type Claim = (summary: RangeSummary | null) => Promise<{ linesBefore: number; keys: string[] } | null>;

/** A conversation with the record that it was read from. */
export interface SourcedConversation extends SourceRecord {
  conversation: Conversation;
  file: string;
  /** The text as the file holds it, where it is a whole line. */
  bytes?: Uint8Array;
}

/** What some conversations add to the report on their file. */
export interface ReadCounts {
  conversations: number;
  formatNames: string[];
  /** The names of those that are mappings. */
  mappings: string[];
}

export interface RangeCounts extends ReadCounts {
  synthetic: number;
  problems: Problem[];
}

const NEWLINE = 0x0a;
/** Read with a range, so that its last line seldom needs another read. */
const OVERSHOOT = 1 << 16;

/** Reads a range as `readFiles` would. Null where its lines do not each stand alone, or it is no JSONL. */
export async function readRange(
  read: ReadBytes,
  range: Range,
  mappings: Mapping[],
  claim: Claim,
): Promise<(RangeCounts & { records: SourcedConversation[] }) | null> {
  const { file } = range;
  const hasher = await loadHasher();
  const lines = await linesOf(read, range);
  const found = lines && (await draftsOf(lines, range, mappings));
  const claimed = await claim(
    found && {
      lines: lines.length,
      hashes: found.drafts.map(({ draft }) => contentHash(draft, hasher)),
      sessions: found.drafts.flatMap(({ draft }) => draft.session ?? []),
    },
  );
  // Using it here keeps it alive: Comlink closes the channel of a proxy that is collected, even during a call.
  (claim as Partial<Remote<Claim>>)[releaseProxy]?.();
  if (!found || !claimed) return null;
  const { drafts, problems, texts } = found;
  const { linesBefore, keys } = claimed;
  const records = drafts.map(({ draft, format, line, source }, at) => ({
    conversation: completeDraft(draft, draft.key ?? keys[at] ?? "", file, hasher),
    file,
    format: format.id,
    line: linesBefore + line,
    text: source,
    bytes: source === texts[line - 1] ? lines[line - 1] : undefined,
  }));
  return {
    records,
    conversations: records.length,
    synthetic: records.filter(({ conversation }) => conversation.synthetic).length,
    formatNames: [...new Set(drafts.map(({ format }) => format.name))],
    mappings: [...new Set(drafts.flatMap(({ format }) => (format.id === "mapped" ? format.name : [])))],
    problems: problems.map((problem) => ({
      ...problem,
      line: problem.line === null ? null : linesBefore + problem.line,
    })),
  };
}

/** Null where a line is too long to be held whole, or may be the whole file, which one pass streams. */
async function linesOf(read: ReadBytes, { start, end }: Range): Promise<Uint8Array[] | null> {
  // From a byte earlier, to see whether a line begins just at the start.
  const from = Math.max(0, start - 1);
  let wanted = end - from + OVERSHOOT;
  let bytes = await read(from, from + wanted);
  let at = start === 0 ? 0 : bytes.indexOf(NEWLINE) + 1;
  if (start > 0 && at === 0) return [];
  const lines: Uint8Array[] = [];
  while (from + at < end && at < bytes.length) {
    const stop = bytes.indexOf(NEWLINE, at);
    if (stop >= 0 || bytes.length < wanted) {
      lines.push(bytes.subarray(at, stop < 0 ? undefined : stop));
      at = stop < 0 ? bytes.length : stop + 1;
    } else if (from + at === 0 || wanted * 2 > LIMITS.wholeBytes) return null;
    else {
      bytes = concat([bytes, await read(from + wanted, from + wanted * 2)]);
      wanted *= 2;
    }
  }
  return lines;
}

async function draftsOf(
  lines: Uint8Array[],
  { file, start }: Range,
  mappings: Mapping[],
): Promise<{ drafts: DraftRecord[]; problems: Problem[]; texts: string[] } | null> {
  const drafts: DraftRecord[] = [];
  const problems: Problem[] = [];
  const texts: string[] = [];
  const isNews = newsFilter();
  async function* values(): AsyncGenerator<JsonValue | BadValue> {
    for (const [at, bytes] of lines.entries()) {
      const item = parsePiece({ bytes, line: at + 1 });
      if (item && "text" in item) texts[at] = item.text;
      if (item) yield item;
    }
  }
  for await (const event of readRecords({ name: file, values: values() }, mappings)) {
    if (event.kind === "piece" || event.kind === "instruction") return null;
    if (event.kind === "foreign" && isBrokenRun(event)) return null;
    if (event.kind === "draft") {
      if (event.draft.labels?.length || isLoneResponse(event)) return null;
      // Another scale holds for the whole file, and so for the other ranges too.
      if (!isFraction(event.draft.score ?? 0)) return null;
      drafts.push(event);
    } else if (event.kind === "foreign") problems.push(skipped(file, event));
    else if (isNews(event)) problems.push(event);
    // A file that opens with anything but conversations may be laid out in any way.
    if (start === 0 && (drafts.length === 0 ? event.kind !== "warning" : drafts[0]?.line !== 1)) return null;
  }
  // A mapping's warnings are given once a file.
  const repeatsWarnings =
    drafts.some(({ format }) => format.id === "mapped") && problems.some(({ kind }) => kind === "warning");
  return repeatsWarnings || (start === 0 && problems.filter(({ kind }) => kind === "skipped").length > drafts.length)
    ? null
    : { drafts, problems, texts };
}
