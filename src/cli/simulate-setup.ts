import { cross } from "d3-array";
import { mergeInstructions } from "../lab/merge.ts";
import { isScripted } from "../lab/scripted/personas.ts";
import { checkExperiment } from "../lab/sharded/check.ts";
import { type Experiment, experimentSchema } from "../lab/sharded/experiment.ts";
import { runnableRuns, userModelFor } from "../lab/sharded/plan.ts";
import type { ShardedInstruction } from "../lab/tasks/instruction.ts";
import { STARTER } from "../lab/tasks/starter.ts";
import { UsageError } from "./errors.ts";
import { chosen, serverOf, setupHasher } from "./experiment.ts";
import type { ExperimentOptions } from "./experiment-options.ts";
import type { Setups } from "./experiment-output.ts";
import { findInputs } from "./inputs.ts";
import { reportProblem } from "./reading.ts";

export interface SimulateOptions
  extends ExperimentOptions,
    Pick<Experiment, "conditions" | "runs" | "user" | "maxTurns" | "maxTokens"> {
  instructions?: string[];
  task?: string[];
  limit?: number;
  model?: string[];
  userModel?: string;
  judge?: string;
  temperature?: number[];
  userTemperature?: number[];
  flaw?: Experiment["flaws"];
  database?: string;
  runCode?: boolean;
}

/** A malformed instruction is named and left out. */
export async function chosenInstructions(options: SimulateOptions): Promise<ShardedInstruction[]> {
  return chosen(options.instructions ? await readAll(options.instructions) : STARTER, "instruction", options);
}

async function readAll(paths: string[]): Promise<ShardedInstruction[]> {
  const { instructions, problems } = await mergeInstructions(await findInputs(paths, reportProblem));
  problems.forEach(reportProblem);
  return instructions;
}

export function experimentOf(options: SimulateOptions, instructions: ShardedInstruction[]): Experiment {
  const { temperature = [1], userTemperature = [1] } = options;
  const experiment = experimentSchema.parse({
    ...options,
    instructions: instructions.map(({ taskId }) => taskId),
    models: options.model,
    judgeModel: options.judge,
    temperatures: cross(temperature, userTemperature, (assistant, user) => ({ assistant, user })),
    flaws: options.flaw,
    ...serverOf(options),
  });
  if (options.userModel && (options.user === "fixed" || experiment.models.every(isScripted))) {
    throw new UsageError("--user-model needs --user model, and a --model that is not scripted");
  }
  const [fault] = checkExperiment(experiment, instructions);
  if (fault) throw new UsageError(fault);
  return experiment;
}

/** The flags that this experiment has no use for. */
export function idleFlags({ models, user }: Experiment, { flaw, userTemperature }: SimulateOptions): string[] {
  return [
    flaw && !models.some(isScripted) && "--flaw changes nothing, as no model is scripted.",
    userTemperature && user === "fixed" && "--user-temperature changes nothing that a fixed user says.",
  ].flatMap((caution) => caution || []);
}

/** More runs, models, conditions or instructions change no hash, so an experiment can be extended. */
export async function setupsOf(
  experiment: Experiment,
  instructions: ShardedInstruction[],
  { runCode = false, database }: SimulateOptions,
): Promise<Setups> {
  const hash = await setupHasher();
  const { seed, user, judgeModel, maxTurns, maxTokens, flaws } = experiment;
  const shared = [seed, judgeModel, maxTurns, maxTokens, Object.entries(flaws).sort()];
  const own = new Map(
    instructions.map((one) => [
      one,
      hash([one, one.task === "code" && runCode, one.task === "database" && !!database]),
    ]),
  );
  const hashes = new Map(
    runnableRuns(experiment, instructions).map(({ id, model, temperatures, instruction }) => [
      id,
      hash([shared, user === "model" && userModelFor(model, experiment), temperatures, own.get(instruction)]),
    ]),
  );
  return { command: "simulate", hashes, covers: "seed, user, judge, temperature, limit, scorer or text" };
}
