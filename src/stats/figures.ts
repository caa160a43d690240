import type { TableRow } from "../query/table/table-row.ts";
import { reviewFigures } from "./agreement.ts";

import { causes } from "./causes/causes.ts";

import { chatFigures, isDated } from "./chats/figures.ts";

import { conditions } from "./conditions.ts";
import { passCurves, spreads } from "./consistency.ts";
import { experimentsIn } from "./experiments.ts";
import { groupsOf } from "./groups.ts";
import { overview } from "./headlines/overview.ts";
import { heatmap } from "./heatmap.ts";
import { describeMishaps } from "./mishaps.ts";
import { answerBloat, firstAttempt, middleTurns, verbosity } from "./paper-analyses.ts";
import { planningFigures } from "./planning/figures.ts";
import { forksOf } from "./remedies/forks.ts";
import { remedies } from "./remedies/remedies.ts";
import { shardedResults } from "./remedies/result.ts";
import { retestOf } from "./retest/retest.ts";
import { byShardCount, byTurnCount, solvedByTurn } from "./turn-count.ts";

/** Every figure that a screen can ask for. Each takes the filtered rows, then its own options. */
export const FIGURES = {
  overview,
  heatmap,
  causes,
  chats: chatFigures,
  groups: groupsOf,
  review: reviewFigures,
  byTurnCount,
  solvedByTurn,
  byShardCount,
  spreads,
  passCurves,
  conditions,
  firstAttempt,
  answerBloat,
  middleTurns,
  verbosity,
  remedies,
  forks: forksOf,
  experiments: experimentsIn,
  // It brings all of the comparison's statistics, which the first screen does not need.
  faults: async (rows: TableRow[]) => (await import("./faults/matrix.ts")).faultMatrices(rows),
  // So does this one, and only dated data needs it.
  week: async (rows: TableRow[]) =>
    rows.some(isDated) ? (await import("./weeks/figures.ts")).weekFigures(rows) : null,
  planning: planningFigures,
  mishaps: describeMishaps,
  shardedResult: shardedResults,
  retest: (rows: TableRow[]) => retestOf(rows),
};

export type FigureName = keyof typeof FIGURES;
export type FigureOptions<Name extends FigureName> =
  Parameters<(typeof FIGURES)[Name]> extends [TableRow[], ...infer Rest] ? Rest : never;
export type Figure<Name extends FigureName> = Awaited<ReturnType<(typeof FIGURES)[Name]>>;

export function computeFigure<Name extends FigureName>(
  name: Name,
  rows: TableRow[],
  options: FigureOptions<Name>,
): Figure<Name> | Promise<Figure<Name>> {
  const compute = FIGURES[name] as (rows: TableRow[], ...options: unknown[]) => Figure<Name>;
  return compute(rows, ...options);
}
