import { faultRuns } from "../../lab/faults/plan.ts";
import { runFaults } from "../../lab/faults/run.ts";
import type { ExperimentEnd, Host } from "../../lab/model/host.ts";
import { runPlanner } from "../../lab/planner/run.ts";
import { plannerRuns } from "../../lab/planner/runs.ts";
import { triesOf } from "../../lab/retest/plan.ts";
import { runRetest } from "../../lab/retest/run.ts";
import { runnableRuns } from "../../lab/sharded/plan.ts";
import { runExperiment } from "../../lab/sharded/run.ts";
import type { Sandbox } from "../../lab/tasks/tools.ts";
import type { Instruction } from "../../transcript/conversation.ts";
import { databasesIn, instructionsIn, scenariosIn, testsIn } from "./materials.ts";
import type { Experiments, Kind, Materials, Setup } from "./stored.ts";

/** What a run's dataset will hold. */
interface Contents {
  total: number;
  instructions?: Instruction[];
}

interface Runner<Experiment> {
  contents(experiment: Experiment, materials: Materials): Promise<Contents>;
  play(experiment: Experiment, materials: Materials, host: Host, sandbox: Sandbox): Promise<ExperimentEnd>;
}

const RUNNERS: { [K in Kind]: Runner<Experiments[K]> } = {
  sharded: {
    async contents(experiment, { inputs }) {
      const wanted = new Set(experiment.instructions);
      const chosen = (await instructionsIn(inputs)).instructions.filter(({ taskId }) => wanted.has(taskId));
      const instructions = chosen.map(({ task, taskId, shards }) => ({ task, taskId, shards }));
      return { total: runnableRuns(experiment, chosen).length, instructions };
    },
    async play(experiment, { inputs, databases }, host, sandbox) {
      const tools = { ...sandbox, database: databasesIn(databases) };
      return runExperiment(experiment, (await instructionsIn(inputs)).instructions, { ...host, tools });
    },
  },
  faults: {
    contents: async (experiment) => ({ total: faultRuns(experiment).length }),
    play: (experiment, _, host) => runFaults(experiment, host),
  },
  planner: {
    contents: async (experiment) => ({ total: plannerRuns(experiment).length }),
    play: async (experiment, { inputs }, host) => runPlanner(experiment, (await scenariosIn(inputs)).scenarios, host),
  },
  retest: {
    contents: async (experiment, { inputs }) => ({ total: triesOf(experiment, await testsIn(inputs)).length }),
    play: async (experiment, { inputs }, host) => runRetest(experiment, await testsIn(inputs), host),
  },
};

export function contentsOf<K extends Kind>({ kind, experiment }: Setup<K>, materials: Materials): Promise<Contents> {
  return RUNNERS[kind].contents(experiment, materials);
}

export function play<K extends Kind>(
  { kind, experiment }: Setup<K>,
  materials: Materials,
  host: Host,
  sandbox: Sandbox,
): Promise<ExperimentEnd> {
  return RUNNERS[kind].play(experiment, materials, host, sandbox);
}
