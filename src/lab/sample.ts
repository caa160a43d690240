import { groups } from "d3-array";
import { faultExperimentSchema } from "./faults/experiment.ts";
import { runFaults } from "./faults/run.ts";
import { SCRIPTED_SWAP } from "./faults/scripted/personas.ts";
import { TASKS } from "./faults/tasks/tasks.ts";
import { NO_USAGE } from "./model/endpoint.ts";
import type { RunRecord } from "./model/host.ts";
import { chatMessages } from "./model/messages.ts";
import { SCRIPTED_MODELS } from "./scripted/personas.ts";
import { type Experiment, experimentSchema } from "./sharded/experiment.ts";
import { runExperiment, type ShardedHost } from "./sharded/run.ts";
import { STARTER } from "./tasks/starter.ts";

const NAME = "sample-conversations.jsonl";

/** A part of the starter set, so that the sample is small. */
const PER_TASK = 5;
const INSTRUCTIONS = groups(STARTER, ({ task }) => task).flatMap(([, own]) => own.slice(0, PER_TASK));

const EXPERIMENTS: Partial<Experiment>[] = [
  { models: SCRIPTED_MODELS, conditions: ["full", "concat", "sharded", "recap", "snowball"] },
  { conditions: ["sharded"], temperatures: [0, 0.5].map((assistant) => ({ assistant, user: 1 })) },
];

/** Keeps what an experiment saves, and needs no server. */
function hostFor(name: string, records: Map<string, RunRecord>): ShardedHost {
  return {
    ...{ apiKey: "", name, finished: new Set(), spent: NO_USAGE, tools: {} },
    load: async (id) => records.get(id) ?? null,
    save: async (record) => void records.set(record.id, record),
    recordSpending: async () => {},
  };
}

function linesOf(records: Iterable<object>): string {
  return [...records].map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** The scripted support agent on a bad day, as a file of an agent's runs with the actions that each task expects. */
export async function agentSample(): Promise<string> {
  const records = new Map<string, RunRecord>();
  const faults = ["policy-dropped", "timeout-after-write", "rate-limits"];
  const experiment = faultExperimentSchema.parse({ model: SCRIPTED_SWAP, faults, runs: 1, concurrency: 1 });
  const { stoppedBy } = await runFaults(experiment, hostFor("agent", records));
  if (stoppedBy !== null) throw new Error(stoppedBy);
  return linesOf(
    [...records.values()].map(({ id, model, task, taskId, condition, score, messages }) => ({
      ...{ id, model, task, task_id: taskId, condition, score, synthetic: true },
      expected_actions: TASKS.find((one) => one.id === taskId)?.solution.map(([name]) => name),
      messages: chatMessages(messages),
    })),
  );
}

/** The scripted simulation, as files for the ordinary import. It says nothing about real models. */
export async function sampleFiles(): Promise<{ name: string; text: string }[]> {
  const records = new Map<string, RunRecord>();
  const common = { instructions: INSTRUCTIONS.map(({ taskId }) => taskId), runs: 3, concurrency: 1 };
  for (const own of EXPERIMENTS) {
    const experiment = experimentSchema.parse({ ...common, ...own });
    const { stoppedBy } = await runExperiment(experiment, INSTRUCTIONS, hostFor(NAME, records));
    if (stoppedBy !== null) throw new Error(stoppedBy);
  }
  const instructions = INSTRUCTIONS.map(({ taskId, task, full, shards }) => ({
    task_id: taskId,
    task,
    synthetic: true,
    fully_specified_question: full,
    shards: shards.map(({ id, text }) => ({ shard_id: id, shard: text })),
  }));
  return [
    { name: NAME, text: linesOf(records.values()) },
    { name: "sample-instructions.json", text: `${JSON.stringify(instructions, null, 2)}\n` },
  ];
}
