import type { Remote } from "comlink";
import { abortable } from "../engine/pool.ts";
import type { Figure, FigureName, FigureOptions } from "../stats/figures.ts";
import { connection } from "./connection.ts";
import type { Jobs } from "./jobs.ts";
import type { Judge } from "./judge.ts";
import type { Lab } from "./lab/lab.ts";
import type { LabStore } from "./lab/lab-store.ts";
import type { ImportFile } from "./model.ts";
import type { Sharing } from "./sharing.ts";
import { WatchedWorker } from "./watched.ts";
import type { Scope, Workspace } from "./workspace.ts";
import type { Host, InMemoryJob } from "./workspace.worker.ts";

/** Once the workspace is open, a question leaves at once, and is worked on while the page is still drawing. */
export async function ask<Result>(question: (workspace: Remote<Workspace>) => Promise<Result>): Promise<Result> {
  const { worker, opened, workspace } = connection();
  if (!workspace) return worker.call(async () => question((await opened).workspace));
  worker.ended.throwIfAborted();
  const answer = question(workspace);
  return abortable(worker.ended, () => answer);
}

export function askLab<Result>(question: (store: Remote<LabStore>) => Promise<Result>): Promise<Result> {
  const { worker, opened } = connection();
  return worker.call((host) => opened.then(() => question(host.labStore)));
}

const sharings = new WeakMap<Remote<Workspace>, Remote<Sharing>>();

/** Kept for good, since Comlink closes the channel of a proxy that is collected, even with a call under way. */
export async function sharingOf(workspace: Remote<Workspace>): Promise<Remote<Sharing>> {
  const fresh = sharings.get(workspace) ?? (await workspace.sharing());
  // Another call may have got there first.
  const kept = sharings.get(workspace) ?? fresh;
  sharings.set(workspace, kept);
  return kept;
}

/** Comlink's types drop the link between a figure's name and its result. */
export function askFigure<Name extends FigureName>(
  name: Name,
  scope: Scope,
  options: FigureOptions<Name>,
): Promise<Figure<Name>> {
  return ask((remote) => (remote.figure as unknown as Workspace["figure"])(name, scope, options));
}

type Job<Api, Result> = (api: Remote<Api>) => Promise<Result>;

/** The two places where a kind of job can run. */
interface JobHosts<Api> {
  ownWorker(): WatchedWorker<Api>;
  inMemory(host: Remote<Host>): Promise<Remote<Api> & Remote<InMemoryJob<unknown>>>;
}

/** Runs a long job in a worker of its own, unless the data is in memory. It rejects with the signal's reason when aborted. */
async function runIn<Api, Result>(hosts: JobHosts<Api>, job: Job<Api, Result>, signal: AbortSignal): Promise<Result> {
  const { worker, opened } = connection();
  const { unsaved } = await abortable(signal, () => worker.call(() => opened));
  if (unsaved) {
    const inMemoryJob = await worker.call(hosts.inMemory);
    return abortable(signal, () => worker.call(() => job(inMemoryJob))).finally(() => void inMemoryJob.close());
  }
  const own = hosts.ownWorker();
  return abortable(signal, () => own.call(job)).finally(() => own.end());
}

const MOST_WARM_WORKERS = 4;

/** Started ahead of the next job. */
let spare: WatchedWorker<Jobs> | undefined;

function jobsWorker(): WatchedWorker<Jobs> {
  return new WatchedWorker(new Worker(new URL("./jobs.worker.ts", import.meta.url), { type: "module" }));
}

/** Starts the next job's workers, and has them analyse some files. If that fails, the job starts its own. */
export async function warmUp(files: () => Promise<ImportFile[]>): Promise<void> {
  const { worker, opened } = connection();
  if ((await opened).unsaved || (spare && !spare.ended.aborted)) return;
  const own = jobsWorker();
  spare = own;
  // What closes the store under the workspace closes it under this worker too.
  worker.ended.addEventListener("abort", () => spare === own && own.end());
  const given = await files();
  await own.call((jobs) => jobs.warmUp(given, Math.min(MOST_WARM_WORKERS, navigator.hardwareConcurrency)));
}

export function runJob<Result>(job: Job<Jobs, Result>, signal: AbortSignal): Promise<Result> {
  const ownWorker = (): WatchedWorker<Jobs> => {
    const own = spare && !spare.ended.aborted ? spare : jobsWorker();
    spare = undefined;
    return own;
  };
  return runIn<Jobs, Result>({ ownWorker, inMemory: (host) => host.jobs() }, job, signal);
}

export function runJudge<Result>(job: Job<Judge, Result>, signal: AbortSignal): Promise<Result> {
  const ownWorker = (): WatchedWorker<Judge> =>
    new WatchedWorker(new Worker(new URL("./judge.worker.ts", import.meta.url), { type: "module" }));
  return runIn<Judge, Result>({ ownWorker, inMemory: (host) => host.judge() }, job, signal);
}

export function runLab<Result>(job: Job<Lab, Result>, signal: AbortSignal): Promise<Result> {
  const ownWorker = (): WatchedWorker<Lab> =>
    new WatchedWorker(new Worker(new URL("./lab/lab.worker.ts", import.meta.url), { type: "module" }));
  return runIn<Lab, Result>({ ownWorker, inMemory: (host) => host.lab() }, job, signal);
}
