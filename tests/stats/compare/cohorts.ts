import { range } from "d3-array";
import { compareAndGate } from "../../../src/stats/compare/gate/gate.ts";
import { rowsFrom } from "../../build.ts";

/** Synthetic rows: `runs` of each of `tasks` instructions, with the figures that `make(task, run)` gives. */
export function cohort(name, tasks, runs, make = () => ({})) {
  const figures = range(tasks).flatMap((task) =>
    range(runs).map((run) => ({ key: `${name} ${task} ${run}`, taskId: String(task), ...make(task, run) })),
  );
  return rowsFrom(figures);
}

export const gateOf = (baseline, candidate, limits = {}) =>
  compareAndGate({ baseline, candidate }, new Map(Object.entries(limits))).gate;

export const signal = ({ signals }, name) => signals.find((one) => one.name === name);

/** One call to each tool. Those named `set_` write. */
export const using = (names, scope = null) => ({
  toolCalls: names.length,
  signals: {
    scope,
    tools: names.map((name) => ({
      name,
      reads: Number(!name.startsWith("set_")),
      writes: Number(name.startsWith("set_")),
    })),
  },
});
