import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { handingTo } from "../../src/cli/conversations.ts";
import { readPaths } from "../../src/cli/reading.ts";
import { readRows } from "../../src/cli/rows.ts";
import { scales } from "../../src/cli/score-files.ts";
import { read } from "../../src/index.ts";
import { exchange } from "../build.ts";
import { jsonl } from "../data.ts";

vi.spyOn(process.stderr, "write").mockReturnValue(true);

const runs = (model, ...scores) => jsonl(scores.map((score, id) => ({ id, model, score, messages: exchange })));
const table = (score) => `id,score\n0,${score}\n`;
const [a, b] = [runs("a", null), runs("b", null)];

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), "scores-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function scoresIn(files, optionsOf = () => ({})) {
  const folder = folderOf(files);
  const scores = [];
  await readPaths(
    [folder],
    optionsOf((name) => join(folder, name)),
    handingTo(({ conversation }) => scores.push(conversation.score)),
  );
  return scores;
}

test.each([
  ["a file in each folder", { "a/runs": a, "a/scores.csv": table(1), "b/runs": b, "b/scores.csv": table(0) }, [1, 0]],
  ["the same file in each", { "a/runs": a, "a/scores.csv": table(1), "b/runs": b, "b/scores.csv": table(1) }, [1, 1]],
  ["a file in one folder", { "a/runs": a, "a/scores.csv": table(1), "b/runs": b }, [1, null]],
  ["files named alike", { "a.jsonl": a, "a.scores.csv": table(1), "b.jsonl": b, "scores_b.csv": table(0) }, [1, 0]],
  ["a stray file beside recorded scores", { runs: runs("a", 1), "toxicity.csv": table(0.02) }, [1]],
  ["a stray file beside ratings", { runs: runs("a", 4), "toxicity.csv": table(0.02) }, [null]],
  ["two files that disagree", { runs: a, "scores.csv": table(1), "toxicity.csv": table(0.02) }, [null]],
  ["one file that fits two models", { a, b, "scores.csv": table(1) }, [null, null]],
  ["a file with no runs beside it", { "a/runs": a, "other/scores.csv": table(1) }, [null]],
])("unasked, with %s", async (_, files, scores) => expect(await scoresIn(files)).toEqual(scores));

test("a named file replaces recorded scores, for the runs that it is named for", async () => {
  const files = { a: runs("a", 0), b: runs("b", 0), "s.csv": table(1) };
  expect(await scoresIn(files, (path) => ({ scoresFor: new Map([["b", path("s.csv")]]) }))).toEqual([0, 1]);
  await expect(scoresIn(files, (path) => ({ scores: [path("s.csv")] }))).rejects.toThrow("--scores-for");
});

test("a scale is given for all files or for one", async () => {
  const files = { "a/runs": runs("a", 1, 4, true), "b/runs": b, "b/scores.csv": table(7) };
  const scale = scales("scores.csv=0..10", scales("1..5"));
  expect(await scoresIn(files, () => ({ scale }))).toEqual([0, 0.75, 1, 0.7]);
  expect(() => scales("5")).toThrow("worst and its best");
});

test("a score in a file's last range sets the scale of its first", async () => {
  const records = [1, 1, 1, 1, 1, 5].map((score, id) => ({ id, score, padding: "x".repeat(9e5), messages: exchange }));
  const options = { ...DEFAULT_THRESHOLDS, threads: 1 };
  const { rows } = await readRows([folderOf({ runs: jsonl(records) })], options);
  expect(rows.map(({ score }) => score)).toEqual(Array(6).fill(null));
});

test.each([
  [undefined, [null, null]],
  ["1..5", [0, 1]],
])("the library reads ratings on the scale %s", async (scale, expected) => {
  const scores = [];
  for await (const { score } of read([runs("a", 1, 5)], { scale })) scores.push(score);
  expect(scores).toEqual(expected);
});
