import { Budget } from "../../lab/model/budget.ts";
import { ModelClient } from "../../lab/model/client.ts";
import { type Endpoint, NO_USAGE } from "../../lab/model/endpoint.ts";
import { askForShards } from "../../lab/sharding/ask.ts";
import type { Sandbox } from "../../lab/tasks/tools.ts";
import type { Database } from "../database.ts";
import { createDataset } from "./growing.ts";
import { contentsOf, play } from "./kinds.ts";
import { type Controls, resumeRun } from "./resume.ts";
import { type Limits, type NewRun, withLimits } from "./stored.ts";

/** What only the page can do. */
type Page = Sandbox & Omit<Controls, "apiKey">;

/** The scripted model waits only for the store, which batches the runs that end at the same time. */
const SCRIPTED_AT_ONCE = 12;

/** The jobs of every kind of experiment. */
export function experimentsOn(db: Database) {
  return {
    async create(dataset: string, { name, setup, materials, command }: NewRun): Promise<void> {
      const { total, instructions } = await contentsOf(setup, materials);
      await db.transaction("rw", db.tables, async () => {
        await createDataset(db, { id: dataset, name, instructions });
        await db.materials.add({ dataset, ...materials });
        await db.runs.add({
          ...setup,
          ...{ dataset, command, total, state: "running", stoppedBy: null },
          ...{ sitting: 0, spent: NO_USAGE, used: NO_USAGE, failures: [] },
        });
      });
    },

    async adjust(dataset: string, limits: Limits): Promise<void> {
      await db.runs.update(dataset, (run) => {
        Object.assign(run, withLimits(run, limits));
      });
    },

    run(dataset: string, apiKey: string, page: Page): Promise<void> {
      const controls = { apiKey, paused: () => page.paused(), begun: () => page.begun() };
      const sandbox: Sandbox = { python: (job) => page.python(job), sql: (job) => page.sql(job) };
      return resumeRun(db, dataset, controls, (run, materials, host) => {
        const setup = run.experiment.baseUrl === null ? withLimits(run, { concurrency: SCRIPTED_AT_ONCE }) : run;
        return play(setup, materials, host, sandbox);
      });
    },

    shard: (endpoint: Endpoint, instruction: string): Promise<string[]> =>
      askForShards(new ModelClient(endpoint, new Budget()).chat, instruction),
  };
}
