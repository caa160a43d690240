import { ascending } from "d3-array";
import { failureModes } from "../analysis/kinds/registry.ts";
import { byName, MISSING } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { countOf, groupBy } from "../query/grouping.ts";
import { isScored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import type { Family } from "../transcript/family.ts";
import { kindShare } from "./costs.ts";
import { estimate, passHatK, performance, scoresOf, spread } from "./reliability.ts";

/** The figures of one model, task and condition. Scores and rates are fractions; what is unknown is null. */
export interface Group {
  model: string | null;
  task: string | null;
  condition: string | null;
  /** Where there is no condition: the file that keeps these runs apart. */
  file: string | null;
  family: Family;
  synthetic: boolean;
  conversations: number;
  scored: number;
  /** Of those, the ones scored by a model judge. */
  judgeScored: number;
  /** Instructions with a scored run. */
  instructions: number;
  performance: number | null;
  performanceInterval: [number, number] | null;
  aptitude: number | null;
  unreliability: number | null;
  passHatK: number[];
  /** The share of conversations with each mode, of those where it applies. */
  modes: Record<string, number | null>;
  byTurnCount: { turns: number; conversations: number; performance: number | null }[];
}

export function groupsOf(rows: TableRow[]): Group[] {
  return [...groupBy(rows, (row) => row.group).values()]
    .flatMap((own) => (own[0] ? figuresOf(own[0], own) : []))
    .sort(
      (a, b) =>
        byName(a.model, b.model) || byName(a.task, b.task) || byName(a.condition ?? a.file, b.condition ?? b.file),
    );
}

function figuresOf({ model, task, condition, file, family }: TableRow, rows: TableRow[]): Group {
  const scores = scoresOf(rows);
  const { low = null, high = null } = estimate(scores) ?? {};
  const range = spread(scores);
  return {
    model,
    task,
    condition,
    file: condition === null ? file : null,
    family,
    synthetic: rows.some((row) => row.synthetic),
    conversations: rows.length,
    scored: countOf(rows, isScored),
    judgeScored: countOf(rows, (row) => row.scoreJudged),
    instructions: scores.length,
    performance: performance(scores),
    performanceInterval: low === null || high === null ? null : [low, high],
    aptitude: range?.aptitude ?? null,
    unreliability: range?.unreliability ?? null,
    passHatK: passHatK(scores),
    modes: Object.fromEntries(failureModes().map(({ id }) => [id, kindShare(rows, id).rate?.value ?? null])),
    byTurnCount: [...groupBy(rows, (row) => row.turnCount)]
      .sort(([a], [b]) => ascending(a, b))
      .map(([turns, own]) => ({ turns, conversations: own.length, performance: performance(scoresOf(own)) })),
  };
}

export function groupPick({ model, task, condition, file }: Group): Filter {
  return { model: [model ?? MISSING], task: [task ?? MISSING], condition: [condition ?? file ?? MISSING] };
}
