/** Times text checks over stored records on one thread, in turn with the floor and with Inspect Scout. */

import { createReadStream, openAsBlob } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { BLOCK_BYTES } from "../../src/engine/ranges.ts";
import { conditionOf } from "../../src/query/grammar/read.ts";
import { type ProbeOrder, probeBlock } from "../../src/store/checks/probe-block.ts";
import { installed, run } from "../peers.ts";
import { type Column, type Cost, recordOne } from "./figures.ts";
import { nodeFloor } from "./floor.ts";
import { type Corpus, checkCount } from "./inputs.ts";
import { inTurn, timed } from "./timing.ts";

const PATTERN = String.raw`running total: \d{4}`;
/** The last gives the source nothing to look for. */
const CHECKS = [
  ["probeRare", "assistant:flaishaate"],
  ["probeCommon", "assistant:week"],
  ["probePattern", `assistant:/${PATTERN}/`],
  ["probeWordless", String.raw`assistant:/\b\d{3} ?[×x] ?\d\d\b/`],
] as const;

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

export async function measureProbes(column: Column, corpus: Corpus, runs: number): Promise<void> {
  const blocks = await blocksOf(corpus);
  for (const [name, query] of CHECKS) {
    const own = (): Promise<Cost> => timed(() => counted(blocks, query));
    await recordOne(column, name, () => inTurn(runs, () => nodeFloor(corpus), own));
  }
}

const Scan = z.object({ wall: z.number(), processor: z.number(), found: z.number(), read: z.number() });

/** Fails unless both find as many runs. */
export async function scoutScan(corpus: Corpus, runs: number): Promise<Cost> {
  const python = join(await installed("scout", "pypi", ["inspect-scout"]), "bin", "python");
  const blocks = await blocksOf(corpus);
  let found = 0;
  const own = (): Promise<Cost> => timed(async () => (found = await counted(blocks, `assistant:/${PATTERN}/`)));
  return inTurn(runs, own, async () => {
    const script = fileURLToPath(new URL("scout.py", import.meta.url));
    const { stdout } = await run(python, [script, corpus.path, PATTERN], {
      env: { ...process.env, SCOUT_DISPLAY: "none" },
    });
    const scan = Scan.parse(JSON.parse(stdout.trimEnd().split("\n").at(-1) ?? ""));
    checkCount(scan.read, corpus);
    if (scan.found !== found) throw new Error(`Scout found ${scan.found}, and Turnscope ${found}`);
    return { time: scan.wall, processor: scan.processor };
  });
}
