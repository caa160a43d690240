import { expose, type Remote, wrap } from "comlink";
import { Thread } from "../engine/pool.ts";
import { holding, isHeld } from "./locks.ts";

const START_LIMIT_MS = 30_000;
const NOT_LOADED = "A background worker could not be loaded: check that the server is still there, or reload the page.";

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).reduce((text, part) => text + part.toString(36), "");
}

/** Lets a worker handle the messages that have come meanwhile. */
export const pause = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** What every worker offers beside its work. */
const lifeline = {
  /** Takes a lock and never gives it up, so that whoever gets it next knows the worker is dead. */
  holdForLife: (name: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const forEver = (): Promise<never> => new Promise(() => resolve());
      holding(name, forEver).catch(reject);
    }),
  ping: (): void => {},
};

type Lifeline = typeof lifeline;

/** Makes this worker answer the calls of a `WatchedWorker`. */
export function serve(api: object): void {
  expose(Object.assign(api, lifeline));
}

/** A Web Worker that is ended when it dies. A killed worker sends no event, so a lock that it holds is watched too. */
export class WatchedWorker<Api> extends Thread<Remote<Api>> {
  constructor(worker: Worker) {
    super(wrap<Api>(worker), () => worker.terminate());
    worker.addEventListener("error", ({ message }) =>
      this.end(new Error(message ? `A background worker crashed (${message}).` : NOT_LOADED)),
    );
    this.started = this.watch(this.api as unknown as Remote<Lifeline>).catch((error) => this.end(error));
  }

  private async watch(remote: Remote<Lifeline>): Promise<void> {
    const lock = `turnscope.worker.${randomId()}`;
    const limit = setTimeout(() => this.end(new Error("A background worker did not start.")), START_LIMIT_MS);
    await remote.holdForLife(lock);
    const died = new Error("A background worker stopped without warning, perhaps for lack of memory.");
    if (await isHeld(lock)) holding(lock, async () => this.end(died));
    // It may be dead already. Or we cannot see its locks, as happens in Chromium after the site's data is cleared.
    else await remote.ping();
    clearTimeout(limit);
  }
}

/** For a worker that the workspace's worker starts. Its errors would otherwise reach the page as that worker's own. */
export function nestedWorker<Api>(worker: Worker): WatchedWorker<Api> {
  worker.addEventListener("error", (event) => event.preventDefault());
  return new WatchedWorker(worker);
}
