import { descending, mean } from "d3-array";
import { byName, MISSING } from "../query/fields.ts";
import type { Filter } from "../query/filter.ts";
import { groupBy, type Some } from "../query/grouping.ts";
import { isScored, type Scored } from "../query/rows.ts";
import type { TableRow } from "../query/table/table-row.ts";
import { type Family, isSingleTurn } from "../transcript/family.ts";
import { ByInstruction } from "./by-instruction.ts";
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

/** The same without its pairs, which for every model at once would outweigh the rows. */
export type Retained = Omit<Retention, "pairs"> & { instructions: number };

/** `preferred` names the baseline for the models that ran it. The others use full, else concat. */
export function retentions(all: TableRow[], preferred?: string): Retention[] {
  return [...eachRetention(all, preferred)];
}

export function retainedIn(all: TableRow[]): Retained[] {
  return Array.from(eachRetention(all), ({ pairs, ...rest }) => ({ ...rest, instructions: pairs.length }));
}

function* eachRetention(all: TableRow[], preferred?: string): Generator<Retention> {
  const rows = all.filter((row): row is Scored<TableRow> => isScored(row) && row.taskId !== null);
  for (const [model, own] of [...groupBy(rows, (row) => row.model)].sort(([a], [b]) => byName(a, b))) {
    const cohorts = groupBy(own, (row) => row.cohort);
    const baseline = chooseBaseline(cohorts, preferred);
    if (baseline === undefined) continue;
    const before = new ByInstruction(cohorts.get(baseline) ?? []);
    for (const [condition, runs] of [...cohorts].sort(([a], [b]) => byName(a, b))) {
      const one = condition !== baseline && retention(model, condition, runs, baseline, before);
      if (one) yield one;
    }
  }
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
  before: ByInstruction,
): Retention | null {
  const shared = runs.filter((row) => before.has(row.instructionRank));
  const [first] = shared;
  if (!first) return null;
  const pairs = new ByInstruction(shared).paired(before, ({ score, runs: [run = first] }, atOnce) => ({
    instruction: run.instruction,
    task: run.task,
    taskId: run.taskId,
    baseline: atOnce.score,
    variant: score,
  }));
  const byTask = [...groupBy(pairs, ({ task }) => task)];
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
