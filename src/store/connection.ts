import { proxy, type Remote } from "comlink";
import { createStore } from "zustand";
import { probe } from "./probe.ts";
import { WatchedWorker } from "./watched.ts";
import type { Workspace } from "./workspace.ts";
import type { Host, Opening, Unsaved } from "./workspace.worker.ts";

export interface Health {
  unsaved: Unsaved | null;
  /** Set while there is no workspace worker, and none is being started. */
  halted: { upgraded: boolean; error: unknown } | null;
  /** The last time that a worker took over from another. `lost`: the data did not outlive the old one. */
  restarted: { lost: boolean } | null;
}

export const health = createStore<Health>(() => ({ unsaved: null, halted: null, restarted: null }));

interface Connection {
  worker: WatchedWorker<Host>;
  opened: Promise<Opening & { workspace: Remote<Workspace> }>;
  /** Set once it is open. */
  workspace?: Remote<Workspace>;
}

/** A worker that dies this often is not started again until the user asks. */
const MAX_DEATHS = 4;
const DEATHS_WITHIN_MS = 5 * 60_000;

const UPGRADED = new Error(
  "A newer Turnscope in another tab has upgraded the stored data. Reload this tab to go on, and if this message stays, update Turnscope.",
);
const CLOSED = new Error("The browser closed Turnscope's storage.");

/** The page probes storage too, since extensions that block IndexedDB do not reach into workers. */
const refusedInPage = probe().then((stored) => stored === "refused");

let deaths: number[] = [];
let hasOpened = false;
let current = connect();

export function connection(): Connection {
  return current;
}

/** Set if the store was closed under this worker. A job that was writing then fails with whatever error came first. */
export function closureOf(worker: WatchedWorker<Host>): Error | undefined {
  return [UPGRADED, CLOSED].find((closure) => closure === worker.ended.reason);
}

/** Aborts when the store is closed under this worker, so that a job need not wait to find out at its next write. */
export function untilClosed(worker: WatchedWorker<Host>): AbortSignal {
  const closed = new AbortController();
  worker.ended.addEventListener("abort", () => closureOf(worker) && closed.abort(worker.ended.reason));
  return closed.signal;
}

export function giveWayToNewer(): void {
  current.worker.end(UPGRADED);
}

export function reconnect(): void {
  deaths = [];
  current = connect();
  health.setState({ halted: null });
}

function connect(): Connection {
  const worker = new WatchedWorker<Host>(
    new Worker(new URL("./workspace.worker.ts", import.meta.url), { type: "module" }),
  );
  const onClosed = (upgraded: boolean): void => worker.end(upgraded ? UPGRADED : CLOSED);
  const opened = worker.call(async (host) => ({
    ...(await host.open(await refusedInPage, proxy(onClosed))),
    workspace: await host.workspace(),
  }));
  const own: Connection = { worker, opened };
  opened.then(
    (opening) => {
      own.workspace = opening.workspace;
      noteOpening(opening);
    },
    (error) => worker.end(error),
  );
  worker.ended.addEventListener("abort", () => noteDeath(worker.ended.reason));
  return own;
}

function noteOpening({ unsaved, found }: Opening): void {
  health.setState({ unsaved, restarted: hasOpened ? { lost: !found } : null });
  hasOpened = true;
}

function noteDeath(error: unknown): void {
  deaths = [...deaths.filter((at) => Date.now() - at < DEATHS_WITHIN_MS), Date.now()];
  const upgraded = error === UPGRADED;
  if (upgraded || deaths.length >= MAX_DEATHS) health.setState({ halted: { upgraded, error } });
  else current = connect();
}
