import { spawn } from "node:child_process";
import { once } from "node:events";
import { open } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { max, median } from "d3-array";
import type { Cost } from "./figures.ts";

export interface Timing {
  runs: number;
  /** In milliseconds. */
  timeout: number;
}

/** Of work in this process. */
export async function timed(work: () => Promise<unknown>): Promise<Cost> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { time: performance.now() - start, processor: (user + system) / 1000 };
}

/** The median times, and the highest memory. */
export function typical(costs: Cost[]): Cost {
  return {
    time: median(costs, ({ time }) => time) ?? Number.NaN,
    processor: median(costs, ({ processor }) => processor),
    memory: max(costs, ({ memory }) => memory),
  };
}

/** Alternates the two, so that a change in the machine's speed falls on both. */
export async function inTurn(runs: number, base: () => Promise<Cost>, own: () => Promise<Cost>): Promise<Cost> {
  const [bases, owns]: [Cost[], Cost[]] = [[], []];
  while (owns.length < runs) {
    bases.push(await base());
    owns.push(await own());
  }
  return { ...typical(owns), against: typical(bases) };
}

/** Makes a program end its standard error with the system's count of what it used, threads included. */
const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("exit", () => {
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    writeSync(2, "used " + maxRSS + " " + (userCPUTime + systemCPUTime));
  });
`)}`;

/** Runs a program in a new Node, with its standard output going to a file. With `refusal`, it must refuse in those words. */
export async function timedNode(args: string[], output: string, timeout: number, refusal?: RegExp): Promise<Cost> {
  const file = await open(output, "w");
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_USAGE, ...args], {
    stdio: ["ignore", file.fd, "pipe"],
    timeout,
  });
  const [errors, [status]] = await Promise.all([child.stderr ? text(child.stderr) : "", once(child, "close")]);
  const time = performance.now() - start;
  await file.close();
  const [, memory, processor] = /used (\d+) (\d+)$/.exec(errors) ?? [];
  if (!memory || (refusal ? status !== 2 || !refusal.test(errors) : status !== 0))
    throw new Error(child.killed ? "timed out" : `exit status ${status}: ${errors.trim()}`);
  return { time, processor: Number(processor) / 1000, memory: Number(memory) * 1024 };
}
