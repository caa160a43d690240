/** Sends the same spans to `turnscope collect` and then to Phoenix, and times each until a query finds them all. */

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { sum } from "d3-array";
import { count } from "../../../src/stats/wording.ts";
import { BUILT, run, startCollect } from "../../peers.ts";
import { startPhoenix } from "./phoenix.ts";
import { bodiesOf, SPANS_PER_SESSION } from "./spans.ts";

const TARGET = 5;
/** Memory is measured while the input is sent this many times, and is flat if the second half adds less than a fifth. */
const [ROUNDS, MOST_GROWTH] = [20, 1.2];

const { values } = parseArgs({ options: { sessions: { type: "string", default: "1000" } } });
const sessions = Number(values.sessions);
const spans = sessions * SPANS_PER_SESSION;
const bodies = bodiesOf(sessions);

/** As one exporter does: a batch at a time, and again when the server is busy. */
async function send(origin: string): Promise<void> {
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

async function megabytesOf({ pid }: ChildProcess): Promise<number> {
  return Number((await run("ps", ["-o", "rss=", "-p", String(pid)])).stdout) / 1000;
}

/** Prints a row of the table, and gives the seconds until the query ended. */
async function timed(name: string, child: ChildProcess, origin: string, query: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await send(origin);
  const acknowledged = (performance.now() - start) / 1000;
  await query();
  const seconds = (performance.now() - start) / 1000;
  const cells = [
    `${acknowledged.toFixed(1)} s`,
    `${seconds.toFixed(1)} s`,
    count(spans / seconds),
    `${count(await megabytesOf(child))} MB`,
  ];
  console.log(`| ${name} | ${cells.join(" | ")} | ${loadavg()[0]?.toFixed(1)} |`);
  return seconds;
}

/** `list` starts from nothing: it reads every span, joins the sessions and analyses them. */
async function list(folder: string): Promise<void> {
  const { stdout } = await run(process.execPath, [BUILT, "list", folder, "--json"], { maxBuffer: Infinity });
  const found = stdout.trim().split("\n").length;
  if (found !== sessions) throw new Error(`list found ${found} conversations of ${sessions}`);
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

const size = sum(bodies, ({ length }) => length) / 1e6;
console.log(`${count(spans)} synthetic spans (${count(size)} MB of protobuf), on ${availableParallelism()} cores.\n`);
console.log("| Receiver | Acknowledged | Queryable | Spans a second | Memory | Load |\n|---|---|---|---|---|---|");
const memory: number[] = [];
const own = await using(startCollect, async ({ child, url }, folder) => {
  const seconds = await timed("turnscope collect", child, url.origin, () => list(folder));
  while (memory.push(await megabytesOf(child)) < ROUNDS) await send(url.origin);
  return seconds;
});
const other = await using(startPhoenix, (phoenix) =>
  timed(`Phoenix ${phoenix.version}`, phoenix.child, phoenix.origin, async () => {
    while ((await phoenix.count()) < spans) await sleep(500);
  }),
);
const [early, late] = [Math.max(...memory.slice(0, ROUNDS / 2)), Math.max(...memory.slice(ROUNDS / 2))];
console.log(`\ncollect is ${(other / own).toFixed(1)} times as fast; the target is ${TARGET}.`);
console.log(
  `It held at most ${count(early)} MB over the first ${count((spans * ROUNDS) / 2)} spans, and ${count(late)} MB over as many more.`,
);
if (other / own < TARGET || late > early * MOST_GROWTH) process.exitCode = 1;
