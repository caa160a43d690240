import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { chanceFor } from "../../src/lab/chance.ts";
import { runAt } from "./corpus/runs.ts";
import { runWithCalls } from "./corpus/short.ts";
import { fact, sentence } from "./corpus/writing.ts";

const DEFAULT_SEED = 1;
const LINES_PER_WRITE = 100;

const lineOf = (record: object): string => `${JSON.stringify(record)}\n`;

export function writeRecords(path: string, count: number, recordAt: (position: number) => object): Promise<void> {
  function* batches(): Generator<Buffer> {
    for (let start = 0; start < count; start += LINES_PER_WRITE) {
      const length = Math.min(LINES_PER_WRITE, count - start);
      yield Buffer.concat(Array.from({ length }, (_, at) => Buffer.from(lineOf(recordAt(start + at)))));
    }
  }
  return pipeline(batches(), createWriteStream(path));
}

/** Streams `count` synthetic conversations of about 7 KB to a JSONL file. One seed always gives the same bytes. */
export function writeCorpus(path: string, count: number, seed: number = DEFAULT_SEED): Promise<void> {
  return writeRecords(path, count, (position) => runAt(position, seed));
}

export type Stress = "turns" | "message" | "calls";

const STRESS_CALLS = 10_000;
const STRESS_TURNS = 5000;
const STRESS_CHARACTERS = 10_000_000;

/** Writes one synthetic conversation: of 5,000 turns, with a reply of 10 MB, or with a turn of 10,000 calls. */
export function writeStress(path: string, kind: Stress, seed: number = DEFAULT_SEED): Promise<void> {
  if (kind === "calls") return writeFile(path, lineOf(runWithCalls(STRESS_CALLS)));
  const record = kind === "turns" ? runAt(0, seed, STRESS_TURNS) : withLongReply(seed);
  return writeFile(path, lineOf({ ...record, id: `stress-${kind}-${seed}` }));
}

function withLongReply(seed: number): object {
  const chance = chanceFor(seed, "long reply");
  let content = "";
  while (content.length < STRESS_CHARACTERS)
    content += sentence(chance, fact(chance)) + (chance.happens(0.2) ? "\n\n" : " ");
  const messages = [
    { role: "user", content: "Please write out the whole report for me." },
    { role: "assistant", content },
  ];
  return { ...runAt(0, seed), messages };
}
