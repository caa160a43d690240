/** Times text checks over stored records on one thread, in turn with the floor and with Inspect Scout. */

import { execFile } from "node:child_process";
import { createReadStream, openAsBlob } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Command } from "commander";
import { median } from "d3-array";
import { z } from "zod";
import { positive } from "../../src/cli/values.ts";
import { BLOCK_BYTES } from "../../src/engine/ranges.ts";
import { conditionOf } from "../../src/query/grammar/read.ts";
import { count } from "../../src/stats/wording.ts";
import { type ProbeOrder, probeBlock } from "../../src/store/checks/probe-block.ts";
import { parseLines } from "./floor.ts";
import { type Corpus, checkCount, syntheticCorpus } from "./inputs.ts";

/** Each as a query, and as Scout's pattern for the assistant's messages. The last gives the source nothing to look for. */
const CHECKS = [
  ["A rare word", "assistant:flaishaate", "flaishaate"],
  ["A common word", "assistant:week", "week"],
  ["A pattern", String.raw`assistant:/running total: \d{4}/`, String.raw`running total: \d{4}`],
  ["A pattern with no word", String.raw`assistant:/\b\d{3} ?[×x] ?\d\d\b/`, String.raw`\b\d{3} ?[×x] ?\d\d\b`],
] as const;

const options = new Command("npm run bench:checks --")
  .option("--conversations <N>", "how many synthetic conversations", positive, 50_000)
  .option("--runs <N>", "of the floor and of each check, of which the median counts", positive, 3)
  .option("--scout <PYTHON>", "a Python that has inspect-scout installed")
  .option("--scout-conversations <N>", "how many both read side by side, since Scout takes minutes", positive, 2000)
  .parse()
  .opts<{ conversations: number; runs: number; scout?: string; scoutConversations: number }>();

type Block = Omit<ProbeOrder, "probes">;

/** As the page stores them, with their bytes left on disk. */
async function blocksOf({ path }: Corpus): Promise<Block[]> {
  const [file, blocks] = [await openAsBlob(path), [] as Block[]];
  let [open, offset, size] = [{ records: [], ids: [] } as Omit<Block, "source">, 0, 0];
  const close = (): void => {
    blocks.push({ ...open, source: file.slice(offset, offset + size) });
    [open, offset, size] = [{ records: [], ids: [] }, offset + size, 0];
  };
  for await (const line of createInterface(createReadStream(path))) {
    const [{ id }, start] = [JSON.parse(line), size];
    size += Buffer.byteLength(line) + 1;
    open.records.push({ key: id, file: path, format: "openai-chat", line: 1, start, end: size - 1 });
    open.ids.push(id);
    if (size >= BLOCK_BYTES) close();
  }
  close();
  return blocks;
}

async function counted(blocks: Block[], query: string): Promise<number> {
  const probes = [conditionOf(query)];
  let found = 0;
  for (const block of blocks) {
    const [hits = []] = await probeBlock({ ...block, probes });
    if (typeof hits === "string") throw new Error(hits);
    found += hits.filter(Boolean).length;
  }
  return found;
}

const Timed = z.object({ wall: z.number(), processor: z.number(), found: z.number() });
type Timed = z.infer<typeof Timed>;

async function timed(work: () => Promise<number>): Promise<Timed> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const found = await work();
  const { user, system } = process.cpuUsage(before);
  return { wall: performance.now() - start, processor: (user + system) / 1000, found };
}

async function scouted(python: string, corpus: Corpus, pattern: string): Promise<Timed> {
  const script = fileURLToPath(new URL("scout.py", import.meta.url));
  const { stdout } = await promisify(execFile)(python, [script, corpus.path, pattern], {
    env: { ...process.env, SCOUT_DISPLAY: "none" },
  });
  const result = Timed.extend({ read: z.number() }).parse(JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? ""));
  checkCount(result.read, corpus);
  return result;
}

/** One time over another, or in seconds. */
function shown(over: Timed[], under?: Timed[]): string {
  const [processor, wall] = (["processor", "wall"] as const).map((kind) => {
    const [top = 0, bottom = 1000] = [over, under ?? []].map((times) => median(times, (one) => one[kind]));
    return `${Number((top / bottom).toPrecision(3))}${under ? "×" : " s"}`;
  });
  return `${processor} (${wall})`;
}

function printHead(corpus: Corpus, ...names: string[]): void {
  console.log(`\n| ${[corpus.name, "Runs found", ...names].join(" | ")} |\n| :-- | --: | --: | --: | --: |`);
}

console.log("On one thread. Processor time, with the time by the clock in brackets.");
const corpus = await syntheticCorpus(options.conversations);
const blocks = await blocksOf(corpus);
printHead(corpus, "Floor", "Turnscope", "Times the floor");
for (const [name, query] of CHECKS) {
  const [floors, owns]: [Timed[], Timed[]] = [[], []];
  while (owns.length < options.runs) {
    floors.push(await timed(() => parseLines(createReadStream(corpus.path, "utf8"))));
    owns.push(await timed(() => counted(blocks, query)));
  }
  console.log(`| ${[name, count(owns[0]?.found ?? 0), shown(floors), shown(owns), shown(owns, floors)].join(" | ")} |`);
}

if (options.scout) {
  const part = await syntheticCorpus(options.scoutConversations);
  const partBlocks = await blocksOf(part);
  printHead(part, "Inspect Scout", "Turnscope", "Times as fast");
  for (const [name, query, pattern] of CHECKS) {
    const [scout, own] = [await scouted(options.scout, part, pattern), await timed(() => counted(partBlocks, query))];
    if (scout.found !== own.found) throw new Error(`${name}: Scout found ${scout.found}, and Turnscope ${own.found}`);
    console.log(`| ${[name, count(own.found), shown([scout]), shown([own]), shown([scout], [own])].join(" | ")} |`);
  }
}
