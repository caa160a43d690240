import type { TableRow } from "../../query/table/table-row.ts";
import type { Closure } from "./gap.ts";
import type { Loss, LossPlot } from "./loss.ts";
import { remedies } from "./remedies.ts";
import type { Route } from "./routing.ts";

type LossRow = Omit<Loss, "pick"> & { series: string };

/** The remedies view's figures, without the filters that only the page can use. */
export interface RemedySummary {
  closures: Omit<Closure, "pick">[];
  byShards: LossRow[];
  byTemperature: LossRow[];
  routes: Omit<Route, "pick">[];
}

export function remedySummary(rows: TableRow[]): RemedySummary {
  const { closures, byShards, byTemperature, routes } = remedies(rows);
  return {
    closures: closures.map(({ pick: _, ...closure }) => closure),
    byShards: lossRows(byShards),
    byTemperature: lossRows(byTemperature),
    routes: routes.map(({ pick: _, ...route }) => route),
  };
}

function lossRows({ series }: LossPlot): LossRow[] {
  return series.flatMap(({ name, marks }) => marks.map(({ pick: _, ...loss }) => ({ series: name, ...loss })));
}
