/** The commands that stay running: `mcp` and `--watch`. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFile, copyFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { median } from "d3-array";
import { EXTENT_HEADER, type Extent, type Listing } from "../../src/engine/watch/feed.ts";
import { count } from "../../src/stats/wording.ts";
import { BUILT } from "../peers.ts";
import { inFolder } from "./commands.ts";
import { shortRunAt } from "./corpus/short.ts";
import type { Cost } from "./figures.ts";
import { nodeFloor } from "./floor.ts";
import type { Corpus } from "./inputs.ts";
import { inTurn, type Timing, typical } from "./timing.ts";

export async function mcpAnswers(
  corpus: Corpus,
  { runs, timeout }: Timing,
): Promise<Record<"mcp" | "mcpAgain" | "mcpSearch", Cost>> {
  const [again, searches]: [Cost[], Cost[]] = [[], []];
  const session = async (): Promise<Cost> => {
    const client = new Client({ name: "bench", version: "1" });
    const ask = async (name: string, asked = {}, start = performance.now()): Promise<Cost> => {
      const { content, isError } = await client.callTool({ name, arguments: asked }, { timeout });
      const [time, text] = [performance.now() - start, JSON.stringify(content)];
      if (isError || (name === "summary" && !text.includes(count(corpus.conversations)))) throw new Error(text);
      return { time };
    };
    const start = performance.now();
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [BUILT, "mcp", corpus.path] }), {
      timeout,
    });
    try {
      const first = await ask("summary", {}, start);
      again.push(await ask("causes"));
      searches.push(await ask("search", { query: corpus.words.rare }));
      return first;
    } finally {
      await client.close();
    }
  };
  const mcp = await inTurn(runs, () => nodeFloor(corpus), session);
  return { mcp, mcpAgain: typical(again), mcpSearch: { ...typical(searches), against: mcp.against } };
}

const APPENDS = 11;

/** From a line's being added to the corpus until the command has told a client, and sent it just that line. */
export function watchDelay({ path, bytes }: Corpus): Promise<number> {
  return inFolder(async (folder) => {
    const copy = join(folder, "runs.jsonl");
    await copyFile(path, copy);
    const child = spawn(process.execPath, [BUILT, copy, "--watch", "--port", "0", "--no-open"], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    try {
      const url = new URL(String(await once(child.stdout, "data", { signal: AbortSignal.timeout(30_000) })));
      const get = (route: string, query: Record<string, string>): Promise<Response> =>
        fetch(`${url.origin}/preload/${url.searchParams.get("launch")}/${route}?${new URLSearchParams(query)}`);
      let listing: Listing = await (await get("changes", { after: "-1" })).json();
      const name = listing.files[0]?.name ?? "";
      const whole = await get("bytes", { name });
      let after = extentIn(whole);
      await whole.body?.cancel();
      if (after.end !== bytes) throw new Error("the file was not offered whole");
      const times: number[] = [];
      while (times.length < APPENDS) {
        const line = `${JSON.stringify(shortRunAt(times.length, "trials"))}\n`;
        const changed = get("changes", { after: String(listing.revision) });
        await sleep(200);
        const start = performance.now();
        await appendFile(copy, line);
        listing = await (await changed).json();
        const added = await get("bytes", { name, wanted: JSON.stringify({ after }) });
        if ((await added.text()) !== line) throw new Error("the new line was not served by itself");
        times.push(performance.now() - start);
        after = extentIn(added);
      }
      return median(times) ?? Number.NaN;
    } finally {
      child.kill();
    }
  });
}

function extentIn({ headers }: Response): Extent {
  return JSON.parse(decodeURIComponent(headers.get(EXTENT_HEADER) ?? ""));
}
