import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "d3-array";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { afterAll, expect, test, vi } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { compareCommand } from "../../src/cli/compare.ts";
import { checkLimits, limits } from "../../src/cli/compare-options.ts";
import { print } from "../../src/cli/terminal.ts";
import { compare, read } from "../../src/index.ts";
import { asMarkdown } from "../../src/share/comparison/markdown.ts";
import { assistant, user } from "../build.ts";
import { hasShared, jsonl, NEEDS_SHARED, shared } from "../data.ts";

vi.mock("../../src/cli/terminal.ts", async (original) => ({ ...(await original()), print: vi.fn() }));

const OPTIONS = { ...DEFAULT_THRESHOLDS, threads: 1, score: "last", findings: "both", reviews: "both" };
const folder = mkdtempSync(join(tmpdir(), "turnscope-compare-"));
afterAll(() => rmSync(folder, { recursive: true }));

const runs = (release, score, tasks = 12, model = "m") =>
  jsonl(
    range(tasks).map((task) => ({
      ...{ id: `${release}-${task}`, task_id: `t${task}`, model, release, score },
      messages: [user(`What is ${task} + 0?`), assistant(`It is ${task}.`)],
    })),
  );
function file(name, text) {
  writeFileSync(join(folder, name), text);
  return [join(folder, name)];
}
const [good, bad] = [file("good.jsonl", runs("old", 1)), file("bad.jsonl", runs("new", 0))];

async function run(options, paths = []) {
  await compareCommand(paths, { ...OPTIONS, ...options });
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { status, output: print.mock.lastCall[0] };
}

test("only a gate sets the exit status: 1 for a regression, 2 for too few runs", async () => {
  const status = async (baseline, candidate, gate) => (await run({ baseline, candidate, gate })).status;
  const few = file("few.jsonl", runs("new", 0, 3));
  expect([await status(good, bad, true), await status(bad, good, true), await status(good, few, true)]).toEqual([
    1, 0, 2,
  ]);
  expect([await status(good, bad), await status(good, few), await status(good, good, true)]).toEqual([0, 0, 0]);
  expect((await run({ baseline: good, candidate: bad, threshold: limits("success=0.05") })).status).toBe(1);
});

test.skipIf(!hasShared).each([
  ["base", "errors", /Success fell from 100% to 30%/],
  ["base", "broken", /80 records of the candidate could not be read/],
  ["base", "missing", /lacks 88 of the baseline's 100 runs/],
  ["base", "nullscore", /A score is missing from 9 runs/],
  ["few-base", "few-cand", /Success went from 100% to 58%/],
  ["part-base", "part-cand", /Within refunds: Success fell from 100% to 0%/],
  ["passed-base", "passed-cand", /Success fell from 100% to 0%/],
  ["slow-base", "slow-cand", /Latency rose/],
])(`the gate passes %s against itself, and not against %s (${NEEDS_SHARED})`, async (before, after, reason) => {
  const [baseline, candidate] = [before, after].map((name) => [shared(`cases/gate/${name}.jsonl`)]);
  const { status, output } = await run({ baseline, candidate, gate: true, json: true });
  expect(status).not.toBe(0);
  expect(JSON.stringify(JSON.parse(output).gate.reasons)).toMatch(reason);
  expect((await run({ baseline, candidate: baseline, gate: true })).status).toBe(0);
});

test("a candidate with a record that cannot be read does not pass", async () => {
  const candidate = file("torn.jsonl", `${runs("new", 1)}{"id": "new-12", "mess`);
  expect((await run({ baseline: good, candidate, gate: true })).status).toBe(2);
});

test("the library, two files and two queries on one file give the same figures", async () => {
  const figures = { ...(await compare(read(runs("old", 1)), read(runs("new", 0)))), gate: null };
  expect(figures.verdict).toMatch(/^Success fell from 100% to 0%/);
  expect(JSON.parse((await run({ baseline: good, candidate: bad, json: true })).output)).toEqual(figures);
  const both = file("both.jsonl", runs("old", 1) + runs("new", 0));
  const queries = { baselineWhere: "release:old", candidateWhere: "-release:old", json: true };
  expect(JSON.parse((await run(queries, both)).output)).toEqual(figures);
});

test("an option may name a model or a file that only one side has", async () => {
  const gated = { baseline: good, gate: true };
  const renamed = file("renamed.jsonl", runs("new", 1, 12, "m2"));
  expect((await run({ ...gated, candidate: renamed })).status).toBe(1);
  expect((await run({ ...gated, candidate: renamed, modelName: new Map([["m2", "m"]]) })).status).toBe(0);
  const unnamed = file("unnamed.jsonl", runs("new", 1, 12, null));
  expect((await run({ ...gated, candidate: unnamed, fileModel: new Map([["unnamed.jsonl", "m3"]]) })).status).toBe(1);
});

test.each([
  [{ baseline: ["-"], candidate: ["-"] }, "standard input can be read only once"],
  [
    { baseline: file("90.jsonl", runs("old", 90)), candidate: file("40.jsonl", runs("new", 40)), gate: true },
    "--scale",
  ],
  [{ baseline: good }, "give --baseline PATH and --candidate PATH"],
  [{ baseline: good, candidate: file("empty.jsonl", "") }, "the candidate: no conversation could be read"],
  [{ baseline: good, candidate: bad, candidateWhere: "turns>9" }, "no conversation matches"],
  [{ baseline: good, candidate: bad, baselineWhere: "modle:m" }, "Try: model:m"],
  [{ baseline: good, candidate: bad, baselineWhere: "unheard" }, "no conversation matches"],
  [{ baseline: good, candidate: bad, fileModel: new Map([["no.jsonl", "m"]]) }, "not among the files"],
])("wrong usage is named: %#", (options, cause) => expect(run(options)).rejects.toThrow(cause));

test("thresholds are read, and wrong ones refused", () => {
  expect([...limits("model=off", limits("tool_calls=2", limits("output_tokens=70%")))]).toEqual([
    ["output_tokens", { relative: 0.7 }],
    ["tool_calls", { absolute: 2 }],
    ["model", "off"],
  ]);
  for (const text of ["output_tokens", "retries=%", "retries=-1"]) expect(() => limits(text), text).toThrow();
  for (const text of ["tokens=70%", "success=5", "model=5%"]) expect(() => checkLimits(limits(text)), text).toThrow();
});

test("names from a transcript stay text in Markdown", async () => {
  const name = "a|b <img src=x> [x](https://x.test) www.x.test `c` **d** _e_ ~f~ &amp; @team #12 a@x.test\n# g\\";
  const markdown = await asMarkdown([
    { kind: "lead", text: `It is ${name}.` },
    { kind: "table", header: ["Tool"], rows: [[name]], textColumns: 1 },
  ]);
  const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown));
  expect(html.match(/(?<=<)\w+/g).join(" ")).toBe("p strong table thead tr th tbody tr td");
  const shown = renderToStaticMarkup(name.replace("\n", " "));
  expect(html.replaceAll("\u2060", "").split(shown)).toHaveLength(3);
  expect(markdown).not.toMatch(/@team|#12/);
});

test("notes and settings beside the candidate's runs do not hold the gate up, and a broken file of runs does", async () => {
  const beside = async (...other) =>
    (await run({ baseline: good, candidate: [...good, ...file(...other)], gate: true })).status;
  expect(await beside("README.md", "# Notes")).toBe(0);
  expect(await beside("config.json", '{"rate": 1}')).toBe(0);
  expect(await beside("part2.jsonl", '{"id": "new-12", "mess')).toBe(2);
});
