import { byName } from "../../query/fields.ts";
import { groupBy } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { type Arm, armsOf, isBaseline, isPlainSharded } from "./arms.ts";
import { type Closure, closures } from "./gap.ts";
import { type LossPlot, lossByShards, lossByTemperature } from "./loss.ts";
import { type Route, routable, routes } from "./routing.ts";

/** Conditions that the user named, in place of those that their families suggest. */
export interface Chosen {
  baseline?: string;
  sharded?: string;
  routed?: string;
}

export type Lack = "baseline" | "sharded" | "remedy" | "shared instructions";

export interface Remedies {
  closures: Closure[];
  /** The scored models that have no closure, and why. */
  lacking: { model: string | null; lacks: Lack[] }[];
  byShards: LossPlot;
  byTemperature: LossPlot;
  routes: Route[];
  /** The conditions on offer for each choice. */
  choices: Record<keyof Chosen, string[]>;
}

export function remedies(rows: TableRow[], chosen: Chosen = {}): Remedies {
  const arms = armsOf(rows);
  const closed = closures(arms, chosen);
  const withClosure = new Set(closed.map(({ model }) => model));
  const shared = routable(arms);
  const routed = shared.find((condition) => condition === chosen.routed) ?? shared[0];
  const names = (some: Arm[]): string[] => [...new Set(some.map(({ condition }) => condition))].sort(byName);
  return {
    closures: closed,
    lacking: [...groupBy(arms, (arm) => arm.model)]
      .filter(([model]) => !withClosure.has(model))
      .map(([model, own]) => ({ model, lacks: lacksOf(own, chosen) })),
    byShards: lossByShards(arms, chosen.baseline),
    byTemperature: lossByTemperature(arms, chosen.baseline),
    routes: routed === undefined ? [] : routes(arms, routed, chosen.baseline),
    choices: {
      baseline: names(arms.filter(isBaseline)),
      sharded: names(arms.filter((arm) => !isBaseline(arm))),
      routed: shared,
    },
  };
}

function lacksOf(arms: Arm[], { sharded }: Chosen): Lack[] {
  const isUntreated = (arm: Arm): boolean => isPlainSharded(arm) || arm.condition === sharded;
  const lacks: Lack[] = [];
  if (!arms.some(isBaseline)) lacks.push("baseline");
  if (!arms.some(isUntreated)) lacks.push("sharded");
  if (arms.every((arm) => isBaseline(arm) || isUntreated(arm) || arm.family === "sharded")) lacks.push("remedy");
  return lacks.length > 0 ? lacks : ["shared instructions"];
}
