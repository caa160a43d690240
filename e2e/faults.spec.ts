import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { isMishap } from "../src/transcript/mishap.ts";
import { linesOf, turnscope } from "./command.ts";
import { hasLlama, llamaServer, NEEDS_LLAMA } from "./llama.ts";

const KEY = "sk-secret-4242";
const out = () => test.info().outputPath("faults.jsonl");
const written = () => readFileSync(out(), "utf8");
const faults = (flags) => turnscope(["faults", "-o", out(), ...flags.split(" ")], { env: { OPENAI_API_KEY: KEY } });

test("it prints the scripted agent's matrix, labelled, and resumes to the same one", async () => {
  const flags = "--faults rate-limits --runs 2";
  const first = await faults(flags);
  expect(first.status).toBe(0);
  expect(first.stdout).toMatch(/says nothing about real models.\nThe signals show 1 of 1 fault/);
  expect(first.stdout).toMatch(/\nTool errors +[\d.]+ +[\d.]+\*\n/);
  const whole = written();
  expect(new Set(linesOf({ stdout: whole }).map(({ condition }) => condition))).toEqual(
    new Set(["control", "rate-limits"]),
  );

  writeFileSync(out(), whole.slice(0, whole.length / 2));
  expect(await faults(flags)).toMatchObject({
    status: 0,
    stdout: first.stdout,
    stderr: expect.stringContaining("Resuming"),
  });
  expect(await faults(`${flags} --seed 2`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("line 1: a different experiment"),
  });
});

test(`it runs against llama-server (${NEEDS_LLAMA})`, async () => {
  test.skip(!hasLlama());
  test.setTimeout(120_000);
  const server = await llamaServer(KEY);
  const flags = `--model tiny --base-url ${server.url} --limit 1 --runs 1 --max-tokens 32 --max-steps 3 --concurrency 1`;
  const { status, stderr } = await faults(flags).finally(server.stop);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/model-swap is left out.*8 of 8 conversations saved/s)]);
  for (const { metadata, score, synthetic } of linesOf({ stdout: written() })) {
    expect([metadata.answered_by, synthetic]).toEqual([expect.stringContaining("gguf"), false]);
    expect(score === null).toBe(isMishap(metadata.ended));
  }
  expect(written()).not.toContain(KEY);
});
