import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { proxy, wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { InOrder, Pool } from "../formats/parallel/pool.ts";
import { MIN_RANGED_BYTES, RANGE_BYTES } from "../formats/parallel/ranges.ts";
import type { Conversation } from "../transcript/conversation.ts";
import { UsageError } from "./errors.ts";
import { type Work, work } from "./work.ts";

/** Each thread takes memory of its own. */
const DEFAULT_THREADS = Math.min(4, availableParallelism());

/** Each thread compiles the rules anew, which takes about as long as analysing this much. */
const WORTH_THREADS_BYTES = 64 * RANGE_BYTES;

/** Twice the default, so that most of what a batch allocates is dead by the time it is first collected. */
const resourceLimits = { maxYoungGenerationSizeMb: 96 };

/** Work stays on this thread until there is enough of it to repay starting others. */
export class Threads {
  private pool = new Pool<Work>([work]);
  private readonly workers: Worker[] = [];
  private bytes = 0;

  /** A count that the user gave is used for a smaller input than the default is. */
  constructor(private readonly count?: number) {}

  /** The pool for this many bytes more. */
  take(bytes: number): Pool<Work> {
    this.bytes += bytes;
    const [count, least] = this.count ? [this.count, MIN_RANGED_BYTES] : [DEFAULT_THREADS, WORTH_THREADS_BYTES];
    if (count > 1 && this.workers.length === 0 && this.bytes >= least) {
      this.pool = new Pool([this.start(), ...Array.from({ length: count - 1 }, () => this.start())]);
    }
    return this.pool;
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private start(): Work {
    const worker = new Worker(new URL("./thread.js", import.meta.url), { resourceLimits });
    this.workers.push(worker);
    const remote = wrap<Work>(nodeEndpoint(worker));
    const whileAlive = watch(worker);
    return {
      annotate: (...given) => whileAlive(remote.annotate(...given)),
      digest: (...given) => whileAlive(remote.digest(...given)),
      digestRange: (range, options, claim) => whileAlive(remote.digestRange(range, options, proxy(claim))),
    };
  }
}

/** Has a thread's calls fail when it dies. Comlink alone would wait for ever. */
function watch(worker: Worker): <Result>(call: Promise<Result>) => Promise<Result> {
  const waiting = new Set<(death: Error) => void>();
  let death: Error | undefined;
  const die = (cause: string): void => {
    death ??= new UsageError(`a thread stopped (${cause}), so the work is incomplete; --threads 1 uses none`);
    for (const reject of waiting) reject(death);
  };
  worker.on("error", ({ message }) => die(message));
  worker.on("exit", (status) => die(`status ${status}`));
  return (call) =>
    new Promise((resolve, reject) => {
      if (death) reject(death);
      waiting.add(reject);
      call.then(resolve, reject).finally(() => waiting.delete(reject));
    });
}

/** Hands conversations to the threads a batch at a time, and uses the results in order. */
export class Batches<Result> {
  private batch: Conversation[] = [];
  private bytes = 0;
  private readonly results: InOrder<Result>;
  private timer: NodeJS.Timeout | undefined;
  private sentByTimer: Promise<void> | undefined;

  constructor(
    private readonly threads: Threads,
    private readonly job: (work: Work, batch: Conversation[]) => Promise<Result>,
    use: (result: Result) => unknown,
    /** How long a batch may wait to fill, so that a slow pipe still gets its output. */
    private readonly patienceMs?: number,
  ) {
    this.results = new InOrder(use);
  }

  async add(conversation: Conversation, bytes: number): Promise<void> {
    await this.sentByTimer;
    this.batch.push(conversation);
    this.bytes += bytes;
    if (this.bytes >= RANGE_BYTES) await this.send();
    else if (this.patienceMs !== undefined) this.timer ??= setTimeout(() => this.sendEarly(), this.patienceMs);
  }

  async drain(): Promise<void> {
    await this.send();
    await this.results.drain();
  }

  private sendEarly(): void {
    // A failure stays in the results, which throw it when they are next used.
    this.sentByTimer = this.send().catch(() => {});
  }

  private async send(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { batch, bytes } = this;
    this.batch = [];
    this.bytes = 0;
    const pool = this.threads.take(bytes);
    if (batch.length > 0)
      await this.results.add(
        pool.run((work) => this.job(work, batch)),
        pool.width,
      );
  }
}
