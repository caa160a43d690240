import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { writeCorpus } from "../../scripts/bench/corpus.ts";
import { load } from "../../scripts/detectors/data.ts";
import { analyse } from "../../src/analysis/analyse.ts";
import { MODES } from "../../src/transcript/finding.ts";
import { findingsOf } from "./chat.ts";

const folder = mkdtempSync(join(tmpdir(), "corpus-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function written(count, seed) {
  await writeCorpus(join(folder, "corpus.jsonl"), count, seed);
  return readFileSync(join(folder, "corpus.jsonl"), "utf8");
}

it("writes the same benchmark corpus for a seed, and another for another seed", async () => {
  const small = await written(5, 1);
  expect((await written(8, 1)).startsWith(small)).toBe(true);
  expect(await written(5, 2)).not.toContain(JSON.stringify(JSON.parse(small.split("\n")[0]).messages));
});

it("writes a labelled corpus that gives every detector work", async () => {
  await written(250, 1);
  const conversations = await load(folder, "corpus.jsonl");
  const analyses = conversations.map((conversation) => analyse(conversation));
  expect(conversations.filter(({ synthetic }) => synthetic)).toHaveLength(250);
  expect(analyses.filter(({ limitation }) => limitation)).toEqual([]);
  expect(new Set(analyses.flatMap((analysis) => findingsOf(analysis)).map(({ kind }) => kind))).toEqual(new Set(MODES));
}, 30_000);
