import { expect, test } from "vitest";
import { compare } from "../../../src/stats/compare/compare.ts";
import { compareParts } from "../../../src/stats/compare/parts.ts";
import { cohort, gateOf } from "./cohorts.ts";

const AREAS = ["billing", "travel"];

function runs(name, calls, field = "task", tasks = 40) {
  return cohort(name, tasks, 1, (task) => ({ [field]: AREAS[task % 2], score: 1, toolCalls: calls[task % 2] }));
}

test.each(["task", "condition"])("changes that cancel out in the whole show within each %s", (field) => {
  const [baseline, candidate] = [runs("a", [6, 2], field), runs("b", [2, 6], field)];
  expect(compare(baseline, candidate).drift).toBe(false);
  const conversations = { baseline: 20, candidate: 20 };
  expect(compareParts(baseline, candidate)).toEqual({
    field,
    omitted: 0,
    parts: [
      {
        value: "travel",
        conversations,
        changed: true,
        worse: true,
        badges: [{ kind: "Worse", labels: ["tool calls"] }],
        verdict: expect.stringContaining("rose 3.0 times"),
      },
      {
        value: "billing",
        conversations,
        changed: true,
        worse: false,
        badges: [{ kind: "Better", labels: ["tool calls"] }],
        verdict: expect.stringContaining("fell 67%"),
      },
    ],
  });
});

test("there are no parts where the cohorts share one, or each is too small to tell", () => {
  const billing = runs("a", [6, 2]).filter(({ task }) => task === "billing");
  expect(compareParts(billing, runs("b", [2, 6]))).toBeNull();
  expect(compareParts(runs("a", [6, 2], "task", 6), runs("b", [2, 6], "task", 6))).toBeNull();
});

test("the part that got much worse comes before the one that got a little worse", () => {
  const { parts } = compareParts(runs("a", [4, 4]), runs("b", [6, 12]));
  expect(parts.map(({ value, worse }) => [value, worse])).toEqual([
    ["travel", true],
    ["billing", true],
  ]);
});

test.each(["task", "condition"])("the gate fails on a %s that the whole hides, under the same limits", (field) => {
  const sides = [runs("a", [6, 2], field), runs("b", [2, 6], field)];
  expect(gateOf(...sides)).toMatchObject({
    outcome: "failed",
    reasons: [{ name: "tool_calls", sentence: expect.stringMatching(/^Within travel: Tool calls rose from 2 to 6/) }],
  });
  expect(gateOf(...sides, { tool_calls: { absolute: 5 } }).outcome).toBe("passed");
});
