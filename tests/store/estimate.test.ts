import "fake-indexeddb/auto";
import { gzipSync } from "node:zlib";
import { mean } from "d3-array";
import { expect, test } from "vitest";
import { coverageOf } from "../../scripts/bench/page/coverage.ts";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { chanceFor } from "../../src/lab/chance.ts";
import { analysedDigestsOf } from "../../src/query/digest.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { Sampler } from "../../src/store/estimate/sampler.ts";
import { readWindows } from "../../src/store/estimate/windows.ts";

/** Sorted by model. The last model's runs are ten times as long, and fail, in stretches. */
function sortedRuns(size) {
  const chance = chanceFor(1, "sorted");
  return Array.from({ length: size }, (_, at) => {
    const model = Math.floor((4 * at) / size);
    const isBad = chance.happens(model === 3 ? 0.5 + 0.4 * Math.sin(at / 20) : 0.1);
    return {
      id: `run-${at}`,
      model: `model-${model}`,
      score: Number(!isBad),
      metadata: { padding: "x".repeat(model === 3 ? 3000 : 150) },
      messages: [
        { role: "user", content: `What is ${at} + 1?` },
        { role: "assistant", content: isBad ? "" : `It is ${at + 1}.` },
      ],
    };
  });
}
const lines = (runs) => runs.map((run) => `${JSON.stringify(run)}\n`).join("");
const file = (name, content) => ({ name, blob: new Blob([content]) });
const runs = sortedRuns(5000);

test.each([
  ["one file", [file("all.jsonl", lines(runs))]],
  [
    "many files",
    Array.from({ length: 2500 }, (_, at) => file(`${at}.json`, JSON.stringify(runs.slice(2 * at, 2 * at + 2)))),
  ],
])("the intervals hold the final figures of %s sorted by model, and narrow", async (_, files) => {
  const coverage = await coverageOf(files, 10);
  expect(new Set(coverage.map(({ figure }) => figure)).size).toBe(7);
  expect(mean(coverage, ({ held }) => held)).toBeGreaterThan(0.95);
  for (const { held, intervals } of coverage) if (intervals >= 10) expect(held).toBeGreaterThanOrEqual(0.8);
  const widths = coverage.filter(({ figure }) => figure === "mean score").map(({ medianWidth }) => medianWidth);
  expect(widths[0]).toBeLessThan(0.25);
  expect(widths[2]).toBeLessThan(widths[0] / 2);
});

test.each([
  ["one JSON array", JSON.stringify(runs)],
  ["an indented one", JSON.stringify(runs, null, 1)],
  ["gzip", gzipSync(lines(runs), { level: 0 })],
  ["lines that continue a session", lines(runs.map((run, at) => ({ ...run, session_id: `s${at >> 1}` })))],
])("there is no estimate of %s", async (_, content) => {
  const read = (windows) => readWindows(windows, [], (all) => analysedDigestsOf(all, DEFAULT_THRESHOLDS));
  const sampler = new Sampler([file("runs", content)], DEFAULT_SETTINGS, read);
  await sampler.drawRound();
  expect([sampler.hasGivenUp, sampler.estimate()]).toEqual([true, null]);
});
