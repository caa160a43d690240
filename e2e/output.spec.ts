import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { exchange } from "../tests/build.ts";
import { jsonl } from "../tests/data.ts";
import { modelServer } from "../tests/model-server.ts";
import { released } from "../tests/profile.ts";
import { BUILT, fixture, linesOf, turnscope } from "./command.ts";
import { adder, SUMS } from "./lab.ts";

const CHAT = fixture("chat.jsonl");
const at = (name) => test.info().outputPath(name);
const text = (path) => readFileSync(path, "utf8");
const written = (name, content) => {
  writeFileSync(at(name), content);
  return at(name);
};

/** A limit on the size of files gives a short write and then an error, as a full disk does. */
const withRoom = (kilobytes, args, redirect = "") =>
  spawnSync("bash", ["-c", `ulimit -f ${kilobytes}; exec "$@" ${redirect}`, "-", process.execPath, BUILT, ...args], {
    encoding: "utf8",
    cwd: at(""),
  });

test("no command writes over a file that is not its own kind of output", async () => {
  const files = {
    "first.jsonl": text(CHAT),
    "questions.jsonl": '{"question":"2 + 2?","answer":"4"}\n',
    "later.jsonl": '{"turnscope":2,"id":"from a later release"}',
    "index.html": '<!doctype html>\n<html lang="en">\n<p>My own page</p>',
    "labelled.html": released("conversation.html"),
  };
  for (const [name, content] of Object.entries(files)) {
    const path = written(name, content);
    for (const args of [
      ["report", "-o", path, CHAT],
      ["simulate", "--limit", "1", "-o", path],
      ["annotate", CHAT, "--judge", "m", "--base-url", "http://127.0.0.1/v1", "--estimate", "--cache", path],
    ]) {
      expect(await turnscope(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(name) });
      expect(text(path)).toBe(content);
    }
  }
  expect(readdirSync(at("")).sort()).toEqual(Object.keys(files).sort());
});

test("a report replaces an earlier one through its link, and keeps it private", async () => {
  await turnscope(["report", CHAT, "-o", at("report.html")]);
  chmodSync(at("report.html"), 0o600);
  symlinkSync(at("report.html"), at("latest.html"));
  await turnscope(["report", CHAT, "-o", at("latest.html"), "--title", "Tuesday"]);
  expect([text(at("report.html")).includes("Tuesday"), lstatSync(at("report.html")).mode & 0o777]).toEqual([
    true,
    0o600,
  ]);
});

test("output that is cut short fails, and leaves what was there whole", async () => {
  const failed = { status: 2, stderr: expect.stringContaining("could not be written") };
  await turnscope(["report", CHAT, "-o", at("report.html")]);
  const earlier = text(at("report.html"));
  expect(withRoom(1, ["report", CHAT, "-o", "report.html", "--title", "Cut"])).toMatchObject(failed);
  expect([readdirSync(at("")), text(at("report.html"))]).toEqual([["report.html"], earlier]);
  for (const args of [
    ["annotate", CHAT],
    ["summary", CHAT, "--json"],
    ["report", CHAT, "-o", "-"],
  ])
    expect(withRoom(1, args, "> out")).toMatchObject(failed);

  const simulate = ["simulate", "--limit", "4", "--runs", "2", "-o", at("runs.jsonl")];
  expect(withRoom(16, simulate)).toMatchObject(failed);
  expect(text(at("runs.jsonl"))).toMatch(/\}\n$/);
  expect((await turnscope(simulate)).status).toBe(0);
  expect(linesOf({ stdout: text(at("runs.jsonl")) })).toHaveLength(24);
});

test("of two commands on one output file, only one runs each conversation", async () => {
  let letGo;
  const held = new Promise((resolve) => {
    letGo = resolve;
  });
  const model = await modelServer((asked) => held.then(() => adder(asked)));
  const instructions = written("sums.jsonl", jsonl(SUMS));
  const flags = ["--instructions", instructions, "--model", "m", "--base-url", model.url, "--user", "fixed"];
  const simulate = (name) => turnscope(["simulate", ...flags, "--runs", "1", "--conditions", "full", "-o", at(name)]);
  const first = simulate("runs.jsonl");
  await expect.poll(() => model.requests.length).toBe(1);
  expect(await simulate("runs.jsonl")).toMatchObject({ status: 2, stderr: expect.stringContaining("another command") });
  expect(model.requests).toHaveLength(1);
  linkSync(at("runs.jsonl"), at("linked.jsonl"));
  const second = simulate("linked.jsonl");
  await expect.poll(() => model.requests.length).toBe(2);
  letGo();
  expect((await Promise.all([first, second])).map(({ status }) => status).sort()).toEqual([0, 2]);
  model.stop();
  const ids = linesOf({ stdout: text(at("runs.jsonl")) }).map(({ id }) => id);
  expect([ids.length, new Set(ids).size]).toEqual([4, 4]);
});

test("control and direction characters reach no output, and JSON reads back as it was", async () => {
  const odd = "a\u001b[2J\u009b31m\u007f\r\u202eb\u2066\u200f\u2028c";
  const runs = (score) =>
    jsonl(
      Array.from({ length: 12 }, (_, n) => ({
        ...{ id: odd + n, model: odd, task: odd + (n % 2), task_id: odd + n, condition: odd, score },
        messages: [...exchange, { role: "user", content: odd + n }],
      })),
    );
  const [a, b] = [written("a\u202e\u001b.jsonl", `${runs(1)}{"${odd}\n`), written("b.jsonl", runs(0))];
  for (const args of [
    ["annotate", a],
    ["summary", a],
    ["summary", a, "--json"],
    ["summary", a, `--${odd}`],
    ["summary", a, "--score", odd],
    ["summary", at(odd)],
    ["compare", "--baseline", a, "--candidate", b, "--gate"],
    ["compare", "--baseline", a, "--candidate", b, "--json"],
    ["compare", "--baseline", a, "--candidate", b, "--markdown", "--gate"],
  ]) {
    const { stdout, stderr } = await turnscope(args);
    expect(stdout + stderr).toContain("[2J");
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}\u2028]/u);
  }
  expect(linesOf(await turnscope(["annotate", b]))[0].messages.at(-1).text).toBe(`${odd}0`);
});
