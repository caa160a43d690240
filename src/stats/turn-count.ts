import { max, range, sum } from "d3-array";
import { binsInUse, COUNT_BINS } from "../query/bins.ts";
import { solvedAt } from "../query/clauses.ts";
import { MISSING } from "../query/fields.ts";
import { SCORED } from "../query/filter.ts";
import { countOf } from "../query/grouping.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Mark, type Plot, performanceBy, seriesOf, seriesOrder, xsOf } from "./plot.ts";
import { estimate, passOrFailOnly, runsOf } from "./reliability.ts";

export function byTurnCount(rows: TableRow[], by: string): Plot {
  const series = seriesOf(rows, by, (own) =>
    performanceBy(
      own.filter(({ turnCount }) => turnCount > 0),
      "turns",
      SCORED,
    ),
  );
  return { xs: binsInUse(COUNT_BINS, xsOf(series)), series };
}

export function byShardCount(rows: TableRow[], by: string): Plot {
  const series = seriesOf(rows, by, (own) =>
    performanceBy(
      own.filter(({ shardCount }) => shardCount),
      "shards",
      SCORED,
    ),
  );
  const used = xsOf(series);
  return { xs: COUNT_BINS.filter((bin) => used.has(bin)), series };
}

const MAX_SOLVED_TURN = 20;

/** The share of runs solved by each turn. Unlike accuracy by turn count, every run counts at every point. */
export function solvedByTurn(rows: TableRow[], by: string): Plot {
  const judged = passOrFailOnly(rows);
  const tasks = [...new Set(judged.map(({ task }) => task ?? MISSING))];
  const turns = range(1, Math.min(MAX_SOLVED_TURN, max(judged, ({ turnCount }) => turnCount) ?? 0) + 1);
  const marksOf = (own: TableRow[]): Mark[] => {
    const solvingTurns = runsOf(own, (row) => solvedAt(row) ?? Infinity);
    return turns.flatMap((turn): Mark | [] => {
      const solved = (values: number[]): number => countOf(values, (at) => at <= turn);
      const figure = estimate(solvingTurns, (values) => solved(values) / values.length);
      const pick = { ...SCORED, task: tasks, solvedBy: [String(turn)] };
      return figure
        ? { ...figure, x: String(turn), n: sum(solvingTurns, ({ values }) => solved(values)), of: own.length, pick }
        : [];
    });
  };
  return { xs: turns.map(String), series: seriesOf(judged, by, marksOf, seriesOrder(rows, by)) };
}
