import { createReadStream } from "node:fs";
import { type PlanExperiment, planExperimentSchema } from "../../src/lab/planner/experiment.ts";
import { type PlanRun, plannerRuns } from "../../src/lab/planner/runs.ts";
import { readScenarios } from "../../src/lab/planner/scenarios/read.ts";
import type { ScenarioOf } from "../../src/lab/planner/scenarios/scenario.ts";

export type Listing = ScenarioOf<"bargaining">;

export async function listingsIn(file: string): Promise<Listing[]> {
  const { scenarios } = await readScenarios(file, createReadStream(file));
  return scenarios.filter((scenario) => scenario.task === "bargaining");
}

/** The runs that `turnscope plan` would make of these listings. */
export function runsOf(listings: Listing[], settings: Partial<PlanExperiment>): [PlanExperiment, PlanRun, Listing][] {
  const byId = new Map(listings.map((listing) => [listing.id, listing]));
  const experiment = planExperimentSchema.parse({ scenarios: [...byId.keys()], ...settings });
  return plannerRuns(experiment).map((run) => [experiment, run, byId.get(run.scenario) as Listing]);
}
