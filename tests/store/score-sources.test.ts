import "fake-indexeddb/auto";
import { beforeEach, expect, test } from "vitest";
import { openDatabase } from "../../src/store/database.ts";
import { jobsOn } from "../../src/store/jobs.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { exchange } from "../build.ts";
import { jsonl } from "../data.ts";

const file = (name, text) => ({ name, blob: new Blob([text]) });
const runs = (name, scores, model = "m") =>
  file(name, jsonl(scores.map((score, at) => ({ id: `r${at}`, model, score, messages: exchange }))));
const table = (name, scores) => file(name, `id,score\n${scores.map((score, at) => `r${at},${score}\n`).join("")}`);

let db;
let jobs;
let serial = 0;
const open = () => {
  db = openDatabase(`score sources ${serial++}`);
  jobs = jobsOn(db);
};
const add = (id, ...files) => jobs.importFiles({ id, name: id, files, keepCopies: false }, () => {});
const scores = async () => {
  await jobs.reanalyse(() => {});
  const { rows } = await new Workspace(db).list({ filter: {}, search: "", pick: {}, order: "file" }, 0, 100);
  return rows.map(({ score }) => score);
};
const throughBackup = async () => {
  const blob = await jobs.backUp();
  open();
  await jobs.restore({ name: "backup", blob });
};

beforeEach(open);

test("each folder's scores go to its own runs", async () => {
  const [a, b, c] = ["a", "b", "c"].map((model) => runs(`${model}/runs.jsonl`, [null], model));
  await add("d", a, table("a/scores.csv", [1]), b, table("b/scores.csv", [0]), c);
  expect(await scores()).toEqual([1, 0, null]);
});

test("two folders can have the same scores", async () => {
  await add(
    "d",
    ...["a", "b"].flatMap((name) => [runs(`${name}/runs`, [null], name), table(`${name}/scores.csv`, [1])]),
  );
  expect(await scores()).toEqual([1, 1]);
});

test("recorded scores are replaced only when asked, and come back when that is undone", async () => {
  const { files } = await add("d", runs("runs", [1, 0, null]), table("toxicity.csv", [0.02, 0.02, 0.02]));
  expect(files[1].scored).toMatchObject({ conversations: 1, held: 2 });
  expect(await scores()).toEqual([1, 0, 0.02]);
  await jobs.acceptJoin("d", "toxicity.csv");
  await throughBackup();
  expect(await scores()).toEqual([0.02, 0.02, 0.02]);
  await jobs.undoJoin("d", "toxicity.csv");
  expect(await scores()).toEqual([1, 0, null]);
  expect(await new Workspace(db).report("d")).toMatchObject([{ name: "runs" }]);
});

test("undoing one join leaves the other", async () => {
  await add("d", runs("runs", [null]), table("scores.csv", [1]));
  const [{ name }] = await jobs.joinScores(table("scores.csv", [0]), "d");
  await jobs.acceptJoin("d", name);
  expect(await scores()).toEqual([0]);
  await jobs.undoJoin("d", name);
  expect(await scores()).toEqual([1]);
});

test("a lone file is joined where it fits one dataset, and waits where it fits two", async () => {
  await add("a", runs("a", [null], "a"));
  await add("first", table("first.csv", [1]));
  await add("b", runs("b", [null], "b"));
  await add("second", table("second.csv", [0]));
  expect(await scores()).toEqual([1, null]);
});

test("a chosen scale holds for runs and for joined scores, and through a backup", async () => {
  await add("d", runs("a/rated", [1, 1, 3, 5]), runs("b/runs", [null, null], "b"), table("b/scores.csv", [1, 10]));
  expect(await scores()).toEqual(Array(6).fill(null));
  expect(await jobs.setScale("d", ["a/rated"], "1..3")).toBe(1);
  await jobs.setScale("d", ["a/rated"], "1..5");
  await jobs.setScale("d", ["b/scores.csv"], "0..10");
  await throughBackup();
  expect(await scores()).toEqual([0, 0, 0.5, 1, 0.1, 1]);
});

test("records that were stored without their scale come right, and an unnamed join can be undone", async () => {
  await add("d", runs("five", [1, 1, 5]), runs("percent", [0, 100], "p"));
  await db.blocks.toCollection().modify(({ records }) => {
    for (const record of records) delete record.scale;
    records[4].joined = { score: 0.5, metadata: {} };
  });
  const stamp = { version: 8, thresholds: null };
  await db.datasets.update("d", { stamp });
  await db.digests.toCollection().modify({ stamp });
  expect(await scores()).toEqual([null, null, null, 0, 0.5]);
  await jobs.undoJoin("d", "");
  expect(await scores()).toEqual([null, null, null, 0, 1]);
});

test("a file is mapped again in its own place", async () => {
  await add("d", runs("runs", [0.25]), file("rated.csv", "id,prompt,reply,stars\na,q1,a1,5\nb,q2,a2,1\n"));
  const { mapping } = await jobs.storedFile("d", "rated.csv");
  await jobs.remap("d", "rated.csv", { ...mapping, score: "stars", scale: "1..5" });
  expect(await scores()).toEqual([0.25, 1, 0]);
  expect(await db.datasets.toArray()).toMatchObject([{ id: "d", conversations: 3 }]);
  expect((await jobs.storedFile("d", "rated.csv")).mapping).toMatchObject({ score: "stars" });
  await expect(jobs.remap("d", "rated.csv", { messages: "prompt" })).rejects.toThrow("rated.csv");
  expect(await scores()).toEqual([0.25, 1, 0]);
});
