/**
 * Prints the planner's table, with the ceiling that `turnscope plan` cannot run, since its planner is never told a
 * user's secrets. Usage: tsx scripts/planner/measure.ts FILE LISTINGS SEED,SEED...
 */

import { mean, transpose } from "d3-array";
import { chanceFor } from "../../src/lab/chance.ts";
import { assistantFor } from "../../src/lab/planner/assistant/assistant.ts";
import { scriptedMind } from "../../src/lab/planner/assistant/mind.ts";
import { THEORY } from "../../src/lab/planner/assistant/seller-belief.ts";
import { typicalSeller } from "../../src/lab/planner/assistant/seller-theory.ts";
import { playDialogue } from "../../src/lab/planner/dialogue.ts";
import { type PlanExperiment, searchSize } from "../../src/lab/planner/experiment.ts";
import { playRun } from "../../src/lab/planner/run.ts";
import type { PlanRun } from "../../src/lab/planner/runs.ts";
import { shareOf } from "../../src/lab/planner/tasks/prices.ts";
import { rulesOf } from "../../src/lab/planner/tasks/tasks.ts";
import { scriptedUser } from "../../src/lab/planner/users/scripted.ts";
import { floorOf } from "../../src/lab/planner/users/seller.ts";
import { Temper } from "../../src/lab/planner/users/temper.ts";
import { PLAN_CONDITIONS } from "../../src/stats/planning/names.ts";
import { meanDifference } from "../../src/stats/remedies/differences.ts";
import { saleToList } from "../../src/transcript/sale-to-list.ts";
import { type Listing, listingsIn, runsOf } from "./listings.ts";

const [file = "", limit, seeds = "1"] = process.argv.slice(2);
const listings = (await listingsIn(file)).slice(0, Number(limit));

/** The planner, told the seller's type, limit and patience. Only the luck of each turn is still hidden. */
async function told(experiment: PlanExperiment, run: PlanRun, listing: Listing): Promise<number> {
  const { seed, maxTurns } = experiment;
  const person = { ...run.userType, seed, name: `${listing.id}/${run.run}` };
  const temper = new Temper(person, {} as never);
  let patience = 0;
  for (; !temper.isWeary; patience += 0.01) temper.tire(0.01);
  const seller = {
    ...typicalSeller(THEORY, run.userType),
    limit: shareOf(floorOf(listing, person), listing),
    patience,
  };
  const rules = rulesOf(listing);
  const search = { ...searchSize(experiment), chance: chanceFor(seed, `assistant/${person.name}`) };
  const assistant = assistantFor({ rules, mind: scriptedMind(rules, [seller]), condition: "nrpa", maxTurns, search });
  const { price } = (await playDialogue(assistant, scriptedUser(listing, person), maxTurns)).ending;
  return price === undefined ? 0 : saleToList(price, listing);
}

/** By method, then by seed, then by listing. */
const scores = new Map<string, number[][]>();
for (const method of [...PLAN_CONDITIONS, "ceiling"] as const) {
  const bySeed: number[][] = [];
  for (const seed of seeds.split(",").map(Number)) {
    const own: number[] = [];
    for (const run of runsOf(listings, { seed, conditions: [method === "ceiling" ? "nrpa" : method] }))
      own.push(method === "ceiling" ? await told(...run) : ((await playRun(...run, new Map())).score ?? 0));
    bySeed.push(own);
  }
  scores.set(method, bySeed);
}

const shown = (values: number[]): string => {
  const { value, low, high } = meanDifference(values);
  return `${value.toFixed(3)} (${low?.toFixed(3)} to ${high?.toFixed(3)})`;
};
// A listing meets the same type of seller under each seed, so its seeds are averaged before resampling.
const byListing = (bySeed: number[][]): number[] => transpose<number>(bySeed).map((own) => mean(own) ?? 0);
const planner = scores.get("nrpa") ?? [];
for (const [method, bySeed] of scores) {
  const leads = bySeed.map((own, seed) => own.map((score, at) => (planner[seed]?.[at] ?? 0) - score));
  console.log(
    `${method}: ${shown(byListing(bySeed))}, lead ${shown(byListing(leads))}; by seed ${leads.map(shown).join(", ")}`,
  );
}
const [own = 0, none = 0, ceiling = 0] = ["nrpa", "none", "ceiling"].map((method) =>
  mean(scores.get(method)?.flat() ?? []),
);
console.log(
  `gain ${(own / none - 1).toFixed(3)}, share of the gap closed ${((own - none) / (ceiling - none)).toFixed(3)}`,
);
