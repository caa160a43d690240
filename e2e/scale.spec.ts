import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { writeCorpus } from "../scripts/bench/corpus.ts";
import { linesOf, turnscope } from "./command.ts";
import { drop, expect, goTo, heatmapCells, loaded, region, summaryCells, test } from "./workbench.ts";

const summary = async (...args) => JSON.parse((await turnscope(["summary", "--json", ...args])).stdout);

test("threads, splitting and merging change no figure", async () => {
  const info = test.info();
  const corpus = info.outputPath("corpus.jsonl");
  await writeCorpus(corpus, 900);
  const input = await readFile(corpus, "utf8");
  const whole = await summary(corpus, "--threads", "1");
  expect(whole.conversations).toBe(900);
  expect(await summary(corpus, "--threads", "3")).toEqual(whole);

  const lines = input.trimEnd().split("\n");
  const parts = [];
  for (const [start, end] of [
    [0, 1],
    [1, 800],
    [800, 900],
  ]) {
    parts.push(
      (await turnscope(["annotate", "-", "--threads", "2"], { input: lines.slice(start, end).join("\n") })).stdout,
    );
  }
  expect(parts.join("")).toBe((await turnscope(["annotate", "-", "--threads", "1"], { input })).stdout);
  const merged = info.outputPath("merged.jsonl");
  await writeFile(merged, parts.join(""));
  expect(await summary(merged)).toEqual(whole);

  // With its findings taken out, the output shows whether they are looked for again.
  const emptied = linesOf({ stdout: parts.join("") }).map((line) => ({
    ...line,
    turns: line.turns.map((turn) => ({ ...turn, findings: [] })),
  }));
  await writeFile(merged, emptied.map((line) => JSON.stringify(line)).join("\n"));
  const flagged = ({ modes }) => modes.reduce((total, mode) => total + mode.flagged, 0);
  expect(flagged(await summary(merged))).toBe(0);
  expect(flagged(await summary(merged, "--growth-characters", "201"))).toBeGreaterThan(0);
});

test("a long import is first estimated, outlives its file, and agrees with the command", async ({ page }, info) => {
  const corpus = info.outputPath("corpus.jsonl");
  await writeCorpus(corpus, 5000);
  await drop(page, corpus);
  await expect(region(page, "Estimate")).toContainText(/Conversations≈ [\d,]+ [\d,]+ to [\d,]+/, { timeout: 60_000 });
  await expect(region(page, "Estimated heatmap")).toContainText("Premature");
  await expect(page.getByRole("button", { name: /Export|Report and share/ })).toHaveCount(0);
  await expect(region(page, "Notice")).toContainText("Imported 5,000 conversations", { timeout: 90_000 });
  await expect(region(page, "Estimate")).toBeHidden();
  // What is stored must not lean on the file.
  const whole = await summary(corpus);
  const copy = info.outputPath("copy.jsonl");
  await copyFile(corpus, copy);
  await rm(corpus);
  await page.reload();
  await expect(loaded(page)).toContainText("5,000 conversations");
  await expect(region(page, "Analysis")).toBeHidden();
  await expect.poll(() => heatmapCells(page)).toEqual(summaryCells(whole));
  await goTo(page, "Conversations");
  await page.locator('a[href*="/replay/"]').first().click();
  await expect(region(page, "Transcript")).toContainText("Turn 1");
  await drop(page, copy);
  await expect(region(page, "Notice")).toContainText("1 file already imported");
});

test("a session that comes back late in a large file is still joined, in the page and the command", async ({
  page,
}, info) => {
  const said = (turns) =>
    Array.from({ length: turns * 2 }, (_, at) => ({
      role: at % 2 ? "assistant" : "user",
      content: `Line ${at}. `.repeat(300),
    }));
  const records = [
    ...Array.from({ length: 2000 }, (_, id) => ({ session_id: id + 1, messages: said(1) })),
    { session_id: 1, messages: said(2) },
  ];
  const log = info.outputPath("log.jsonl");
  await writeFile(log, records.map((record) => JSON.stringify(record)).join("\n"));
  expect((await summary(log)).conversations).toBe(2000);
  await drop(page, log);
  await expect(region(page, "Notice")).toContainText("Imported 2,000 conversations", { timeout: 60_000 });
  await expect(loaded(page)).toContainText("2,000 conversations");
});
