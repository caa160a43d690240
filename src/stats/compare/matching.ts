import { intersection, rollup } from "d3-array";
import type { Row } from "../../query/rows.ts";
import type { Sides } from "./result.ts";

/** Says which runs of one cohort stand against which of the other. */
export interface Matching {
  /** Equal for the runs of one instruction, though the sides name its task differently. */
  instruction(row: Row): string;
  /** Equal for conditions that stand against each other. Null where the sides have none in common. */
  condition: ((row: Row) => string | null) | null;
}

function idsByTask(rows: Row[]): Map<string | null, Set<string>> {
  return rollup(
    rows,
    (own) => new Set(own.flatMap(({ taskId }) => taskId ?? [])),
    ({ task }) => task,
  );
}

/**
 * The baseline's name for each task that the candidate names otherwise. Unrelated suites number their tasks alike, so
 * one name must hold the other, or else each side must have one task, with the same ids.
 */
function renamedTasks(rows: Sides<Row[]>): Map<string | null, string | null> {
  const [before, after] = [idsByTask(rows.baseline), idsByTask(rows.candidate)];
  const gone = [...before].filter(([task]) => !after.has(task));
  const renamed = new Map<string | null, string | null>();
  for (const [task, ids] of after) {
    if (before.has(task)) continue;
    const [match, rival] = gone.filter(([old, own]) => {
      const shared = intersection(own, ids).size;
      const isSame = before.size + after.size === 2 && shared === Math.max(own.size, ids.size);
      return shared > 0 && (isSame || old?.includes(task ?? "") || task?.includes(old ?? ""));
    });
    if (match && !rival && ![...renamed.values()].includes(match[0])) renamed.set(task, match[0]);
  }
  return renamed;
}

/** One side records no task, and each task id of the other names one instruction. */
function pairsByIdAlone({ baseline, candidate }: Sides<Row[]>): boolean {
  const [named, second] = [baseline, candidate].filter((side) => side.some(({ task }) => task !== null));
  if (!named || second) return false;
  const rows = named.filter(({ taskId }) => taskId !== null);
  return new Set(rows.map(({ taskId }) => taskId)).size === new Set(rows.map(({ instruction }) => instruction)).size;
}

function instructionMatcher(rows: Sides<Row[]>): Matching["instruction"] {
  if (pairsByIdAlone(rows)) return ({ taskId, instruction }) => taskId ?? instruction;
  const tasks = new Set(rows.baseline.map(({ task }) => task));
  if (rows.candidate.every(({ task }) => tasks.has(task))) return ({ instruction }) => instruction;
  const renamed = renamedTasks(rows);
  return ({ task, taskId, instruction }) =>
    taskId !== null && renamed.has(task) ? JSON.stringify([renamed.get(task), taskId]) : instruction;
}

/** A set-up's name ends in a hash of its details, which changes with the prompt that is being compared. */
function withoutHash(condition: string | null): string | null {
  return condition?.replace(/ #[0-9a-f]+$/, "") ?? null;
}

function conditionsOf(rows: Row[]): Set<string | null> {
  return new Set(rows.map(({ condition }) => condition));
}

function conditionMatcher({ baseline, candidate }: Sides<Row[]>): Matching["condition"] {
  const [before, after] = [conditionsOf(baseline), conditionsOf(candidate)];
  const shared = intersection(before, after);
  const names = new Map([...before, ...after].map((name) => [name, shared.has(name) ? name : withoutHash(name)]));
  const matched = (side: Set<string | null>): unknown[] => [...side].map((name) => names.get(name));
  return intersection(matched(before), matched(after)).size > 0 ? (row) => names.get(row.condition) ?? null : null;
}

export function matchingOf(rows: Sides<Row[]>): Matching {
  return { instruction: instructionMatcher(rows), condition: conditionMatcher(rows) };
}
