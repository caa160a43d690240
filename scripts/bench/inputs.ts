import { createReadStream, createWriteStream, existsSync, writeFileSync } from "node:fs";
import { mkdir, rename, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { count } from "../../src/stats/wording.ts";
import { DATA, REPEATED, repeatsOf } from "./corpus/repeats.ts";
import { type Axis, shortRunAt } from "./corpus/short.ts";
import { type Stress, writeCorpus, writeRecords, writeStress } from "./corpus.ts";

export const CACHE = join(tmpdir(), "turnscope-bench");

/** A JSONL file with a conversation a line. */
export interface Corpus {
  name: string;
  path: string;
  conversations: number;
  bytes: number;
  /** To search for. They occur only in messages, so the lines that hold one are its hits. */
  words: { common: string; rare: string };
}

const SYNTHETIC_WORDS = { common: "week", rare: "flaishaate" };
const REAL_WORDS = { common: "please", rare: "violin" };

const KINDS: Record<string, string> = {
  synthetic: "synthetic",
  short: "short synthetic",
  lic: "simulator logs",
  agents: "agent runs",
  coding: "coding runs",
  chats: "chats",
  traces: "chats as traces",
};

export const CORPUS_HELP = `KIND:COUNT, where the kind is ${Object.keys(KINDS).join(", ")}. A count alone is synthetic`;

/** A file or folder gets its name once it is whole, so that an interrupted run leaves nothing to be taken for an input. */
export async function cached(name: string, write: (path: string) => Promise<unknown>): Promise<string> {
  const path = join(CACHE, name);
  if (existsSync(path)) return path;
  const part = `${path}.${process.pid}.part`;
  await mkdir(CACHE, { recursive: true });
  try {
    await write(part);
    await rename(part, path);
  } finally {
    await rm(part, { recursive: true, force: true });
  }
  return path;
}

export function shortRuns(conversations: number, growing: Axis): Promise<string> {
  return cached(`short-${growing}-${conversations}.jsonl`, (part) =>
    writeRecords(part, conversations, (position) => shortRunAt(position, growing)),
  );
}

/** The corpus that `CORPUS_HELP` describes. */
export async function corpusNamed(name: string): Promise<Corpus> {
  const [, kind = "synthetic", size] = /^(?:(\w+):)?([1-9]\d*)$/.exec(name) ?? [];
  if (!size || !KINDS[kind]) throw new Error(`the corpus "${name}" is not ${CORPUS_HELP}`);
  const [conversations, isReal] = [Number(size), REPEATED.includes(kind)];
  if (isReal && !existsSync(DATA)) throw new Error(`the corpus "${name}" needs ../shared/data`);
  const write = (part: string): Promise<void> =>
    isReal ? writeRecords(part, conversations, repeatsOf(kind)) : writeCorpus(part, conversations);
  const path = await (kind === "short"
    ? shortRuns(conversations, "instructions")
    : cached(`${kind}-${size}.jsonl`, write));
  const words = isReal ? REAL_WORDS : SYNTHETIC_WORDS;
  return { name: `${count(conversations)} ${KINDS[kind]}`, path, conversations, bytes: (await stat(path)).size, words };
}

export function syntheticCorpus(conversations: number): Promise<Corpus> {
  return corpusNamed(String(conversations));
}

/** The odd lines and the even ones. */
export async function halvesOf({ path }: Pick<Corpus, "path">): Promise<[string, string]> {
  const half = (side: number): Promise<string> =>
    cached(`${basename(path, ".jsonl")}-half-${side}.jsonl`, (part) => {
      async function* lines(): AsyncGenerator<string> {
        let at = 0;
        for await (const line of createInterface(createReadStream(path))) if (at++ % 2 === side) yield `${line}\n`;
      }
      return pipeline(lines(), createWriteStream(part));
    });
  return [await half(0), await half(1)];
}

/** A file for each line. */
export function folderOf({ path }: Pick<Corpus, "path">): Promise<string> {
  return cached(basename(path, ".jsonl"), async (part) => {
    await mkdir(part);
    let at = 0;
    for await (const line of createInterface(createReadStream(path)))
      writeFileSync(join(part, `run-${at++}.json`), line);
  });
}

export function stressFile(kind: Stress): Promise<string> {
  return cached(`stress-${kind}.jsonl`, (part) => writeStress(part, kind));
}

export async function linesHolding(path: string, word: string): Promise<number> {
  const pattern = new RegExp(word, "i");
  let lines = 0;
  for await (const line of createInterface(createReadStream(path))) if (pattern.test(line)) lines++;
  return lines;
}

export function checkCount(found: number, { conversations }: Pick<Corpus, "conversations">): void {
  if (found !== conversations) throw new Error(`counted ${count(found)} conversations of ${count(conversations)}`);
}
