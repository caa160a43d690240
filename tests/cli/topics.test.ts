import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { print } from "../../src/cli/terminal.ts";
import { jsonl } from "../data.ts";
import { modelServer } from "../model-server.ts";
import { supportChats } from "../support-chats.ts";

vi.mock("../../src/cli/terminal.ts", async (original) => ({ ...(await original()), print: vi.fn(), warn: vi.fn() }));

const folder = mkdtempSync(join(tmpdir(), "turnscope-topics-"));
afterAll(() => rmSync(folder, { recursive: true }));
const records = supportChats(12);
const path = join(folder, "chats.jsonl");
writeFileSync(path, jsonl(records));

async function run(command, ...flags) {
  await createProgram().parseAsync([command, path, "--json", "--threads", "1", ...flags], { from: "user" });
  return JSON.parse(print.mock.lastCall[0]);
}

test("gives each run's topic in input order, and --where takes a topic's id", async () => {
  const { topics, runs } = await run("topics");
  expect(runs.map(({ id }) => id)).toEqual(records.map(({ id }) => id));
  expect(topics.map(({ conversations }) => conversations)).toEqual([12, 12, 12]);
  expect(topics.find(({ id }) => id === runs[0].topic).title).toContain("refund");
  expect((await run("summary", "--where", `topic:${runs[0].topic}`)).conversations).toBe(12);
});

async function embedding(script) {
  const server = await modelServer(script);
  onTestFinished(server.stop);
  return run("topics", "--embeddings", "small", "--base-url", server.url);
}

test("embeddings join requests that share no word", async () => {
  const { topics, runs } = await embedding(({ body }) => {
    const data = body.input.map((text, index) => ({ index, embedding: /password/.test(text) ? [1, 0] : [0, 1] }));
    return { raw: JSON.stringify({ data: data.reverse() }) };
  });
  expect(topics.map(({ conversations }) => conversations)).toEqual([24, 12]);
  expect(runs[0].topic).toBe(runs.at(-1).topic);
});

test("a server's refusal is told", async () => {
  await expect(embedding(() => ({ status: 404, error: { message: "no such model" } }))).rejects.toThrow(
    /no such model/,
  );
});
