import { descending, extent, range, sum } from "d3-array";
import { byName, MISSING } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { groupBy } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { familyOf, type Mark, type Plot } from "./plot.ts";
import {
  allPass,
  estimate,
  fewestRuns,
  passOrFailOnly,
  performance,
  repeated,
  type Spread,
  scoresOf,
  spread,
} from "./reliability.ts";

interface Cohort {
  name: string;
  rows: TableRow[];
  pick: Filter;
}

/** Each model under each condition, and on each task if asked. */
function cohortsOf(rows: TableRow[], byTask: boolean): Cohort[] {
  return [...groupBy(rows, (row) => (byTask ? row.group : row.setup.modelCohort)).values()]
    .map((own) => {
      const { model = null, task = null, cohort = "" } = own[0] ?? {};
      const name = [model, byTask ? task : null, cohort].filter((part) => part !== null).join(" · ");
      return {
        name,
        rows: own,
        pick: { model: [model ?? MISSING], condition: [cohort], ...(byTask && { task: [task ?? MISSING] }) },
      };
    })
    .sort((a, b) => byName(a.name, b.name));
}

/** The spread of one cohort, over its instructions with at least two scored runs. */
export interface SpreadBar extends Spread {
  name: string;
  performance: number;
  instructions: number;
  conversations: number;
  /** The fewest and the most runs of one instruction. */
  runs: [number, number];
  pick: Filter;
}

interface Spreads {
  bars: SpreadBar[];
  /** Scored cohorts that ran nothing twice. */
  unrepeated: number;
  /** The spread grows with the number of runs, so bars that differ in it cannot be compared closely. */
  unevenRuns: boolean;
}

export function spreads(rows: TableRow[], byTask: boolean): Spreads {
  const cohorts = cohortsOf(rows, byTask)
    .map((cohort) => ({ ...cohort, scores: scoresOf(cohort.rows) }))
    .filter(({ scores }) => scores.length > 0);
  const bars = cohorts.flatMap(({ name, pick, scores }): SpreadBar | [] => {
    const runs = repeated(scores);
    const figures = spread(runs);
    const [fewest = 0, most = 0] = extent(runs, ({ values }) => values.length);
    if (!figures) return [];
    return {
      ...figures,
      name,
      performance: performance(runs) ?? 0,
      instructions: runs.length,
      conversations: sum(runs, ({ values }) => values.length),
      runs: [fewest, most],
      pick: { ...pick, repeated: ["yes"] },
    };
  });
  const unevenRuns = bars.length > 1 && new Set(bars.flatMap(({ runs }) => runs)).size > 1;
  return { bars, unrepeated: cohorts.length - bars.length, unevenRuns };
}

const MAX_K = 20;

/** pass^k for each model and condition, over its instructions with at least two scored runs. */
export function passCurves(rows: TableRow[], byTask: boolean): Plot {
  const series = cohortsOf(passOrFailOnly(rows), byTask)
    .map(({ name, rows: own, pick }) => {
      const scores = repeated(scoresOf(own));
      const n = sum(scores, ({ values }) => values.length);
      const task = [...new Set(own.map((row) => row.task ?? MISSING))];
      const marks = range(1, Math.min(MAX_K, fewestRuns(scores)) + 1).flatMap((k): Mark | [] => {
        const figure = estimate(scores, (values) => allPass(values, k).at(-1));
        return figure ? { ...figure, x: String(k), n, pick: { ...pick, task, repeated: ["yes"] } } : [];
      });
      return { name, marks, family: familyOf(own) };
    })
    .filter(({ marks }) => marks.length > 1)
    .sort((a, b) => descending(a.marks.length, b.marks.length))
    .map((one, rank) => ({ ...one, rank }));
  return { xs: series[0]?.marks.map(({ x }) => x) ?? [], series };
}
