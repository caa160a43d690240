import { ascending, descending, group, mean, rollup } from "d3-array";
import { byName, MISSING } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { groupBy, type Some } from "../query/grouping.ts";
import { isScored, type Scored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Family, isSingleTurn } from "../transcript/family.ts";
import { bootstrap, type Estimate } from "./intervals.ts";

/** One instruction's mean score on both sides. */
export interface Pair {
  instruction: string;
  task: string | null;
  taskId: string | null;
  baseline: number;
  variant: number;
}

/** One model under one condition, against its single-turn baseline, on the instructions that both ran. */
export interface Retention {
  model: string | null;
  condition: string;
  family: Family;
  baseline: string;
  /** Null where the baseline scores 0 on every task. */
  retained: Estimate | null;
  tasks: { task: string | null; instructions: number; baseline: number; variant: number; ratio: number | null }[];
  pairs: Pair[];
  conversations: number;
  pick: Filter;
}

/** `preferred` names the baseline for the models that ran it. The others use full, else concat. */
export function retentions(all: TableRow[], preferred?: string): Retention[] {
  const rows = all.filter((row): row is Scored<TableRow> => isScored(row) && row.taskId !== null);
  return [...groupBy(rows, (row) => row.model)]
    .sort(([a], [b]) => byName(a, b))
    .flatMap(([model, own]) => {
      const cohorts = groupBy(own, (row) => row.cohort);
      const baseline = chooseBaseline(cohorts, preferred);
      if (baseline === undefined) return [];
      return [...cohorts]
        .filter(([condition]) => condition !== baseline)
        .sort(([a], [b]) => byName(a, b))
        .flatMap(([condition, runs]) => retention(model, condition, runs, baseline, cohorts.get(baseline) ?? []) ?? []);
    });
}

/** Conditions are never pooled, so of several in one family it takes the one named for the family, else the largest. */
function chooseBaseline(cohorts: Map<string, Some<TableRow>>, preferred?: string): string | undefined {
  if (preferred !== undefined && cohorts.has(preferred)) return preferred;
  return [...cohorts]
    .flatMap(([name, runs]) =>
      isSingleTurn(runs[0].family) ? { name, family: runs[0].family, size: runs.length } : [],
    )
    .sort(
      (a, b) =>
        descending(a.family === "full", b.family === "full") ||
        descending(a.name === a.family, b.name === b.family) ||
        descending(a.size, b.size) ||
        byName(a.name, b.name),
    )[0]?.name;
}

function retention(
  model: string | null,
  condition: string,
  runs: Scored<TableRow>[],
  baseline: string,
  baselineRuns: Scored<TableRow>[],
): Retention | null {
  const meanScore = (own: Scored<TableRow>[]): number => mean(own, (row) => row.score) ?? 0;
  const before = rollup(baselineRuns, meanScore, (row) => row.instruction);
  const shared = runs.filter((row) => before.has(row.instruction));
  const [first] = shared;
  if (!first) return null;
  const pairs = [...groupBy(shared, (row) => row.instruction)]
    .sort(([a], [b]) => ascending(a, b))
    .map(([instruction, own]) => ({
      instruction,
      task: own[0]?.task ?? null,
      taskId: own[0]?.taskId ?? null,
      baseline: before.get(instruction) ?? 0,
      variant: meanScore(own),
    }));
  const byTask = [...group(pairs, ({ task }) => task)];
  return {
    model,
    condition,
    family: first.family,
    baseline,
    retained: bootstrap(
      byTask.map(([, own]) => own),
      (tasks) => mean(tasks, (own) => taskFigures(own).ratio) ?? null,
    ),
    tasks: byTask.map(([task, own]) => ({ task, instructions: own.length, ...taskFigures(own) })),
    pairs,
    conversations: shared.length,
    pick: { model: [model ?? MISSING], condition: [condition], pairedWith: [baseline] },
  };
}

function taskFigures(pairs: Pair[]): { baseline: number; variant: number; ratio: number | null } {
  let baseline = 0;
  let variant = 0;
  for (const pair of pairs) {
    baseline += pair.baseline;
    variant += pair.variant;
  }
  baseline /= pairs.length;
  variant /= pairs.length;
  return { baseline, variant, ratio: baseline > 0 ? variant / baseline : null };
}
