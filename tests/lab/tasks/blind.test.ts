import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import sums from "../../../data/samples/arithmetic.json" with { type: "json" };
import { lastNumber } from "../../../src/lab/tasks/math.ts";
import { instructionOf } from "../../../src/lab/tasks/records.ts";
import { extractAnswer } from "../../../src/lab/tasks/score.ts";

test.each([
  ["blind-readings.jsonl", { number: 194, mark: 200 }],
  ["held-out-readings.jsonl", { number: 185, mark: 199 }],
])("on SmolLM2's replies in %s, the extractor agrees with a blind reading (model-labelled)", (file, published) => {
  const lines = readFileSync(new URL(file, import.meta.url), "utf8");
  const agreed = { number: 0, mark: 0 };
  for (const line of lines.trim().split("\n")) {
    const { task, reply, answer } = JSON.parse(line);
    const instruction = instructionOf(sums.find(({ task_id }) => task_id === task));
    const ours = lastNumber(extractAnswer(instruction, reply) ?? "");
    const right = instruction.reference.answer;
    agreed.number += Number(ours === answer);
    agreed.mark += Number((ours === right) === (answer === right));
  }
  expect(agreed).toEqual(published);
});
