import { createHash } from "node:crypto";
import type { FileHandle } from "node:fs/promises";
import type { Extent, Wanted } from "../../engine/watch/feed.ts";
import { tryParseJson } from "../../formats/json/parse.ts";
import { isOneDocument } from "../../formats/json/values.ts";

const NEWLINE = 0x0a;
const STEP_BYTES = 4 << 20;
/** A longer file is known by its two ends alone. */
const WHOLLY_CHECKED = 1 << 20;
const END_BYTES = 1 << 15;

async function bytesIn(file: FileHandle, start: number, end: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
  return buffer.subarray(0, bytesRead);
}

/** The two ends of what lies before `end`. */
export async function endsOf(file: FileHandle, end: number): Promise<Buffer> {
  const middle = Math.min(end, END_BYTES);
  return Buffer.concat([await bytesIn(file, 0, middle), await bytesIn(file, Math.max(middle, end - END_BYTES), end)]);
}

async function checkOf(file: FileHandle, end: number): Promise<string> {
  return createHash("sha256")
    .update(await (end > WHOLLY_CHECKED ? endsOf(file, end) : bytesIn(file, 0, end)))
    .digest("hex")
    .slice(0, 16);
}

/** One line could be the start of either JSON or JSONL, so there the name decides. */
async function holdsLines(file: FileHandle, name: string): Promise<boolean> {
  const head = await bytesIn(file, 0, END_BYTES);
  const text = new TextDecoder().decode(head).trim();
  if (!/^([[{]|$)/.test(text)) return false;
  return text.includes("\n") ? !isOneDocument(head) : /\.(jsonl|ndjson|log)\b/i.test(name);
}

/** Where the last line that ends before `end` ends, or else `start`. */
export async function lastBreak(file: FileHandle, start: number, end: number): Promise<number> {
  for (let to = end; to > start; to -= END_BYTES) {
    const from = Math.max(start, to - END_BYTES);
    const at = (await bytesIn(file, from, to)).lastIndexOf(NEWLINE);
    if (at >= 0) return from + at + 1;
  }
  return start;
}

/** A last line with no line break is whole once it parses. */
async function endOfLines(file: FileHandle, start: number, size: number): Promise<number> {
  const end = await lastBreak(file, start, size);
  const rest = new TextDecoder().decode(await bytesIn(file, end, size));
  return /[\]}]\s*$/.test(rest.slice(-100)) && tryParseJson(rest) ? size : end;
}

/** What a reader that has come so far still lacks of a file. */
export async function extentOf(file: FileHandle, name: string, { after, inSteps, back }: Wanted): Promise<Extent> {
  const { ino, size, mtimeMs: modified } = await file.stat();
  const known = after && after.end <= size && (await checkOf(file, after.end)) === after.check ? after.end : 0;
  const isLines = await holdsLines(file, name);
  const step = isLines && inSteps && known + STEP_BYTES < size ? await lastBreak(file, known, known + STEP_BYTES) : 0;
  const hasMore = step > known;
  const start = back ? await lastBreak(file, 0, known - back) : known;
  const end = back ? known : hasMore ? step : isLines ? await endOfLines(file, known, size) : size;
  return { name, inode: String(ino), size, modified, start, end, check: await checkOf(file, end), isLines, hasMore };
}
