import { mergeScenarios } from "../lab/merge.ts";
import { estimatePlanner } from "../lab/planner/estimate.ts";
import {
  checkPlanner,
  type PlanExperiment,
  planExperimentSchema,
  SCRIPTED,
  searchSize,
  userModelOf,
} from "../lab/planner/experiment.ts";
import { runPlanner } from "../lab/planner/run.ts";
import { plannerRuns } from "../lab/planner/runs.ts";
import type { Scenario } from "../lab/planner/scenarios/scenario.ts";
import { STARTER_SCENARIOS } from "../lab/planner/scenarios/starter.ts";
import { ACTS } from "../lab/planner/tasks/acts.ts";
import { planningFigures } from "../stats/planning/figures.ts";
import type { PlanTask } from "../stats/planning/names.ts";
import { UsageError } from "./errors.ts";
import { chosen, conduct, printFigures, rowsOfSaved, serverOf, setupHasher } from "./experiment.ts";
import type { ExperimentOptions } from "./experiment-options.ts";
import type { Setups } from "./experiment-output.ts";
import { findInputs } from "./inputs.ts";
import { benchmarkText } from "./plan-text.ts";
import { reportProblem } from "./reading.ts";

export interface PlanOptions
  extends ExperimentOptions,
    Pick<PlanExperiment, "model" | "conditions" | "runs" | "maxTurns" | "maxTokens">,
    Partial<Pick<PlanExperiment, "userModel" | "level" | "iterations" | "calls">> {
  scenarios?: string[];
  task?: PlanTask[];
  limit?: number;
}

export async function planCommand(options: PlanOptions): Promise<void> {
  const scenarios = chosen(
    options.scenarios ? await scenariosAt(options.scenarios) : STARTER_SCENARIOS,
    "scenario",
    options,
  );
  const ids = scenarios.map(({ id }) => id);
  const experiment = planExperimentSchema.parse({ ...options, ...serverOf(options), scenarios: ids });
  const [objection] = checkPlanner(experiment);
  if (objection) throw new UsageError(objection);
  const scriptedSides = [
    ...(experiment.model === SCRIPTED ? ["the scripted assistant"] : []),
    ...(userModelOf(experiment) === SCRIPTED ? ["the scripted users"] : []),
  ];
  const saved = await conduct(options, {
    setups: await setupsOf(experiment, scenarios),
    scripted: scriptedSides.length > 0 ? [scriptedSides.join(" and ")] : [],
    cautions: [],
    estimate: (finished) => estimatePlanner(experiment, finished),
    run: (host) => runPlanner(experiment, scenarios, host),
  });
  const figures = saved ? planningFigures(rowsOfSaved(saved)) : [];
  if (figures.length > 0) await printFigures(benchmarkText(figures), options);
}

/** A malformed scenario is named and left out. */
async function scenariosAt(paths: string[]): Promise<Scenario[]> {
  const { scenarios, problems } = await mergeScenarios(await findInputs(paths, reportProblem));
  problems.forEach(reportProblem);
  return scenarios;
}

/** More runs, conditions or scenarios change no hash, so an experiment can be extended. */
async function setupsOf(experiment: PlanExperiment, scenarios: Scenario[]): Promise<Setups> {
  const hash = await setupHasher();
  const { seed, calls, maxTurns, maxTokens } = experiment;
  const shared = [seed, userModelOf(experiment), searchSize(experiment), calls, maxTurns, maxTokens, ACTS];
  const own = new Map(scenarios.map((scenario) => [scenario.id, hash([shared, scenario])]));
  const hashes = new Map(
    plannerRuns(experiment).map(({ id, scenario, userType }) => [id, hash([own.get(scenario), userType])]),
  );
  return { command: "plan", hashes, covers: "seed, user, search, limit, scenario or version of the planner" };
}
