import { expect, test } from "vitest";
import { compare } from "../../../src/stats/compare/compare.ts";
import { cohort, signal } from "./cohorts.ts";

test.each([
  ["alike", "#1"],
  ["but for the hash of a changed prompt", "#2"],
])("conditions that share task ids are paired apart, when named %s", (_, hash) => {
  const side = (name, hash, solo) => [
    ...cohort(name, 20, 1, () => ({ task: "airline", condition: `airline ${hash}`, score: 1 })),
    ...cohort(`${name} t`, 20, 2, (_, run) => ({
      task: "telecom",
      condition: `${run ? "solo" : "user"} ${hash}`,
      score: run && solo,
    })),
  ];
  const result = compare(side("a", "#1", 0), side("b", hash, 1));
  expect(result.sharedInstructions).toBe(60);
  expect(signal(result, "success")).toMatchObject({
    baseline: expect.closeTo(20 / 60),
    candidate: expect.closeTo(40 / 60),
  });
  expect(new Set(result.pairs.map(({ key }) => key)).size).toBe(60);
});

test("a condition that one side lacks is left out, and not pooled", () => {
  const before = cohort("a", 20, 2, (_, run) => ({ condition: run ? "sharded" : "full", score: 1 - run }));
  const result = compare(
    before,
    cohort("b", 20, 1, () => ({ condition: "full", score: 1 })),
  );
  expect(signal(result, "success")).toMatchObject({ baseline: 1, candidate: 1 });
  expect(result.cohorts.baseline).toMatchObject({ compared: 20, unmatched: ["sharded"] });
});

test("a renamed task is paired by id, and an unrelated one that numbers its tasks alike is not", () => {
  const under = (task, size) => cohort(task, size, 1, () => ({ task }));
  expect(compare(under("airline", 20), under("airline_strict", 15)).notes[0]).toContain(
    "Paired on 15 instructions. Matched",
  );
  expect(compare(under("airline", 20), under("flights", 20)).paired).toBe(true);
  expect(compare(under("airline", 20), under("retail", 40)).notes[0]).toContain("task ids only across different tasks");
});
