import { group, mean } from "d3-array";
import { describe, expect, test } from "vitest";
import { Results } from "../../src/analysis/results.ts";
import { sampleFiles } from "../../src/lab/sample.ts";
import { remedies } from "../../src/stats/remedies/remedies.ts";
import { isMode, MODES } from "../../src/transcript/finding.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { rowsOf } from "../build.ts";
import { readText } from "../data.ts";

const files = await sampleFiles();
const [logs, tasks] = await Promise.all(files.map((file) => readText(file.text, file.name)));
const runs = logs.conversations.map((run) => ({ ...run, turns: splitTurns(run.messages).turns }));
const sharded = runs.filter((run) => run.condition === "sharded");

test("both files import without a problem, and every run is synthetic", () => {
  expect(files.map((file) => file.name)).toEqual(["sample-conversations.jsonl", "sample-instructions.json"]);
  expect([...logs.problems, ...tasks.problems]).toEqual([]);
  expect(tasks.instructions).toHaveLength(20);
  expect(new Set(runs.map((run) => run.id)).size).toBe(20 * (3 * 5 + 2) * 3);
  expect(runs.every((run) => run.synthetic && run.model.startsWith("scripted-"))).toBe(true);
});

test("an extracted answer is a literal part of its reply", () => {
  for (const turn of runs.flatMap((run) => run.turns)) {
    expect(turn.log.answer !== undefined).toBe(turn.log.responseType === "answer_attempt");
    const calls = turn.steps.flatMap((step) => step.exchanges.map(({ call }) => call.arguments));
    if (turn.log.answer !== undefined) expect([turn.reply, ...calls].join("\n")).toContain(turn.log.answer);
  }
});

test("a run stops at its first right answer, or when the shards run out", () => {
  for (const run of sharded) {
    const { shards } = tasks.instructions.find((one) => one.taskId === run.taskId);
    const solvedAt = run.turns.findIndex((turn) => turn.log.score === 1) + 1;
    expect(run.turns).toHaveLength(solvedAt || shards.length);
    expect(run.turns[0].prompt).toBe(shards[0].text);
    expect(run.score).toBe(solvedAt ? 1 : 0);
  }
});

test("no unfilled template or stray number reaches the text", () => {
  const texts = runs.flatMap((run) => run.messages.map((message) => message.text));
  expect(texts.filter((text) => /undefined|NaN|Infinity|\{\$?\}|\.\d{3}|\$-/.test(text))).toEqual([]);
});

describe("the charts have something to show", () => {
  test("each assistant slips now and then in one turn, and clearly more often in many", () => {
    for (const conditions of group(
      runs,
      (run) => run.model,
      (run) => run.condition,
    ).values()) {
      const score = (condition: string): number => mean(conditions.get(condition), (run) => run.score);
      for (const single of ["full", "concat"]) {
        expect(score(single)).toBeGreaterThan(0.8);
        expect(score(single)).toBeLessThan(1);
        expect(score("sharded")).toBeLessThan(score(single) - 0.1);
      }
    }
  });

  test("the remedies view has closures, losses and routes", () => {
    const { closures, byShards, byTemperature, routes } = remedies(
      rowsOf({ ...logs, instructions: tasks.instructions }),
    );
    expect(closures.length).toBeGreaterThanOrEqual(3);
    expect(byShards.xs.length).toBeGreaterThan(1);
    expect(byTemperature.xs).toEqual(["0.0", "0.5", "1.0"]);
    expect(routes.length).toBeGreaterThanOrEqual(4);
  });

  test("first attempts fall in every fifth of a conversation", () => {
    const fifths = sharded.map(({ turns }) =>
      Math.ceil((5 * (turns.findIndex((turn) => turn.log.answer) + 1)) / turns.length),
    );
    for (const fifth of [1, 2, 3, 4, 5]) expect(fifths.filter((one) => one === fifth).length).toBeGreaterThan(10);
  });

  test("replies are of five types", () => {
    const types = new Set(sharded.flatMap((run) => run.turns.map((turn) => turn.log.responseType)));
    expect(types).toEqual(new Set(["answer_attempt", "clarification", "interrogation", "hedge", "discussion"]));
  });

  test("failed calls are retried, reported and passed off as successes", () => {
    const outcomes = runs
      .flatMap((run) => run.turns)
      .flatMap((turn) => {
        const failed = turn.steps.flatMap((step) =>
          step.exchanges.map(({ result }) => result.text.includes('"error"')),
        );
        if (!failed.includes(true)) return [];
        if (!failed.at(-1)) return "retried";
        expect(turn.log.score).toBe(0);
        return turn.reply.includes("I couldn't") ? "reported" : "silent";
      });
    expect(new Set(outcomes)).toEqual(new Set(["retried", "reported", "silent"]));
  });
});

test.each(["shown", "fromText"] as const)("the detectors find all four modes in every assistant (%s)", (view) => {
  for (const own of group(sharded, (run) => run.model).values()) {
    const findings = own.flatMap((run) => new Results(run)[view].findings);
    expect(new Set(findings.map((finding) => finding.kind).filter(isMode))).toEqual(new Set(MODES));
  }
});
