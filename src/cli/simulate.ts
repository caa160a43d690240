import { isScripted } from "../lab/scripted/personas.ts";
import { cautionsFor } from "../lab/sharded/check.ts";
import { estimateExperiment } from "../lab/sharded/estimate.ts";
import { runExperiment } from "../lab/sharded/run.ts";
import { type ShardedResult, shardedResults } from "../stats/remedies/result.ts";
import { count, interval, percent } from "../stats/wording.ts";
import { conduct, printFigures, rowsOfSaved } from "./experiment.ts";
import { openSandbox } from "./sandbox/sandbox.ts";
import type { SimulateOptions } from "./simulate-setup.ts";
import { chosenInstructions, experimentOf, idleFlags, setupsOf } from "./simulate-setup.ts";
import { findDatabases } from "./simulate-tools.ts";
import { table } from "./terminal.ts";

export async function simulateCommand(options: SimulateOptions): Promise<void> {
  const instructions = await chosenInstructions(options);
  const experiment = experimentOf(options, instructions);
  const database = options.database ? await findDatabases(options.database, instructions) : undefined;
  const { python, sql, close } = openSandbox();
  const tools = { sql, database, python: options.runCode ? python : undefined };
  const saved = await conduct(options, {
    setups: await setupsOf(experiment, instructions, options),
    scripted: experiment.models.filter(isScripted),
    cautions: [
      ...idleFlags(experiment, options),
      ...cautionsFor(experiment, instructions, tools, "code that a model wrote is run only with --run-code"),
    ],
    estimate: (finished) => estimateExperiment(experiment, instructions, finished),
    run: (host) => runExperiment(experiment, instructions, { ...host, tools }).finally(close),
  });
  const results = saved ? shardedResults(rowsOfSaved(saved)) : [];
  if (results.length > 0) await printFigures(results.map(resultText).join("\n\n"), options);
}

function resultText({ model, conditions, sentence }: ShardedResult): string {
  const body = conditions.map(({ condition, conversations, accuracy }) => [
    condition,
    count(conversations),
    percent(accuracy.value),
    accuracy.low === null ? "" : interval(accuracy),
  ]);
  return `${table([model, "Scored", "Accuracy", "95% interval"], body, 1)}\n\n${sentence}`;
}
