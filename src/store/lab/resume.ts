import { groups, sort } from "d3-array";
import type { ExperimentEnd, Host, Progress } from "../../lab/model/host.ts";
import type { Database } from "../database.ts";
import { holding, isHeld } from "../locks.ts";
import { GrowingDataset } from "./growing.ts";
import { runLock } from "./lab-store.ts";
import type { Materials, Standing, StoredRun } from "./stored.ts";

export interface Controls {
  apiKey: string;
  /** Called once the run is marked as running, so that other tabs can be told. */
  begun(): unknown;
  paused(): boolean | Promise<boolean>;
}

type Experimenter = (run: StoredRun, materials: Materials, host: Host) => Promise<ExperimentEnd>;

const EXAMPLES = 3;

/** Resumes a stored run until it ends, stops or is paused. Only one tab can run it at a time. */
export async function resumeRun(db: Database, dataset: string, controls: Controls, work: Experimenter): Promise<void> {
  if (await isHeld(runLock(dataset)))
    throw new Error("Another tab is running it, or its last calls have not ended yet.");
  await holding(runLock(dataset), async () => {
    const [run, materials] = [await db.runs.get(dataset), await db.materials.get(dataset)];
    if (!run || !materials) return;
    const starts = run.sitting + 1;
    await db.runs.update(dataset, {
      sitting: starts,
      state: "running",
      stoppedBy: null,
      failures: [],
      used: run.spent,
    });
    controls.begun();
    const stillOurs = async (): Promise<StoredRun> => {
      const stored = await db.runs.get(dataset);
      if (!stored) throw new Error("Its dataset was deleted.");
      if (stored.sitting !== starts) throw new Error("Another tab has taken it over.");
      return stored;
    };
    const update = (change: Partial<Standing>): Promise<unknown> =>
      db.transaction("rw", db.runs, async () => db.runs.put({ ...(await stillOurs()), ...change }));
    const growing = new GrowingDataset(db, dataset);
    const end = await work(run, materials, {
      apiKey: controls.apiKey,
      name: (await db.datasets.get(dataset))?.name ?? dataset,
      finished: new Set(await growing.savedIds()),
      spent: run.spent,
      load: (id) => growing.load(id),
      async save(record) {
        await stillOurs();
        await growing.add(record);
      },
      recordSpending: async (spent) => void (await update({ spent })),
      paused: () => controls.paused(),
      // Progress is only displayed, so a failure to store it is ignored. If the store has failed, the next save stops the run.
      onProgress(progress) {
        if (run.experiment.baseUrl !== null || progress.failed.length > 0) update(shown(progress)).catch(() => {});
      },
    });
    const state = stateAt(end);
    if (!(await db.runs.get(dataset))) return;
    await update({ ...shown(end), state, stoppedBy: end.stoppedBy });
    if (state === "done") await db.materials.delete(dataset);
  });
}

function stateAt({ remaining, failed, stoppedBy }: ExperimentEnd): StoredRun["state"] {
  if (remaining + failed.length === 0) return "done";
  return stoppedBy === null && remaining > 0 ? "paused" : "stopped";
}

function shown({ total, spent, failed }: Progress): Partial<Standing> {
  const failures = groups(failed, ({ cause }) => cause).map(([cause, own]) => ({
    cause,
    count: own.length,
    examples: own.slice(0, EXAMPLES).map(({ id }) => id),
  }));
  return { total, used: spent, failures: sort(failures, ({ count }) => -count) };
}
