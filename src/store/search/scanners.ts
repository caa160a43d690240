import type { TableRow } from "../../query/table/table-row.ts";
import { WatchedWorker } from "../watched.ts";
import type { ScanOrder, scan } from "./scan.ts";

type Scanner = WatchedWorker<{ scan: typeof scan }>;

const MAX_WORKERS = 6;
/** One block is fetched while another is scanned. */
const LANES_PER_WORKER = 3;

/** The workers that scan blocks. They stay between searches, since starting one takes longer than finding the first hits. */
export class Scanners {
  private readonly workers: Scanner[] = [];

  /** A scan for each block that may be under way at once. */
  lanes(rows: TableRow[]): ((order: ScanOrder) => Promise<boolean[]>)[] {
    if (typeof Worker === "undefined") return [async (order) => (await import("./scan.ts")).scan(order)];
    const isOneBlock = rows[0]?.block === rows.at(-1)?.block;
    const size = isOneBlock ? 1 : Math.min(MAX_WORKERS, Math.max(2, navigator.hardwareConcurrency));
    const workers = Array.from({ length: size }, (_, at) => this.live(at));
    return Array.from({ length: LANES_PER_WORKER }).flatMap(() =>
      workers.map((worker) => (order: ScanOrder) => worker.call((scanner) => scanner.scan(order))),
    );
  }

  private live(at: number): Scanner {
    const known = this.workers[at];
    if (known && !known.ended.aborted) return known;
    const worker = new Worker(new URL("./scan.worker.ts", import.meta.url), { type: "module" });
    // Left alone, its error would rise to the page as that of the workspace's own worker.
    worker.addEventListener("error", (event) => event.preventDefault());
    this.workers[at] = new WatchedWorker(worker);
    return this.workers[at];
  }
}
