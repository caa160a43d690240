import { appendFileSync, existsSync, readFileSync, renameSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sum } from "d3-array";
import { z } from "zod";
import { lineSchema } from "../formats/annotated.ts";
import { tryParseJson } from "../formats/json/parse.ts";
import { annotate } from "../index.ts";
import { NO_USAGE, type Usage } from "../lab/model/endpoint.ts";
import type { Host } from "../lab/model/host.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { systemCause, UsageError } from "./errors.ts";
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
const usageSchema = z.object({ calls: z.int().min(0), inputTokens: z.int().min(0), outputTokens: z.int().min(0) });

/** The file is only ever added to, so a kill costs at most its last line. */
export function openOutput(path: string, setups: Setups): Output {
  const onDisk = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      throw error instanceof UsageError ? error : new UsageError(`${path}: ${systemCause(error)}`);
    }
  };
  const stats = path === "-" ? null : onDisk(() => statSync(path, { throwIfNoEntry: false }));
  const canResume = stats === undefined || stats?.isFile() === true;
  const spending = join(dirname(path), `.${basename(path)}.spent`);
  const bytes = stats?.isFile() ? onDisk(() => readFileSync(path)) : Buffer.alloc(0);
  const { saved, wholeBytes } = readSaved(path, bytes, setups);
  const spent = stats?.isFile() ? onDisk(() => readSpent(spending, saved)) : NO_USAGE;
  const recordSpending = (usage: Usage): void => {
    if (!canResume) return;
    writeFileSync(`${spending}.new`, JSON.stringify(usage));
    renameSync(`${spending}.new`, spending);
  };
  return {
    name: path === "-" ? setups.command : basename(path),
    finished: new Set(saved.keys()),
    saved,
    spent,
    begin: () =>
      onDisk(() => {
        if (path === "-") return;
        // What a deleted file of this name cost is no part of a new one.
        if (existsSync(spending)) recordSpending(spent);
        if (wholeBytes < bytes.length) {
          warn(`${path}: the last line is half-written, so its conversation is run again`);
          truncateSync(path, wholeBytes);
        }
        appendFileSync(path, wholeBytes > 0 && bytes[wholeBytes - 1] !== NEWLINE ? "\n" : "");
      }),
    load: async (id) => saved.get(id) ?? null,
    async save(record) {
      const metadata = { ...record.metadata, setup: setups.hashes.get(record.id) ?? "" };
      const line = JSON.stringify(annotate({ ...record, metadata }));
      if (path === "-") await print(line);
      else onDisk(() => appendFileSync(path, `${line}\n`));
      saved.set(record.id, record);
    },
    recordSpending: async (usage) => onDisk(() => recordSpending(usage)),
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
    const { data } = lineSchema.safeParse(tryParseJson(text));
    const isTorn =
      !data && !text.endsWith("\n") && (saved.size > 0 || LINE_START.startsWith(text.slice(0, LINE_START.length)));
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

/** A file that was moved has lost its account, and then its conversations' own tokens are all that is known. */
function readSpent(path: string, saved: Map<string, Conversation>): Usage {
  if (!existsSync(path)) {
    const paid = [...saved.values()].filter(({ synthetic }) => !synthetic);
    return { ...NO_USAGE, inputTokens: sum(paid, ({ metadata }) => Number(metadata.total_tokens)) };
  }
  const { data } = usageSchema.safeParse(tryParseJson(readFileSync(path, "utf8")));
  if (!data) throw new UsageError(`${path}: the record of spending is damaged. Delete it to go on without it`);
  return data;
}
