import type { Command } from "commander";
import { faultExperimentSchema } from "../lab/faults/experiment.ts";
import { FAULT_NAMES } from "../lab/faults/faults.ts";
import { experimentCommand, withServer, withSpending } from "./experiment-options.ts";
import type { FaultsOptions } from "./faults.ts";
import { listOf, name, number, oneOf, positive } from "./values.ts";

const DEFAULTS = faultExperimentSchema.parse({});

export function addFaults(program: Command): void {
  const command = experimentCommand(program, "faults", "run an agent against a support API with faults planted in it")
    .option("--faults <NAMES>", `only these, and the control: ${FAULT_NAMES.join(", ")}`, listOf(oneOf(FAULT_NAMES)))
    .option("--task <NAMES>", "only these tasks, such as refund-duplicate,suspend", listOf(oneOf(DEFAULTS.tasks)))
    .option("--limit <N>", `only the first N tasks, of ${DEFAULTS.tasks.length}`, positive)
    .option("--runs <N>", "for each task, under each fault and the control", positive, DEFAULTS.runs)
    .option("--max-steps <N>", "the agent's replies in one conversation", positive, DEFAULTS.maxSteps);
  withServer(command)
    .option("--model <NAME>", "the agent, which must be able to call tools", name, DEFAULTS.model)
    .option(
      "--swap-model <NAME>",
      "answers in a real agent's place under model-swap, which is left out without it",
      name,
    )
    .option("--temperature <T>", "the agent's", number({ min: 0, max: 2 }), DEFAULTS.temperature)
    .option("--max-tokens <N>", "for each reply", positive, DEFAULTS.maxTokens);
  withSpending(command).action(async (options: FaultsOptions) => (await import("./faults.ts")).faultsCommand(options));
}
