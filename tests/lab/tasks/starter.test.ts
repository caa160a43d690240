import { expect, test } from "vitest";
import { keptLines, trueValues } from "../../../src/lab/instruction.ts";
import { SCRIPTS, starterOf } from "../../../src/lab/scripted/starter.ts";
import { extractAnswer, score } from "../../../src/lab/tasks/score.ts";
import { STARTER } from "../../../src/lab/tasks/starter.ts";
import { testSandbox } from "../../sandbox.ts";

const sandbox = await testSandbox();

function replyFrom(source, values) {
  if (source.task === "math") return source.conclusion.replace("{}", () => `**${source.work(values).answer}**`);
  if (source.task !== "actions") return `Here:\n\n\`\`\`\n${keptLines(source.program(values)).join("\n")}\n\`\`\``;
  const args = Object.entries({ ...source.given, ...values })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${value === true ? "True" : JSON.stringify(value)}`);
  return `[${source.tools.create}(${args.join(", ")})]`;
}

test.each(SCRIPTS)("$id passes its right solution, and fails each that misses a shard", async (source) => {
  const instruction = STARTER.find(({ taskId }) => taskId === source.id);
  const mark = (values) => score(instruction, extractAnswer(instruction, replyFrom(source, values)), sandbox);
  expect(await mark(trueValues(source))).toEqual({ score: 1 });
  for (const { key, value, guesses = [undefined] } of source.facts) {
    for (const guess of guesses.filter((one) => one !== value)) {
      const { score } = await mark({ ...trueValues(source), [key]: guess });
      expect(score, `${key} as ${guess}`).toBe(0);
    }
  }
});

test("a function that lists its choices lists the right one", () => {
  const listed = STARTER.filter(({ task }) => task === "actions").flatMap(({ reference: { functions, calls } }) =>
    Object.entries(functions[0].parameters.properties).flatMap(([name, { enum: choices }]) =>
      choices ? [[choices, calls[0].accepted[name][0]]] : [],
    ),
  );
  expect(listed.length).toBeGreaterThan(5);
  for (const [choices, right] of listed) expect(choices).toContain(right);
});

test("the set survives JSON", () => {
  expect(JSON.parse(JSON.stringify(STARTER))).toEqual(STARTER);
});

test("the set has at least 30 instructions, in four tasks", () => {
  expect(new Set(STARTER.map(({ taskId }) => taskId)).size).toBeGreaterThanOrEqual(30);
  expect(new Set(STARTER.map(({ task }) => task))).toEqual(new Set(["math", "actions", "code", "database"]));
});

test("each instruction has the script with its own wording", () => {
  expect(STARTER.map((instruction) => starterOf(instruction)?.id)).toEqual(STARTER.map(({ taskId }) => taskId));
});
