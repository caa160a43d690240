import { least } from "d3-array";
import type { Change } from "../../transcript/cause.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";
import { argumentsIn, type Difference, differencesOf, subjectOf } from "./arguments.ts";

export type { Difference };

/** One line of expected against actual changes. */
export interface AlignedCall {
  status: "same" | "different" | "missing" | "unexpected";
  expected: ExpectedAction | null;
  actual: Change | null;
  differences: Difference[];
  /** Why a line that is not `same` does not count against the run. */
  excuse?: string;
}

/** No expected action is set against more of one tool's calls than this, so that a run in a loop stays quick. */
const MOST_RIVALS = 100;

/** The changes in the order they were made, then those that never were. */
export function align<Made extends Change>(
  expected: ExpectedAction[],
  changes: Made[],
): (AlignedCall & { actual: Made | null })[] {
  type Line = AlignedCall & { actual: Made | null };
  const lines = changes.map((actual): Line => ({ status: "unexpected", expected: null, actual, differences: [] }));
  const rivals = new Map<string, { line: Line; given: Record<string, unknown> }[]>();
  for (const [at, change] of changes.entries()) {
    const own = rivals.get(change.name) ?? [];
    own.push({ line: lines[at] as Line, given: argumentsIn(change.arguments) });
    rivals.set(change.name, own);
  }
  let open = expected.map((action) => ({ action, wanted: argumentsIn(action.arguments ?? "") }));
  // Exact matches go first, then calls on the same thing, so that no near miss takes another's partner.
  for (const worst of [0, 1, 2]) {
    open = open.filter(({ action, wanted }) => {
      const [subject] = subjectOf(action.name, wanted) ?? [];
      const own = rivals.get(action.name) ?? [];
      const candidates = own.slice(0, MOST_RIVALS).flatMap(({ line, given }, at) => {
        const differences = differencesOf(wanted, given, action.compared);
        const distance = differences.some(({ name }) => name === subject) ? 2 : Math.min(1, differences.length);
        // A call on another thing, with other details too, is no attempt at this one.
        const isApart = distance === 2 && differences.length > 2;
        return distance > worst || isApart || (line.actual?.undone && worst > 0) ? [] : [{ line, differences, at }];
      });
      const best = least(candidates, ({ differences, line }) => differences.length + (line.actual?.undone ? 0.5 : 0));
      if (!best || best.line.actual?.undone === "toggled") return true;
      Object.assign(best.line, {
        status: worst === 0 ? "same" : "different",
        expected: action,
        differences: best.differences,
      });
      own.splice(best.at, 1);
      return false;
    });
  }
  const anyWay = new Set(expected.filter((action) => action.arguments === undefined).map(({ name }) => name));
  for (const line of lines) {
    const { actual } = line;
    if (line.expected || !actual) continue;
    if (actual.undone) line.excuse = "It was undone or replaced later.";
    else if (actual.byUser) line.excuse = "The user made it.";
    else if (actual.handoff) line.excuse = "Handing over changes nothing.";
    else if (anyWay.has(actual.name)) line.excuse = "The tool was expected, with any arguments.";
  }
  return [
    ...lines,
    ...open.map(({ action }): Line => ({ status: "missing", expected: action, actual: null, differences: [] })),
  ];
}

export function departs({ status, excuse }: AlignedCall): boolean {
  return status !== "same" && !excuse;
}
