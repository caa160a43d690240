import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { BUILT, linesOf, turnscope } from "./command.ts";
import { hasLlama, llamaServer, NEEDS_LLAMA } from "./llama.ts";

const KEY = "sk-secret-4242";
const out = () => test.info().outputPath("plans.jsonl");
const saved = () => linesOf({ stdout: readFileSync(out(), "utf8") });
const plan = (...flags) => turnscope(["plan", "-o", out(), ...flags], { env: { OPENAI_API_KEY: KEY } });

function spentTokens() {
  const account = test.info().outputPath(".plans.jsonl.spent");
  const { inputTokens, outputTokens } = JSON.parse(readFileSync(account, "utf8"));
  return inputTokens + outputTokens;
}

let server;
test.afterEach(() => server?.stop());

test("plan runs the starter set, labelled, and can be extended but not changed", async () => {
  const { status, stdout, stderr } = await plan("--limit", "5");
  expect([status, stderr]).toEqual([0, expect.stringContaining("say nothing about real models")]);
  expect(stdout).toMatch(/Bargaining, scripted \(synthetic\)\nCondition .* Sale-to-list +Imagined\nnrpa /);
  expect(JSON.parse((await turnscope(["summary", out(), "--json"])).stdout)).toMatchObject({
    conversations: 20,
    synthetic: 20,
  });
  expect(await plan("--limit", "5", "--level", "1")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("different experiment"),
  });
  await plan("--limit", "6");
  expect(saved()).toHaveLength(24);
});

test(`plan keeps to its budget on llama-server, and can be cancelled and resumed (${NEEDS_LLAMA})`, async () => {
  test.skip(!hasLlama());
  test.setTimeout(240_000);
  server = await llamaServer(KEY);
  const flags =
    `--model m --base-url ${server.url} --limit 1 --conditions nrpa --max-turns 2 --iterations 2 --calls 3`.split(" ");

  expect(await plan(...flags, "--budget", "4000")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("token budget"),
  });
  const spent = spentTokens();
  expect(spent).toBeGreaterThan(0);
  expect(spent).toBeLessThanOrEqual(4000);

  // With this many runs it cannot end by itself.
  const child = spawn(process.execPath, [BUILT, "plan", "-o", out(), ...flags, "--runs", "1000"], {
    env: { ...process.env, OPENAI_API_KEY: KEY },
  });
  const closed = once(child, "close");
  await expect.poll(spentTokens, { timeout: 60_000 }).toBeGreaterThan(spent);
  // The second comes at once, since a pause would soon end by itself.
  const interrupting = setInterval(() => child.kill("SIGINT"), 2);
  const [, signal] = await closed.finally(() => clearInterval(interrupting));
  expect(signal).toBe("SIGINT");

  expect(await plan(...flags, "--budget", "100000")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("1 of 1"),
  });
  const [{ metadata, synthetic }] = saved();
  expect([metadata.answered_by, synthetic]).toEqual([expect.stringContaining("gguf"), false]);
  expect(metadata.imagined_exchanges).toBeLessThanOrEqual(3);
});
