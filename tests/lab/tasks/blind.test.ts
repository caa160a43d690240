import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import sums from "../../../data/samples/arithmetic.json" with { type: "json" };
import { lastNumber } from "../../../src/lab/tasks/math.ts";
import { instructionOf } from "../../../src/lab/tasks/records.ts";
import { extractAnswer } from "../../../src/lab/tasks/score.ts";

test("on 200 replies of SmolLM2, the extractor agrees with a blind reading (model-labelled)", () => {
  const lines = readFileSync(new URL("blind-readings.jsonl", import.meta.url), "utf8");
  const agreed = { number: 0, mark: 0 };
  for (const line of lines.trim().split("\n")) {
    const { task, reply, answer } = JSON.parse(line);
    const instruction = instructionOf(sums.find(({ task_id }) => task_id === task));
    const ours = lastNumber(extractAnswer(instruction, reply) ?? "");
    const right = instruction.reference.answer;
    agreed.number += Number(ours === answer);
    agreed.mark += Number((ours === right) === (answer === right));
  }
  expect(agreed.mark).toBe(200);
  expect(agreed.number).toBeGreaterThanOrEqual(194);
});
