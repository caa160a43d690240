import { proxy } from "comlink";
import { Pool } from "../formats/parallel/pool.ts";
import { type BlockWork, blockWorkOn } from "./block-work.ts";
import type { Database } from "./database.ts";
import { WatchedWorker } from "./watched.ts";

/** Gives the threads for a job on about this many bytes. */
export type Crew = (bytes: number) => Pool<BlockWork>;

/** Each worker holds its own heap and compiles the detectors afresh. */
const MAX_WORKERS = 6;
const BYTES_PER_WORKER = 4 << 20;

export function alone(db: Database): Crew {
  return () => new Pool([blockWorkOn(db)]);
}

/** For a job's own worker. Those that it starts end with it. */
export function withWorkers(db: Database): Crew {
  const workers: BlockWork[] = [];
  let pool = new Pool([blockWorkOn(db)]);
  return (bytes) => {
    const wanted = Math.min(MAX_WORKERS, navigator.hardwareConcurrency, Math.floor(bytes / BYTES_PER_WORKER));
    if (wanted > Math.max(1, workers.length)) {
      const newest = startWorker();
      while (workers.length < wanted - 1) workers.push(startWorker());
      pool = new Pool([newest, ...workers]);
      workers.push(newest);
    }
    return pool;
  };
}

function startWorker(): BlockWork {
  const worker = new WatchedWorker<BlockWork>(
    new Worker(new URL("./block.worker.ts", import.meta.url), { type: "module" }),
  );
  return {
    storeRange: (order, claim) => worker.call((work) => work.storeRange(order, proxy(claim))),
    signBlock: (...block) => worker.call((work) => work.signBlock(...block)),
    analyseBlock: (...block) => worker.call((work) => work.analyseBlock(...block)),
  };
}
