import { Pool } from "../engine/pool.ts";
import { type BlockWork, blockWorkOn } from "./block-work.ts";
import type { Database } from "./database.ts";
import { WatchedWorker } from "./watched.ts";

export type BlockPool = Pool<BlockWork>;

/** Each worker holds its own heap and compiles the detectors afresh. */
const MAX_WORKERS = 6;
const BYTES_PER_WORKER = 4 << 20;

/** Does all the work on this thread. */
export function localPool(db: Database): BlockPool {
  return new Pool(blockWorkOn(db));
}

/** For a job's own worker. The workers that it starts end with it. */
export function workerPool(db: Database): BlockPool {
  return new Pool<BlockWork>(
    blockWorkOn(db),
    () => new WatchedWorker<BlockWork>(new Worker(new URL("./block.worker.ts", import.meta.url), { type: "module" })),
    (bytes) => Math.min(MAX_WORKERS, navigator.hardwareConcurrency, Math.floor(bytes / BYTES_PER_WORKER)),
  );
}
