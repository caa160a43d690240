import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { isMishap } from "../src/transcript/mishap.ts";
import { billing, modelServer } from "../tests/model-server.ts";
import { BUILT, linesOf, turnscope } from "./command.ts";
import { hasLlama, llamaServer, NEEDS_LLAMA } from "./llama.ts";

const KEY = "sk-secret-4242";
const WRONG = { content: "Adding it all up gives the total. The answer is **1**." };
const out = () => test.info().outputPath("runs.jsonl");
const saved = () => linesOf({ stdout: readFileSync(out(), "utf8") });
const simulate = (flags, key = KEY) => turnscope(["simulate", "-o", out(), ...flags], { env: { OPENAI_API_KEY: key } });
const real = (...flags) => ["--model", "m", "--base-url", server.url, "--user", "fixed", "--limit", "1", ...flags];

let server;
test.afterEach(() => server?.stop());

function instructionFile(...records) {
  const path = test.info().outputPath("instructions.jsonl");
  writeFileSync(path, records.map((record) => JSON.stringify(record)).join("\n"));
  return path;
}

test("with no model it runs the scripted one, labelled, and summary reads the output", async () => {
  const { status, stderr } = await simulate(["--runs", "2", "--task", "code,actions", "--limit", "3"]);
  expect([status, stderr]).toEqual([0, expect.stringContaining("say nothing about real models")]);
  const summary = JSON.parse((await turnscope(["summary", out(), "--json"])).stdout);
  expect(summary).toMatchObject({ conversations: 18, synthetic: 18, skipped: 0 });
  expect(saved().every(({ score, turns }) => score !== null && turns.length > 0)).toBe(true);
});

test("a half-written line is run again, an experiment can grow, and another is refused", async () => {
  const flags = ["--limit", "1", "--conditions", "recap", "--concurrency", "1", "--runs"];
  await simulate([...flags, "2"]);
  const whole = readFileSync(out(), "utf8");
  writeFileSync(out(), whole.slice(0, -50));
  expect((await simulate([...flags, "2"])).stderr).toContain("half-written");
  for (const other of [
    ["--seed", "2"],
    ["--model", "scripted-wordy"],
    ["--user", "fixed"],
  ]) {
    expect(await simulate([...flags, "2", ...other])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("different experiment"),
    });
  }
  expect(readFileSync(out(), "utf8")).toBe(whole);
  await simulate([...flags, "3"]);
  expect(saved()).toHaveLength(6);
});

test("a file of the user's own is left as it is", async () => {
  appendFileSync(out(), "my notes");
  expect((await simulate([])).status).toBe(2);
  expect(readFileSync(out(), "utf8")).toBe("my notes");
});

test("a malformed instruction and code that will not run are named before any call", async () => {
  server = await modelServer(() => ({ content: "```python\ndef one(x):\n    return 1\n```" }));
  const code = { task: "code", task_id: "one", shards: ["Return 1."], test: "def check(f):\n    assert f(0) == 1" };
  const flags = real(
    "--conditions",
    "concat",
    "--runs",
    "1",
    "--instructions",
    instructionFile(code, { task: "math", task_id: "bad" }),
  );
  const { stderr } = await simulate([...flags, "--estimate"]);
  expect(stderr).toMatch(/instructions.jsonl.*2.*bad: "shards"[\s\S]*--run-code[\s\S]*1 call: about/);
  expect(server.requests).toEqual([]);
  const scoreWith = async (...more) => linesOf(await turnscope(["simulate", "-o", "-", ...flags, ...more]))[0].score;
  expect([await scoreWith(), await scoreWith("--run-code")]).toEqual([null, 1]);
});

test("killed and resumed, it repeats no finished conversation and keeps to its budget", async () => {
  let stalling = true;
  const { bill, billed } = billing((_, call) => (stalling && call > 3 ? { hang: true } : WRONG));
  server = await modelServer(billed);
  const flags = real("--conditions", "full", "--runs", "40", "--max-tokens", "500", "--concurrency", "3", "--budget");
  const child = spawn(process.execPath, [BUILT, "simulate", "-o", out(), ...flags, "6000"], {
    env: { OPENAI_API_KEY: KEY },
    stdio: "ignore",
  });
  await expect.poll(() => server.requests.length, { timeout: 30_000 }).toBe(6);
  child.kill("SIGKILL");
  await once(child, "close");
  const before = readFileSync(out(), "utf8");
  expect(saved()).toHaveLength(3);

  stalling = false;
  expect(await simulate([...flags, "6000"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("larger --budget"),
  });
  expect(saved().length).toBeGreaterThan(3);
  expect(bill.tokens).toBeLessThanOrEqual(6000);
  expect((await simulate([...flags, "60000"])).status).toBe(0);
  expect(readFileSync(out(), "utf8").startsWith(before)).toBe(true);
  expect([new Set(saved().map(({ id }) => id)).size, server.requests.length]).toEqual([40, 43]);
  for (const name of readdirSync(dirname(out())))
    expect(readFileSync(join(dirname(out()), name), "utf8")).not.toContain(KEY);
});

test(`it runs against llama-server (${NEEDS_LLAMA})`, async () => {
  test.skip(!hasLlama());
  test.setTimeout(120_000);
  server = await llamaServer(KEY);
  const flags = real("--runs", "1", "--max-tokens", "32", "--max-turns", "2", "--concurrency", "1");
  expect(await simulate(flags, "wrong")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("refused the API key"),
  });
  expect(await simulate(flags)).toMatchObject({ status: 0, stderr: expect.stringContaining("3 of 3") });
  for (const { metadata, outputTokens, score } of saved()) {
    expect([metadata.answered_by, metadata.system_fingerprint]).toEqual([
      expect.stringContaining("gguf"),
      expect.any(String),
    ]);
    expect(outputTokens).toBeGreaterThan(0);
    expect(score === null).toBe(isMishap(metadata.ended));
  }
});

test("a real model answers, and its overflow is recorded (needs TURNSCOPE_REAL_GGUF, skipped without)", async () => {
  test.skip(!process.env.TURNSCOPE_REAL_GGUF);
  server = await llamaServer(KEY, process.env.TURNSCOPE_REAL_GGUF, 512);
  const asking = (task_id, ...parts) => ({
    ...{ task_id, task: "custom", question: parts.join(" "), answer: "Paris" },
    shards: parts.map((shard, at) => ({ shard_id: at + 1, shard })),
  });
  const file = instructionFile(
    asking("capital", "Name a capital city in one word.", "What is the capital of France?"),
    asking("long", "And then? ".repeat(300), "Well?"),
  );
  const flags =
    "--model smol --user fixed --conditions full,sharded --runs 1 --temperature 0 --max-tokens 40 --concurrency 1";
  const { status, stdout, stderr } = await simulate([
    "--instructions",
    file,
    "--base-url",
    server.url,
    ...flags.split(" "),
  ]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/too long for the model's context.*4 of 4/s)]);
  expect(stdout).toMatch(/\nfull +1 +100%.*\nsmol cannot be judged/s);
  expect(saved().map(({ ending = null, synthetic }) => [ending, synthetic])).toEqual(
    [null, null, "limit", "limit"].map((ending) => [ending, false]),
  );
});
