/** Sends the same spans to `turnscope collect` and then to Phoenix, and times each until a query finds them all. */

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILT, run, startCollect } from "../../peers.ts";
import { type Column, type Cost, record, recordOne } from "../figures.ts";
import { inTurn } from "../timing.ts";
import { startPhoenix } from "./phoenix.ts";
import { bodiesOf, SPANS_PER_SESSION } from "./spans.ts";

const SESSIONS = 250;
export const SPANS = SESSIONS * SPANS_PER_SESSION;
/** Memory is measured while the input is sent this many times. */
const ROUNDS = 20;

/** As one exporter does: a batch at a time, and again when the server is busy. */
async function send(origin: string, bodies: Uint8Array[]): Promise<void> {
  for (const body of bodies) {
    for (let status = 503; status !== 200; ) {
      const headers = { "Content-Type": "application/x-protobuf" };
      const response = await fetch(`${origin}/v1/traces`, { method: "POST", headers, body: Buffer.from(body) });
      await response.arrayBuffer();
      status = response.status;
      if (status === 503) await sleep(500);
      else if (status !== 200) throw new Error(`${origin} answered ${status}`);
    }
  }
}

async function memoryOf({ pid }: ChildProcess): Promise<number> {
  return Number((await run("ps", ["-o", "rss=", "-p", String(pid)])).stdout) * 1024;
}

/** `list` starts from nothing: it reads every span, joins the sessions and analyses them. */
async function list(folder: string): Promise<void> {
  const { stdout } = await run(process.execPath, [BUILT, "list", folder, "--json"], { maxBuffer: Infinity });
  const found = stdout.trim().split("\n").length;
  if (found !== SESSIONS) throw new Error(`list found ${found} conversations of ${SESSIONS}`);
}

async function using<Server extends { child: ChildProcess }, Result>(
  start: (folder: string) => Promise<Server>,
  measure: (server: Server, folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "collect-bench-"));
  const server = await start(folder);
  return measure(server, folder).finally(async () => {
    if (server.child.kill("SIGKILL")) await once(server.child, "exit");
    await rm(folder, { recursive: true });
  });
}

export async function measureCollect(column: Column, parts: string[], runs: number): Promise<void> {
  const bodies = bodiesOf(SESSIONS);
  const untilFound = async (child: ChildProcess, origin: string, query: () => Promise<void>): Promise<Cost> => {
    const start = performance.now();
    await send(origin, bodies);
    await query();
    return { time: performance.now() - start, memory: await memoryOf(child) };
  };
  const own = (): Promise<Cost> =>
    using(startCollect, ({ child, url }, folder) => untilFound(child, url.origin, () => list(folder)));
  const peer = (): Promise<Cost> =>
    using(startPhoenix, ({ child, origin, count }) =>
      untilFound(child, origin, async () => {
        while ((await count()) < SPANS) await sleep(500);
      }),
    );
  if (parts.includes("collect")) {
    await recordOne(column, "collect", own);
    await record(column, ["collectMemory", "collectMemoryLater"], () =>
      using(startCollect, async ({ child, url }) => {
        const sizes: number[] = [];
        while (sizes.length < ROUNDS) sizes.push(await send(url.origin, bodies).then(() => memoryOf(child)));
        return { collectMemory: Math.max(...sizes.splice(0, ROUNDS / 2)), collectMemoryLater: Math.max(...sizes) };
      }),
    );
  }
  if (parts.includes("phoenix")) await recordOne(column, "phoenix", () => inTurn(runs, own, peer));
}
