import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { Pool, Thread } from "../engine/pool.ts";
import { BLOCK_BYTES, MIN_RANGED_BYTES } from "../engine/ranges.ts";
import { UsageError } from "./errors.ts";
import { type Work, work } from "./work.ts";

/** Each thread takes memory of its own. */
const DEFAULT_THREADS = Math.min(4, availableParallelism());

/** Each thread compiles the rules anew, which less than this does not repay. */
const WORTH_THREADS_BYTES = 16 * BLOCK_BYTES;

/** Twice as much is a tenth faster, and takes two threads to 500 MB. */
const resourceLimits = { maxYoungGenerationSizeMb: 48 };

/** Runs a job with a pool of threads. A count that the user gave is used for a smaller input than the default is. */
export async function withThreads<Result>(
  given: number | undefined,
  job: (pool: Pool<Work>) => Promise<Result>,
): Promise<Result> {
  const [count, least] = given ? [given, MIN_RANGED_BYTES] : [DEFAULT_THREADS, WORTH_THREADS_BYTES];
  const pool = new Pool<Work>(work, startThread, (bytes) => (bytes >= least ? count : 0), true);
  return job(pool).finally(() => pool.stop());
}

function startThread(): Thread<Remote<Work>> {
  // The build may put this module in `assets`, beside `cli`.
  const worker = new Worker(new URL("../cli/thread.js", import.meta.url), { resourceLimits });
  const thread = new Thread(wrap<Work>(nodeEndpoint(worker)), () => worker.terminate());
  const fail = (cause: string): void =>
    thread.end(new UsageError(`a thread stopped (${cause}), so the work is incomplete; --threads 1 uses none`));
  worker.on("error", ({ message }) => fail(message));
  worker.on("exit", (status) => fail(`status ${status}`));
  return thread;
}
