import { sort, sum } from "d3-array";
import { bothSides, type Design, pairsIn, sampleOf, type Unit, valuesOf } from "./design.ts";
import { ALPHA, holm } from "./inference/holm.ts";
import { levelTest } from "./inference/level.ts";
import { rankSum } from "./inference/ranks.ts";
import { average } from "./inference/sample.ts";
import type { MovedTask, Pair, Sides, SignalChange, ToolChange } from "./result.ts";
import type { Run } from "./runs.ts";
import { signalNamed } from "./signals.ts";

const MOST_TOOLS = 50;
const MOST_TESTED_TOOLS = 12;
const MOST_TASKS = 20;
const MOST_PAIRS = 1000;

function callsTo(tool: string, { row, signals }: Run): number | null {
  const use = signals.tools.find(({ name }) => name === tool);
  return row.waiting ? null : (use?.reads ?? 0) + (use?.writes ?? 0);
}

/** Only the largest moves are tested, and only to explain a drift, but the correction counts every tool. */
export function movedTools(design: Design, drift: boolean): ToolChange[] {
  const tools = new Map<string, ToolChange>();
  const uses = sampleOf(design, ({ row, signals }) => (row.waiting ? null : signals.tools));
  for (const side of ["baseline", "candidate"] as const) {
    for (const runs of uses[side]) {
      for (const used of runs) {
        for (const { name, reads, writes } of used) {
          const tool = tools.get(name) ?? { name, writes: false, baseline: 0, candidate: 0, p: null, changed: false };
          tool[side] += (reads + writes) / runs.length / uses[side].length;
          tool.writes ||= writes > 0;
          tools.set(name, tool);
        }
      }
    }
  }
  const moved = sort(
    tools.values(),
    ({ baseline, candidate }) => -Math.abs(candidate - baseline),
    ({ name }) => name,
  );
  const tested = drift ? moved.slice(0, MOST_TESTED_TOOLS) : [];
  const ps = holm(
    tested.map(({ name }) => levelTest(sampleOf(design, (run) => callsTo(name, run))).p),
    moved.length,
  );
  return moved
    .slice(0, MOST_TOOLS)
    .map((tool, at) => ({ ...tool, p: ps[at] ?? null, changed: (ps[at] ?? 1) <= ALPHA }));
}

function pairOf(design: Design, runs: Sides<Unit>): Pair {
  const rows = [runs.baseline[0].row, runs.candidate[0].row];
  const { instruction, task, taskId, title } = runs.baseline[0].row;
  const conditions = design.byCondition ? [...new Set(rows.flatMap(({ condition }) => condition ?? []))] : [];
  const instructions = [...new Set(rows.map((row) => row.instruction))];
  const refs = bothSides(runs, (side) => side.map(({ row }) => row.ref));
  return { key: [instruction, ...conditions].join(" "), instructions, conditions, task, taskId, title, ...refs };
}

export function pairsOf(design: Design): Pair[] {
  return pairsIn(design)
    .slice(0, MOST_PAIRS)
    .map((runs) => pairOf(design, runs));
}

/**
 * The instructions that moved furthest on these signals, each move taken as a share of the signal's usual size. A move's
 * p is from that instruction's own runs, so it speaks for that instruction alone.
 */
export function movedTasks(design: Design, changes: SignalChange[]): MovedTask[] {
  if (!design.paired || changes.length === 0) return [];
  const scales = changes.map(({ name, baseline, candidate, direction, changed }) => ({
    signal: signalNamed(name),
    scale: (baseline ?? 0) + (candidate ?? 0),
    way: changed ? (direction === "fell" ? -1 : 1) : null,
  }));
  const movesAt = (pair: Sides<Unit>) =>
    scales.map(({ signal, scale, way }) => {
      const values = bothSides(pair, (runs) => valuesOf(runs, signal.of));
      const move = (average(values.candidate) - average(values.baseline)) / scale || 0;
      return { name: signal.name, values, size: way ? Math.max(0, way * move) : Math.abs(move) };
    });
  const sizes = pairsIn(design).map((pair) => ({ pair, size: sum(movesAt(pair), ({ size }) => size) }));
  const furthest = sort(sizes, ({ size }) => -size).slice(0, MOST_TASKS);
  const tasks = furthest.map(({ pair }) => {
    const moves = sort(movesAt(pair), ({ size }) => -size).filter(({ size }) => size > 0);
    return {
      ...pairOf(design, pair),
      moves: moves.map(({ name, values }) => {
        const { p, least } = rankSum(values.baseline, values.candidate);
        const corrected = least <= ALPHA ? Math.min(1, p * sizes.length * scales.length) : null;
        return { name, ...bothSides(values, average), p: corrected };
      }),
    };
  });
  return tasks.filter(({ moves }) => moves.length > 0);
}

/** With too few instructions for a verdict, many repeats can still show that one of them changed. */
export function provenTasks(design: Design, signals: SignalChange[]): MovedTask[] {
  const recorded = signals.filter(({ name, state }) => state !== "not recorded" && !signalNamed(name).relative);
  return movedTasks(design, recorded)
    .map((task) => ({ ...task, moves: task.moves.filter(({ p }) => p !== null && p <= ALPHA) }))
    .filter(({ moves }) => moves.length > 0);
}
