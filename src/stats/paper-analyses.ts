import { descending, greatest, max, range, rollup, sum } from "d3-array";
import { FIFTHS, QUINTILES } from "../query/bins.ts";
import { byName, MISSING, reader } from "../query/fields.ts";
import { type Filter, SCORED } from "../query/filter.ts";
import { MAX_ANSWER_TURN } from "../query/measures.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Mark, type Plot, performanceBy, seriesOf } from "./plot.ts";
import { estimate, runsOf } from "./reliability.ts";

/** Published by Laban, Hayashi, Zhou and Neville (arXiv:2505.06120). Drawn beside the user's figures, never mixed in. */
export const PUBLISHED = {
  firstAttempt: [0.309, 0.405, 0.517, 0.604, 0.644],
  verbosity: [0.407, 0.408, 0.401, 0.386, 0.356],
  middleTurns: { answerTurn: 8, shares: [0.13, 0.08, 0.08, 0.1, 0.11, 0.12, 0.13, 0.2] },
  fullCodeLength: 706,
  shardedRetained: 0.61,
};

export function firstAttempt(rows: TableRow[], by: string): Plot {
  const fifth = reader("firstAttempt");
  const series = seriesOf(rows, by, (own) => performanceBy(own.filter(fifth), "firstAttempt", SCORED));
  return { xs: FIFTHS, series };
}

/** Only runs that take several turns count, as in the paper. */
export function verbosity(rows: TableRow[], by: string): Plot {
  const ranked = (row: TableRow): boolean => row.lengthQuintile !== null && row.turnCount > 1;
  const series = seriesOf(rows, by, (own) => performanceBy(own.filter(ranked), "replies", { multiTurn: ["yes"] }));
  return { xs: QUINTILES, series };
}

function meanMark(rows: TableRow[], x: number, measure: (row: TableRow) => number, pick: Filter): Mark | [] {
  const figure = estimate(runsOf(rows, measure));
  return figure ? { ...figure, x: String(x), n: rows.length, pick } : [];
}

interface Bloat extends Plot {
  task: string;
  tasks: string[];
}

const MAX_ATTEMPTS = 10;

/** Lengths differ too much between tasks to be averaged, so this takes one: code, else the one with most attempts. */
export function answerBloat(rows: TableRow[], by: string, wanted?: string): Bloat {
  const taskOf = reader("task");
  const answered = rows.filter((row) => row.answerLengths.some(Boolean));
  const tasks = [...rollup(answered, (own) => sum(own, (row) => row.answerLengths.length), taskOf)]
    .sort(([a, m], [b, n]) => descending(m, n) || byName(a, b))
    .map(([task]) => task);
  const task = [wanted, "code"].find((name) => name !== undefined && tasks.includes(name)) ?? tasks[0] ?? MISSING;
  const ofTask = (own: TableRow[]): TableRow[] => own.filter((row) => taskOf(row) === task);
  const attempts = range(1, Math.min(MAX_ATTEMPTS, max(ofTask(rows), (row) => row.answerLengths.length) ?? 0) + 1);
  const series = seriesOf(rows, by, (all) => {
    const own = ofTask(all);
    return attempts.flatMap((attempt) =>
      meanMark(
        own.filter((row) => (row.answerLengths[attempt - 1] ?? null) !== null),
        attempt,
        (row) => row.answerLengths[attempt - 1] ?? 0,
        { task: [task], attempt: [String(attempt)] },
      ),
    );
  });
  return { xs: attempts.map(String), series, task, tasks: tasks.sort(byName) };
}

interface MiddleTurns extends Plot {
  answerTurn: number | null;
  answerTurns: number[];
}

const ENOUGH_ANSWERS = 10;

/** For the answers at one turn: the share of the user's facts in them that came from each turn. */
export function middleTurns(rows: TableRow[], by: string, wanted?: number): MiddleTurns {
  const answering = (own: TableRow[], turn: number): TableRow[] =>
    own.filter((row) => row.factSources[turn - 1]?.length);
  const sizes = range(3, MAX_ANSWER_TURN + 1)
    .map((turn) => ({ turn, size: answering(rows, turn).length }))
    .filter(({ size }) => size > 0);
  const chosen =
    sizes.find(({ turn }) => turn === wanted) ??
    sizes.findLast(({ turn, size }) => turn <= PUBLISHED.middleTurns.answerTurn && size >= ENOUGH_ANSWERS) ??
    greatest(sizes, ({ size }) => size);
  if (!chosen) return { xs: [], series: [], answerTurn: null, answerTurns: [] };
  const turns = range(1, chosen.turn + 1);
  const share = (row: TableRow, turn: number): number => {
    const counts = row.factSources[chosen.turn - 1] ?? [];
    return (counts[turn - 1] ?? 0) / sum(counts);
  };
  const pick = { answerAt: [String(chosen.turn)] };
  const series = seriesOf(rows, by, (all) => {
    const own = answering(all, chosen.turn);
    return turns.flatMap((turn) => meanMark(own, turn, (row) => share(row, turn), pick));
  });
  return { xs: turns.map(String), series, answerTurn: chosen.turn, answerTurns: sizes.map(({ turn }) => turn) };
}
