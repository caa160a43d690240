import { countOf } from "../../query/grouping.ts";
import { count, counted } from "../../stats/wording.ts";
import { runnable, type Test, type TestSet } from "./test.ts";

export function describeSet(set: TestSet): string {
  const tests = runnable(set);
  const [guards, held] = [countOf(tests, ({ guard }) => guard), countOf(tests, ({ heldBack }) => heldBack)];
  const unchecked = set.tests.length - tests.length;
  const rest =
    unchecked > 0 ? ` ${counted(unchecked, "failure")} ${unchecked === 1 ? "gives" : "give"} nothing to check.` : "";
  return `${counted(tests.length - guards, "test")}${held > 0 ? ` (${count(held)} held back)` : ""} and ${counted(guards, "guard")}.${rest}`;
}

/** Null where every tool is defined. */
export function describeInferred(tests: Test[]): string | null {
  const { size } = new Set(tests.flatMap(({ tools }) => tools.flatMap(({ name, inferred }) => (inferred ? name : []))));
  if (size === 0) return null;
  return `The records have no definition of ${counted(size, "tool")}, so names and argument types are inferred from the calls.`;
}
