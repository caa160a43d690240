import { expect, test } from "vitest";
import { exchange } from "../build.ts";
import { readRecords, readText } from "../data.ts";

test.each([
  [{ passed: true }, 1],
  [{ Passed: "FALSE" }, 0],
  [{ metadata: { success: false } }, 0],
  [{ resolved: 1 }, 1],
  [{ score: 0.9, passed: true }, 1],
  [{ score: 0.4, pass: "fail" }, 0],
  [{ reward: 0, success: true }, 0],
  [{ score: null, success: true }, null],
  [{ correct: "B" }, null],
  [{ passed: 1, failed: 3 }, null],
  [{ success: true, response: { choices: [{ message: { role: "assistant", content: "Hi." } }] } }, null],
])("the outcome of %j is %s", async (fields, score) => {
  expect(await readRecords([{ ...fields, messages: exchange }])).toMatchObject({
    conversations: [{ score }],
    problems: [],
  });
});

test("a promptfoo test passes or fails whatever its grade, which is kept", async () => {
  const row = (success) => ({
    ...{ prompt: { raw: "Say hi" }, response: { output: "Hi." }, success, score: 0.9 },
    gradingResult: { pass: success, score: 0.9, reason: "Graded" },
  });
  expect((await readRecords([row(true), row(false)])).conversations).toMatchObject([
    { score: 1, metadata: { score: 0.9 } },
    { score: 0, metadata: { score: 0.9 } },
  ]);
});

test("a crashed tau-bench run is kept, with its score and its error", async () => {
  const run = { task_id: 1, reward: 0, info: { error: "RateLimitError: 429" }, traj: [], trial: 0 };
  expect(await readText(JSON.stringify([run]))).toMatchObject({
    conversations: [{ score: 0, metadata: { error: "RateLimitError: 429" } }],
    problems: [],
  });
});
