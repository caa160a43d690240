import { existsSync, readFileSync, statSync, truncateSync } from "node:fs";
import { basename } from "node:path";
import { sum } from "d3-array";
import { z } from "zod";
import { lineSchema } from "../formats/annotated.ts";
import { tryParseJson } from "../formats/json/parse.ts";
import { annotate } from "../index.ts";
import { NO_USAGE, type Usage } from "../lab/model/endpoint.ts";
import type { Host } from "../lab/model/host.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { UsageError } from "./errors.ts";
import { appendWhole, beside, lockFile, onDisk, writeWhole } from "./output.ts";
import { print, warn } from "./terminal.ts";

/** What tells a file that can be resumed from that of another experiment. */
export interface Setups {
  command: string;
  /** For each planned run's id, a hash of all that shapes it and that the id does not say. */
  hashes: Map<string, string>;
  /** What the hashes cover, as in "another seed or temperature". */
  covers: string;
}

export interface Output extends Pick<Host, "name" | "finished" | "spent" | "load" | "save" | "recordSpending"> {
  /** Until this is called, nothing on disk has changed. */
  begin(): void;
  saved: ReadonlyMap<string, Conversation>;
}

const LINE_START = '{"turnscope":';
const NEWLINE = 10;
const usageSchema = z.object({
  calls: z.int().min(0),
  inputTokens: z.int().min(0),
  outputTokens: z.int().min(0),
  reservedTokens: z.int().min(0).optional(),
});

/** The file is only ever added to, so a kill costs at most its last line. */
export async function openOutput(path: string, setups: Setups, toWrite: boolean): Promise<Output> {
  const stats = path === "-" ? null : onDisk(path, () => statSync(path, { throwIfNoEntry: false }));
  const canResume = stats === undefined || stats?.isFile() === true;
  const checkLock = canResume && toWrite ? await lockFile(path) : null;
  // The command that held the lock may have made the file meanwhile.
  const resumes = canResume && existsSync(path);
  const spending = beside(path, "spent");
  const bytes = resumes ? onDisk(path, () => readFileSync(path)) : Buffer.alloc(0);
  const { saved, wholeBytes } = readSaved(path, bytes, setups);
  const spent = resumes ? onDisk(spending, () => readSpent(spending, saved)) : NO_USAGE;
  const recordSpending = (usage: Usage): void => {
    checkLock?.();
    if (canResume) writeWhole(spending, JSON.stringify(usage));
  };
  let size = wholeBytes;
  const append = (text: string): void => {
    checkLock?.();
    // A suspended command loses its lock, and a second link to the file has a lock of its own.
    if (canResume && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) !== size) {
      throw new UsageError(`${path} was changed by something else while this command was writing it`);
    }
    appendWhole(path, text);
    size += Buffer.byteLength(text);
  };
  return {
    name: path === "-" ? setups.command : basename(path),
    finished: new Set(saved.keys()),
    saved,
    spent,
    begin() {
      if (path === "-") return;
      // The spending of a deleted file of this name does not count for the new one.
      if (existsSync(spending)) recordSpending(spent);
      if (wholeBytes < bytes.length) {
        warn(`${path}: the last line is half-written, so its conversation is run again`);
        onDisk(path, () => truncateSync(path, wholeBytes));
      }
      append(wholeBytes > 0 && bytes[wholeBytes - 1] !== NEWLINE ? "\n" : "");
    },
    load: async (id) => saved.get(id) ?? null,
    async save(record) {
      const metadata = { ...record.metadata, setup: setups.hashes.get(record.id) ?? "" };
      const line = JSON.stringify(annotate({ ...record, metadata }));
      if (path === "-") await print(line);
      else append(`${line}\n`);
      saved.set(record.id, record);
    },
    recordSpending: async (usage) => recordSpending(usage),
  };
}

function readSaved(
  path: string,
  bytes: Buffer,
  { command, hashes, covers }: Setups,
): { saved: Map<string, Conversation>; wholeBytes: number } {
  const saved = new Map<string, Conversation>();
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const text = bytes.toString("utf8", start, end);
    const value = tryParseJson(text);
    const { data } = lineSchema.safeParse(value);
    const isTorn =
      value === undefined &&
      !text.endsWith("\n") &&
      (saved.size > 0 || LINE_START.startsWith(text.slice(0, LINE_START.length)));
    if (isTorn) return { saved, wholeBytes: start };
    start = end;
    if (text.trim() === "") continue;
    const refuse = (cause: string): UsageError =>
      new UsageError(`${path}, line ${line}: ${cause}. Nothing was changed; give -o another file`);
    if (data?.metadata.setup === undefined) throw refuse(`this is not a conversation that ${command} wrote`);
    if (!hashes.has(data.id)) throw refuse(`a different experiment, as ${data.id} is not among the runs asked for`);
    if (hashes.get(data.id) !== data.metadata.setup) {
      throw refuse(`a different experiment, as ${data.id} was run with another ${covers}`);
    }
    saved.set(data.id, {
      ...data,
      expectation: data.expectation ?? undefined,
      judgement: undefined,
      externalFindings: [],
    });
  }
  return { saved, wholeBytes: bytes.length };
}

/** A file that was moved has lost its record of spending, so the tokens of its conversations are counted instead. */
function readSpent(path: string, saved: Map<string, Conversation>): Usage {
  if (!existsSync(path)) {
    const paid = [...saved.values()].filter(({ synthetic }) => !synthetic);
    return { ...NO_USAGE, inputTokens: sum(paid, ({ metadata }) => Number(metadata.total_tokens)) };
  }
  const { data } = usageSchema.safeParse(tryParseJson(readFileSync(path, "utf8")));
  if (!data) throw new UsageError(`${path}: the record of spending is damaged. Delete it to go on without it`);
  return data;
}
