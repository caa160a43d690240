import type { Command } from "commander";
import { MOST_LEVELS, planExperimentSchema } from "../lab/planner/experiment.ts";
import { PLAN_CONDITIONS, PLAN_TASKS } from "../stats/planning/names.ts";
import { experimentCommand, withServer, withSpending } from "./experiment-options.ts";
import type { PlanOptions } from "./plan.ts";
import { listOf, name, number, oneOf, positive, repeated } from "./values.ts";

const DEFAULTS = planExperimentSchema.parse({ scenarios: ["any"] });

export function addPlan(program: Command): void {
  const conditions = listOf(oneOf(PLAN_CONDITIONS));
  const command = experimentCommand(program, "plan", "run the dialogue planner against its baselines")
    .option(
      "--scenarios <FILE>",
      "scenarios, CraigslistBargain or sharded instructions (repeatable; default: the starter set)",
      repeated,
    )
    .option("--task <NAMES>", `only these tasks: ${PLAN_TASKS.join(", ")}`, listOf(oneOf(PLAN_TASKS)))
    .option("--limit <N>", "only the first N scenarios", positive)
    .option("--conditions <NAMES>", `of ${PLAN_CONDITIONS.join(", ")}`, conditions, DEFAULTS.conditions)
    .option("--runs <N>", "for each scenario and condition, each with another user type", positive, DEFAULTS.runs)
    .option("--max-turns <N>", "the turn cap", positive, DEFAULTS.maxTurns)
    .optionsGroup("The search in each turn:")
    .option(
      "--level <N>",
      "of nesting (default: 2, or 1 with a model)",
      number({ min: 1, max: MOST_LEVELS, whole: true }),
    )
    .option("--iterations <N>", "at each level (default: 5 at level 1, else 3)", positive)
    .option("--calls <N>", "the most imagined exchanges. With a model, each is a call", positive);
  withServer(command)
    .option("--model <NAME>", "the assistant, which also imagines the user", name, DEFAULTS.model)
    .option("--user-model <NAME>", 'plays the real user, or "scripted" (default: --model)', name)
    .option("--max-tokens <N>", "for each reply", positive, DEFAULTS.maxTokens);
  withSpending(command).action(async (options: PlanOptions) => (await import("./plan.ts")).planCommand(options));
}
