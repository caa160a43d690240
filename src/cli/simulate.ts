import { isScripted } from "../lab/scripted/personas.ts";
import { cautionsFor } from "../lab/sharded/check.ts";
import { estimateExperiment } from "../lab/sharded/estimate.ts";
import { runExperiment } from "../lab/sharded/run.ts";
import { conduct } from "./experiment.ts";
import { openSandbox } from "./sandbox/sandbox.ts";
import type { SimulateOptions } from "./simulate-setup.ts";
import { chosenInstructions, experimentOf, idleFlags, setupsOf } from "./simulate-setup.ts";
import { findDatabases } from "./simulate-tools.ts";

export async function simulateCommand(options: SimulateOptions): Promise<void> {
  const instructions = await chosenInstructions(options);
  const experiment = experimentOf(options, instructions);
  const database = options.database ? await findDatabases(options.database, instructions) : undefined;
  const { python, sql, close } = openSandbox();
  const tools = { sql, database, python: options.runCode ? python : undefined };
  await conduct(options, {
    setups: await setupsOf(experiment, instructions, options),
    scripted: experiment.models.filter(isScripted),
    cautions: [
      ...idleFlags(experiment, options),
      ...cautionsFor(experiment, instructions, tools, "code that a model wrote is run only with --run-code"),
    ],
    estimate: (finished) => estimateExperiment(experiment, instructions, finished),
    run: (host) => runExperiment(experiment, instructions, { ...host, tools }).finally(close),
  });
}
