import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cross, range } from "d3-array";
import { afterAll, expect, test, vi } from "vitest";
import { isAmong } from "../../src/cli/file-names.ts";
import { createProgram } from "../../src/cli/program.ts";
import { print, warn } from "../../src/cli/terminal.ts";
import { assistant, user } from "../build.ts";
import { jsonl } from "../data.ts";

vi.mock("../../src/cli/terminal.ts", async (original) => ({ ...(await original()), print: vi.fn(), warn: vi.fn() }));

const folder = mkdtempSync(join(tmpdir(), "turnscope-program-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function run(...args) {
  vi.clearAllMocks();
  const program = createProgram();
  for (const command of program.commands) command.configureOutput({ writeErr() {} });
  await program.parseAsync(args, { from: "user" });
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, output: print.mock.lastCall?.[0], warnings: warn.mock.calls.join("\n") };
}
const json = async (...args) => JSON.parse((await run(...args, "--json")).output);

const record = (at, fields) => ({ ...fields, messages: [user(`What is ${at} + 0?`), assistant(`It is ${at}.`)] });
/** In shards, the model fails all of math and half of code. */
const runs = cross(["full", "sharded"], range(24), (condition, at) =>
  record(at, {
    ...{ model: "m", condition, task: at < 12 ? "math" : "code", task_id: `t${at}` },
    ...{ score: Number(condition === "full" || at >= 18), stars: (at % 5) + 1, grade: at === 0 ? "n/a" : 0.5 },
  }),
);
const RUNS = file("runs.jsonl", jsonl(runs));

test("the manual names every flag, and no other", () => {
  const named = readFileSync(new URL("../../docs/cli.md", import.meta.url), "utf8").match(/--[a-z][a-z-]+/g);
  const program = createProgram();
  const flags = [program, ...program.commands].flatMap(({ options }) => options.map(({ long }) => long));
  expect(new Set([...named, "--output", "--version"])).toEqual(new Set(flags));
});

test("--where narrows a summary and both sides of a comparison, and two of them both hold", async () => {
  expect((await json("summary", RUNS, "--where", "task:code", "--where", "score<1")).conversations).toBe(6);
  const sides = ["--baseline-where", "condition:full", "--candidate-where", "-condition:full"];
  const { signals } = await json("compare", RUNS, ...sides, "--where", "task:code");
  expect(signals[0]).toMatchObject({ name: "success", baseline: 1, candidate: 0.5 });
});

test("the table names the task that keeps least, and the models with nothing to be set against", async () => {
  const alone = file("alone.jsonl", jsonl([record(1, { model: "alone", condition: "sharded", task_id: "t1" })]));
  const { output } = await run("summary", RUNS, alone);
  expect(output).toMatch(/^m +sharded +sharded +full +24 +25\.0% .* math \(0%\)$/m);
  expect(output).toMatch(/to set against: alone\.$/);
});

test("instructions among the paths give the loss by number of shards", async () => {
  const shards = (at) => range(at < 12 ? 4 : 2).map((id) => ({ shard_id: id + 1, shard: `Part ${id}.` }));
  const instructions = range(24).map((at) => ({ task_id: `t${at}`, shards: shards(at) }));
  const { remedies } = await json("summary", RUNS, file("instructions.json", JSON.stringify(instructions)));
  expect(Object.fromEntries(remedies.byShards.map(({ x, value }) => [x, value]))).toEqual({ 2: 0.5, 4: 1 });
});

test("each side of a comparison has its own scores, though their ids are the same", async () => {
  const side = (name, score) => [
    file(`${name}.jsonl`, jsonl(range(12).map((at) => record(at, { id: `r${at}`, task_id: `t${at}` })))),
    file(`${name}-marks.json`, JSON.stringify(Object.fromEntries(range(12).map((at) => [`r${at}`, score])))),
  ];
  const [old, now] = [side("old", 1), side("new", 0)];
  const scores = ["--scores", old[1], "--scores", now[1]];
  const { signals } = await json("compare", "--baseline", ...old, "--candidate", ...now, ...scores);
  expect(signals[0]).toMatchObject({ name: "success", baseline: 1, candidate: 0 });
  await expect(run("compare", "--baseline", old[0], "--candidate", now[0], ...scores)).rejects.toThrow("which side");
});

test("a comment for a pull request says what was not read, and the log says why the gate failed", async () => {
  const other = file("other.jsonl", `${jsonl(runs.map((one) => ({ ...one, model: "m2" })))}{"messages":\n`);
  expect(await run("compare", "--baseline", RUNS, "--candidate", other, "--gate", "--markdown")).toEqual({
    status: 1,
    output: expect.stringContaining("Left out of the candidate as unreadable or repeated: 1 record"),
    warnings: expect.stringMatching(/gate failed: The answering model changed.*\n.*--threshold model=off/),
  });
});

test("a few values of a score field that are no scores are warned of", async () => {
  expect((await run("summary", RUNS, "--score-field", "grade")).warnings).toContain('2 conversations, such as "n/a"');
});

test("a flag that an experiment has no use for is warned of", async () => {
  const flags = ["--estimate", "--user", "fixed", "--user-temperature", "0"];
  expect((await run("simulate", ...flags)).warnings).toContain("--user-temperature changes nothing");
});

test.each([
  [["summary", RUNS, "--score-field", "stars"], "no score from 0 to 1"],
  [["summary", RUNS, "--score-field", "grade", "--score", "best"], "cannot be used with"],
  [["summary", RUNS, "--condition", "full"], "--where condition:full"],
  [["summary", RUNS, "--where", "task:maths"], /Try: task:math$/],
  [["summary", RUNS, "--growth-ratio", "Infinity"], "Give a number"],
  [["annotate", RUNS, "--budget", "5"], "--budget needs --judge"],
  [["simulate", "--estimate", "--runs", "1e30"], "Give a whole number"],
  [["faults", "--estimate", "--timeout", "9999999"], "1 to 86400"],
  [["plan", "--estimate", "--task", "haggling"], "is none of"],
  [["comapre", RUNS], "Did you mean compare?"],
])("wrong usage is named: %#", (args, cause) => expect(run(...args)).rejects.toThrow(cause));

test("a file is named by its name, its path or a folder above it", () => {
  const covers = (name) => isAmong([{ name: "runs/old/a.jsonl" }], name);
  expect(["a.jsonl", "./runs/old/a.jsonl", "runs//old/", "old", "."].filter((name) => !covers(name))).toEqual([]);
  expect(["a", "run", "runs/a.jsonl"].filter(covers)).toEqual([]);
});
