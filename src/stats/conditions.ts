import { ascending } from "d3-array";
import { byName, MISSING } from "../query/fields.ts";
import { SCORED } from "../query/filter.ts";
import { groupBy } from "../query/grouping.ts";
import { isScored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { FAMILIES, type Family, isSingleTurn } from "../transcript/family.ts";
import { type Mark, type Plot, performanceBy, seriesOf, seriesOrder, xsOf } from "./plot.ts";
import { type Retention, retentions } from "./retained.ts";

export interface Conditions {
  /** For each model: performance by task, a series for each condition, single-turn ones first. */
  models: { model: string; plot: Plot }[];
  retentions: Retention[];
  /** The conditions that can serve as a baseline. */
  baselines: string[];
  /** Scored models that have nothing to be set against. */
  unpaired: string[];
}

export function conditions(rows: TableRow[], baseline?: string): Conditions {
  const families = new Map<string, Family>();
  for (const { cohort, family } of rows) families.set(cohort, family);
  const familyOrder = (name: string): number | undefined => {
    const family = families.get(name);
    return family && FAMILIES.indexOf(family);
  };
  const paired = retentions(rows, baseline);
  const byModel = groupBy(rows.filter(isScored), (row) => row.model ?? MISSING);
  const models = [...byModel.keys()].sort(byName);
  const ranked = seriesOrder(rows, "condition");
  const plotOf = (model: string): Plot => {
    const marksOf = (own: TableRow[]): Mark[] => performanceBy(own, "task", { ...SCORED, model: [model] });
    const series = seriesOf(byModel.get(model) ?? [], "condition", marksOf, ranked);
    series.sort((a, b) => ascending(familyOrder(a.name), familyOrder(b.name)) || byName(a.name, b.name));
    return { xs: [...xsOf(series)].sort(byName), series };
  };
  return {
    models: models.map((model) => ({ model, plot: plotOf(model) })),
    retentions: paired,
    baselines: [...new Set(rows.filter((row) => isSingleTurn(row.family)).map((row) => row.cohort))].sort(byName),
    unpaired: models.filter((model) => !paired.some((one) => (one.model ?? MISSING) === model)),
  };
}
