import { mean, sum } from "d3-array";
import { byName, reader } from "../../query/fields.ts";
import { countBy, groupBy, type Some } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import { FAMILIES, type Family } from "../../transcript/family.ts";
import { type Estimate, wilson } from "../intervals.ts";
import { numberIn } from "./recorded.ts";

export const FORK_TASK = "fork";
/** Begins the condition of every fork. */
export const FORK_PREFIX = "fork-";
/** The metadata field that holds the original's key. */
export const FORK_OF = "fork_of";

/** One model's forks under one condition. */
export interface Branch {
  condition: string;
  family: Family;
  runs: { ref: string; score: number | null; stopped: boolean }[];
  scored: number;
  /** With Wilson's interval where every score is 0 or 1. It speaks of this conversation alone. */
  accuracy: Estimate | null;
  tokens: number | null;
  stops: { cause: string; forks: number }[];
}

/** One model's forks that were set the same problem. */
export interface ForkSet {
  taskId: string | null;
  model: string | null;
  synthetic: boolean;
  from: number;
  to: number;
  scorer: string;
  branches: Branch[];
  /** Concat less sharded. Null without exactly one scored branch of each. */
  gap: Estimate | null;
}

/** The latest set first. */
export function forksOf(rows: TableRow[], key: string): ForkSet[] {
  const forks = rows.filter((row) => row.task === FORK_TASK && !row.isCopy && row.field(FORK_OF) === key);
  return [...groupBy(forks, (row) => JSON.stringify([row.taskId, row.model])).values()].map(setOf).reverse();
}

function setOf(rows: Some<TableRow>): ForkSet {
  const [first] = rows;
  const branches = [...groupBy(rows, (row) => row.cohort).values()]
    .map(branchOf)
    .sort((a, b) => FAMILIES.indexOf(a.family) - FAMILIES.indexOf(b.family) || byName(a.condition, b.condition));
  const only = (family: Family): Estimate | null => {
    const [one, ...others] = branches.filter((branch) => branch.family === family);
    return others.length === 0 ? (one?.accuracy ?? null) : null;
  };
  const [concat, sharded] = [only("concat"), only("sharded")];
  return {
    taskId: first.taskId,
    model: first.model,
    synthetic: rows.some((row) => row.synthetic),
    from: numberIn(first, "fork_from") ?? 1,
    to: numberIn(first, "fork_to") ?? first.turnCount,
    scorer: reader("meta.fork_scorer")(first),
    branches,
    gap: concat && sharded && difference(concat, sharded),
  };
}

function branchOf(rows: Some<TableRow>): Branch {
  const stopOf = reader("meta.fork_stopped");
  const scores = rows.flatMap(({ score }) => score ?? []);
  return {
    condition: rows[0].cohort,
    family: rows[0].family,
    runs: rows.map((row) => ({ ref: row.ref, score: row.score, stopped: stopOf(row) !== "" })),
    scored: scores.length,
    accuracy: accuracyOf(scores),
    tokens: mean(rows, (row) => numberIn(row, "total_tokens")) ?? null,
    stops: [...countBy(rows.filter(stopOf), stopOf)].map(([cause, forks]) => ({ cause, forks })),
  };
}

function accuracyOf(scores: number[]): Estimate | null {
  if (scores.length === 0) return null;
  if (scores.every((score) => score === 0 || score === 1)) return wilson(sum(scores), scores.length);
  return { value: sum(scores) / scores.length, low: null, high: null };
}

/** Newcombe's interval for the difference of two independent rates, from their Wilson intervals. */
function difference(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  if (a.low === null || a.high === null || b.low === null || b.high === null) return { value, low: null, high: null };
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}
