import { sort } from "d3-array";
import type { Runner } from "../../lab/retest/export/files.ts";
import type { Test } from "../../lab/retest/test.ts";
import type { Database } from "../database.ts";
import { isHeld } from "../locks.ts";
import type { KeptPrompt, KeptTests, Kind, StoredRun } from "./stored.ts";

export type Run<K extends Kind = Kind> = StoredRun<K> & {
  name: string;
  startedAt: number;
  finished: number;
  synthetic: number;
  /** Whether some tab is running it. Undefined where the browser has no locks to tell by. */
  live: boolean | undefined;
};

export type SetName = Pick<KeptTests, "id" | "name">;

export function runLock(dataset: string): string {
  return `turnscope.run.${dataset}`;
}

/** What the Lab has stored. It is answered by the workspace's worker, so it loads nothing that runs a model. */
export class LabStore {
  constructor(private readonly db: () => Database) {}

  /** The latest first. */
  async runs(): Promise<Run[]> {
    const runs: Run[] = [];
    for (const id of await this.db().runs.toCollection().primaryKeys()) {
      // The lock is checked first, because a run stores its end before it releases the lock.
      const live = await isHeld(runLock(id));
      const [run, dataset] = await Promise.all([this.db().runs.get(id), this.db().datasets.get(id)]);
      if (!run || dataset?.state !== "ready") continue;
      const { name, importedAt: startedAt, conversations: finished, synthetic } = dataset;
      runs.push({ ...run, name, startedAt, finished, synthetic, live });
    }
    return sort(runs, ({ startedAt }) => -startedAt);
  }

  async cancel(dataset: string): Promise<void> {
    await this.db().runs.update(dataset, (run) => {
      if (run.state !== "done") run.state = "cancelled";
    });
  }

  prompts(): Promise<KeptPrompt[]> {
    return this.db().prompts.toArray();
  }

  async keep(prompt: KeptPrompt): Promise<void> {
    await this.db().prompts.put(prompt);
  }

  forget(name: string): Promise<void> {
    return this.db().prompts.delete(name);
  }

  /** The one last changed first. */
  async testSets(): Promise<SetName[]> {
    return sort(await this.db().tests.toArray(), ({ changedAt }) => -changedAt).map(({ id, name }) => ({ id, name }));
  }

  testSet(id: string): Promise<KeptTests | undefined> {
    return this.db().tests.get(id);
  }

  async keepTests(set: KeptTests): Promise<void> {
    await this.db().tests.add(set);
  }

  async renameTests(id: string, name: string): Promise<void> {
    await this.db().tests.update(id, { name, changedAt: Date.now() });
  }

  /** Null removes it. The others stay as they are stored, so that two tabs do not undo each other's edits. */
  async editTest(id: string, test: string, edited: Test | null): Promise<void> {
    const found = await this.db().tests.update(id, (set) => {
      set.tests = set.tests.flatMap((one) => (one.id === test ? (edited ?? []) : one));
      set.changedAt = Date.now();
    });
    if (!found) throw new Error("Its set was deleted.");
  }

  forgetTests(id: string): Promise<void> {
    return this.db().tests.delete(id);
  }

  async testsFile(id: string, runner: Runner | null): Promise<Blob> {
    const set = await this.testSet(id);
    if (!set) throw new Error("Its set was deleted.");
    return (await import("./tests.ts")).testsFile(set, runner);
  }
}
