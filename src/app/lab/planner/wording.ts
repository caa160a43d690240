import type { Estimate } from "../../../stats/intervals.ts";
import type { PlanFigures } from "../../../stats/planning/figures.ts";
import { PLAN_CONDITION_LABELS, type PlanCondition, type PlanTask } from "../../../stats/planning/names.ts";
import { listed, percent, points, signed } from "../../../stats/wording.ts";

interface Measure {
  name: "success" | "turns" | "score";
  title: string;
  better: "Higher" | "Lower";
  /** What its axis always holds. */
  spans: number[];
  format(value: number): string;
  formatGap(value: number): string;
}

const SUCCESS: Measure = {
  name: "success",
  title: "Success rate",
  better: "Higher",
  spans: [0, 1],
  format: percent,
  formatGap: points,
};

const TURNS: Measure = {
  name: "turns",
  title: "Average turns",
  better: "Lower",
  spans: [0, 10],
  format: (value) => value.toFixed(1),
  formatGap: (value) => signed(value, (size) => size.toFixed(1)),
};

const SALE_TO_LIST: Measure = {
  name: "score",
  title: "Sale-to-list",
  better: "Higher",
  spans: [0, 1],
  format: (value) => value.toFixed(2),
  formatGap: (value) => signed(value, (size) => size.toFixed(2)),
};

export function measuresOf(task: PlanTask): Measure[] {
  return task === "bargaining" ? [SUCCESS, TURNS, SALE_TO_LIST] : [SUCCESS, TURNS];
}

/** The one that a task is judged by. */
export function mainMeasureOf(task: PlanTask): Measure {
  return task === "bargaining" ? SALE_TO_LIST : SUCCESS;
}

export function labelOf(condition: PlanCondition): string {
  return PLAN_CONDITION_LABELS[condition].label;
}

const IN_A_SENTENCE: Record<PlanCondition, string> = {
  nrpa: "the planner",
  "nrpa-no-portrait": "planning without a portrait",
  "best-of-n": "best of N",
  none: "no planning",
};

/** A lead is claimed only where its whole paired interval is on one side of 0. */
const STANDINGS: [words: string, holds: (gap: Estimate) => boolean][] = [
  ["is ahead of", ({ low }) => low !== null && low > 0],
  ["is behind", ({ high }) => high !== null && high < 0],
  ["cannot be told apart from", ({ low, high }) => low !== null && high !== null && low <= 0 && high >= 0],
  ["has met too few users to be compared with", ({ low, high }) => low === null || high === null],
];

/** How the planner stands against its baselines, as in "the planner is ahead of no planning". */
export function standingOf({ task, leads }: PlanFigures): string {
  const { name } = mainMeasureOf(task);
  const clauses = STANDINGS.flatMap(([words, holds]) => {
    const baselines = leads.filter((lead) => holds(lead[name])).map(({ baseline }) => IN_A_SENTENCE[baseline]);
    if (baselines.length === 0) return [];
    return `${words} ${baselines.length === 3 ? "all three baselines" : listed(baselines)}`;
  });
  return clauses.length > 0
    ? `the planner ${clauses.join(", and ")}`
    : "the planner and a baseline have not both played";
}

export function levelsOf({ task, arms }: PlanFigures): string {
  const { name, title, format } = mainMeasureOf(task);
  return `${title} is ${listed(arms.map((arm) => `${format(arm[name].value)} for ${IN_A_SENTENCE[arm.condition]}`))}.`;
}
