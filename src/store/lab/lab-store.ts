import { sort } from "d3-array";
import type { Database } from "../database.ts";
import { isHeld } from "../locks.ts";
import type { KeptPrompt, Kind, StoredRun } from "./stored.ts";

export type Run<K extends Kind = Kind> = StoredRun<K> & {
  name: string;
  startedAt: number;
  finished: number;
  synthetic: number;
  /** Whether some tab is running it. Undefined where the browser has no locks to tell by. */
  live: boolean | undefined;
};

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
}
