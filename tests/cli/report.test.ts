import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { reportCommand } from "../../src/cli/report.ts";
import { exchange } from "../build.ts";
import { jsonl } from "../data.ts";

const OPTIONS = { ...DEFAULT_THRESHOLDS, threads: 1, score: "last", findings: "both", reviews: "both" };

test("a report replaces an earlier one in the folder that it reads, and no other file there", async () => {
  const folder = mkdtempSync(join(tmpdir(), "turnscope-report-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const report = (name, title) => reportCommand([folder], { ...OPTIONS, title, output: join(folder, name) });
  const text = (name) => readFileSync(join(folder, name), "utf8");
  const runs = jsonl([{ messages: exchange }]);
  writeFileSync(join(folder, "runs.jsonl"), runs);
  await expect(report("runs.jsonl", "Monday")).rejects.toThrow("is not a Turnscope report");
  expect(text("runs.jsonl")).toBe(runs);
  await report("report.html", "Monday");
  await report("report.html", "Tuesday");
  expect(text("report.html")).toContain("Tuesday");
});
