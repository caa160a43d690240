import { type ProxyMarked, proxy } from "comlink";
import type { DexieOptions } from "dexie";
import { type Database, defineDatabase, openDatabase } from "./database.ts";
import type { Jobs } from "./jobs.ts";
import type { Judge } from "./judge.ts";
import type { Lab } from "./lab/lab.ts";
import { LabStore } from "./lab/lab-store.ts";
import { type Probe, probe, refusesBlobs } from "./probe.ts";
import { serve } from "./watched.ts";
import { Workspace } from "./workspace.ts";

/** Why the data is kept in memory: the browser refuses to store it, or its database is a later release's or will not open. */
export type Unsaved = "refused" | "newer" | "unopened";

export interface Opening {
  unsaved: Unsaved | null;
  /** Whether the browser held a database before this worker came. */
  found: boolean;
}

/** A job's work in this worker. `close` makes its next use of the store fail, which ends it. */
export type InMemoryJob<Api> = Api & { close(): void } & ProxyMarked;

let db: Database;
let memory: DexieOptions | undefined;

/** Gives the cause where it cannot. */
async function openOnDisk(stored: Probe): Promise<Unsaved | null> {
  if (stored === "refused") return "refused";
  if (stored.version > db.verno) return "newer";
  if (!(await db.open().catch(() => null))) return stored.version > 0 ? "unopened" : "refused";
  return (await db.datasets.count()) === 0 && (await refusesBlobs(db)) ? "refused" : null;
}

async function openInMemory(): Promise<Database> {
  const { indexedDB, IDBKeyRange } = await import("fake-indexeddb");
  memory = { indexedDB, IDBKeyRange };
  // The page replaces a worker that throws, and this one holds the only copy of the data.
  addEventListener("error", (event) => event.preventDefault());
  return openDatabase(undefined, memory);
}

function inMemoryJob<Api extends object>(on: (db: Database) => Api): InMemoryJob<Api> {
  const own = openDatabase(undefined, memory);
  return proxy({ ...on(own), close: () => own.close() });
}

const host = {
  async open(refusedInPage: boolean, onClosed: (upgraded: boolean) => void): Promise<Opening> {
    db = defineDatabase();
    const stored = refusedInPage ? "refused" : await probe();
    const found = stored !== "refused" && stored.version > 0;
    const unsaved = await openOnDisk(stored);
    if (unsaved) {
      db.close();
      db = await openInMemory();
      return { unsaved, found };
    }
    let upgraded = false;
    db.on("versionchange", ({ newVersion }) => {
      upgraded = newVersion !== null;
    });
    db.on("close", () => onClosed(upgraded));
    return { unsaved, found };
  },
  workspace: (): Workspace & ProxyMarked => proxy(new Workspace(db)),
  labStore: proxy(new LabStore(() => db)),
  /** No other worker can reach data that is in this one's memory, so the jobs then run here. */
  jobs: async (): Promise<InMemoryJob<Jobs>> => inMemoryJob((await import("./jobs.ts")).jobsOn),
  judge: async (): Promise<InMemoryJob<Judge>> => inMemoryJob((await import("./judge.ts")).judgeOn),
  lab: async (): Promise<InMemoryJob<Lab>> => inMemoryJob((await import("./lab/lab.ts")).labOn),
};

export type Host = typeof host;

serve(host);
