import { TOOLS } from "../lab/faults/api/api.ts";
import { estimateFaults } from "../lab/faults/estimate.ts";
import { checkFaults, type FaultExperiment, faultCautions, faultExperimentSchema } from "../lab/faults/experiment.ts";
import { faultRuns } from "../lab/faults/plan.ts";
import { SYSTEM_PROMPT } from "../lab/faults/prompt.ts";
import { runFaults } from "../lab/faults/run.ts";
import { isScriptedAgent } from "../lab/faults/scripted/personas.ts";
import { faultMatrices } from "../stats/faults/matrix.ts";
import { UsageError } from "./errors.ts";
import { conduct, printFigures, rowsOfSaved, serverOf, setupHasher } from "./experiment.ts";
import type { ExperimentOptions } from "./experiment-options.ts";
import type { Setups } from "./experiment-output.ts";
import { matrixText } from "./faults-text.ts";

export interface FaultsOptions
  extends ExperimentOptions,
    Pick<FaultExperiment, "model" | "runs" | "temperature" | "maxSteps" | "maxTokens">,
    Partial<Pick<FaultExperiment, "faults" | "swapModel">> {
  task?: string[];
  limit?: number;
}

export async function faultsCommand(options: FaultsOptions): Promise<void> {
  const all = faultExperimentSchema.parse({ ...options, tasks: options.task, ...serverOf(options) });
  const experiment = { ...all, tasks: all.tasks.slice(0, options.limit) };
  const [objection] = checkFaults(experiment);
  if (objection) throw new UsageError(objection);
  const saved = await conduct(options, {
    setups: await setupsOf(experiment),
    scripted: [experiment.model].filter(isScriptedAgent),
    cautions: faultCautions(experiment).map((caution) => `${caution} Name one with --swap-model.`),
    estimate: (finished) => estimateFaults(experiment, finished),
    run: (host) => runFaults(experiment, host),
  });
  const [matrix] = saved ? faultMatrices(rowsOfSaved(saved)) : [];
  if (matrix) await printFigures(matrixText(matrix), options);
}

/** More runs, tasks or faults change no hash, so an experiment can be extended. */
async function setupsOf(experiment: FaultExperiment): Promise<Setups> {
  const hash = await setupHasher();
  const { seed, temperature, maxSteps, maxTokens } = experiment;
  const shared = hash([seed, temperature, maxSteps, maxTokens, SYSTEM_PROMPT, TOOLS]);
  const hashes = new Map(faultRuns(experiment).map(({ id, task, answering }) => [id, hash([shared, task, answering])]));
  return { command: "faults", hashes, covers: "seed, temperature, limit, swapped model or version of the lab" };
}
