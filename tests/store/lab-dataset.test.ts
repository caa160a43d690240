import { IDBFactory, IDBKeyRange } from "fake-indexeddb";
import { expect, test, vi } from "vitest";
import { backUp } from "../../src/store/backup/back-up.ts";
import { restore } from "../../src/store/backup/restore.ts";
import { openDatabase } from "../../src/store/database.ts";
import { chunksOf } from "../../src/store/files.ts";
import { createDataset, GrowingDataset } from "../../src/store/lab/growing.ts";
import { labOn } from "../../src/store/lab/lab.ts";
import { LabStore } from "../../src/store/lab/lab-store.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { joinScores } from "../../src/store/scores.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { ORDER_RUNS } from "../retest-mocks.ts";

const ALL = { filter: {}, search: "" };
const blank = () => openDatabase("lab", { indexedDB: new IDBFactory(), IDBKeyRange });
const record = (n, padding = "") => ({
  id: `c${n}`,
  metadata: { padding },
  messages: [
    { role: "user", content: `¿Cuánto es ${n} + 1?` },
    { role: "assistant", content: `Es ${n + 1}.` },
  ],
});

async function begun() {
  const db = blank();
  await createDataset(db, { id: "d", name: "Run" });
  return { db, workspace: new Workspace(db), growing: new GrowingDataset(db, "d") };
}

test("each conversation shows and opens as soon as it is added", async () => {
  const { workspace, growing } = await begun();
  for (const n of [1, 2, 3]) {
    const { key } = await growing.add(record(n));
    expect((await workspace.catalogue()).conversations).toBe(n);
    expect((await workspace.open(key)).conversation.messages[1].text).toBe(`Es ${n + 1}.`);
  }
});

test("additions share blocks of bounded size, whoever makes them", async () => {
  const { db, growing } = await begun();
  for (let n = 0; n < 18; n++) await growing.add(record(n, "x".repeat(30_000)));
  await Promise.all([growing.add(record(18)), growing.add(record(19))]);
  expect((await growing.load("c19")).messages[1].text).toBe("Es 20.");
  await new GrowingDataset(db, "d").add(record(20));
  await growing.add(record(21));
  expect(await db.blocks.count()).toBe(3);
  expect(await growing.savedIds()).toEqual(Array.from({ length: 22 }, (_, n) => `c${n}`));
});

test("it goes on growing after new thresholds, and after a restore", async () => {
  const { db, workspace, growing } = await begun();
  await growing.add(record(1));
  await workspace.save({ thresholds: { growthRatio: 9 } });
  await Promise.all([growing.add(record(2)), reanalyse(db, () => {})]);
  expect((await workspace.totals(ALL)).conversations).toBe(2);
  const other = blank();
  await restore(other, "backup", chunksOf(await backUp(db)));
  await new GrowingDataset(other, "d").add(record(3));
  await reanalyse(other, () => {});
  expect((await new Workspace(other).totals(ALL)).conversations).toBe(3);
});

test("nothing is written to a deleted dataset, nor what the reader refuses", async () => {
  const { db, workspace, growing } = await begun();
  await expect(growing.add({ colour: "red" })).rejects.toThrow("could not be stored");
  await growing.add(record(1));
  await workspace.remove("d");
  await expect(growing.add(record(2))).rejects.toThrow("deleted");
  expect([await db.blocks.count(), await db.digests.count()]).toEqual([0, 0]);
});

test.each([
  ["join", "add"],
  ["add", "join"],
])("%s overtaken by %s loses neither score nor conversation", async (slow, quick) => {
  const { db, growing } = await begun();
  await growing.add(record(1));
  const jobs = {
    join: () => joinScores(db, [{ name: "scores.csv", blob: new Blob(["id,score\nc1,1\n"]) }], "d"),
    add: () => growing.add(record(2)),
  };
  vi.spyOn(db, "transaction").mockImplementationOnce(async (...args) => {
    await jobs[quick]();
    return db.transaction(...args);
  });
  await jobs[slow]();
  expect(await growing.savedIds()).toEqual(["c1", "c2"]);
  expect((await growing.load("c1")).score).toBe(1);
});

test("saving one record at a time reads no stored one back", async () => {
  const db = blank();
  const lab = labOn(db);
  const read = vi.spyOn(db.blocks, "get");
  for (const n of [1, 2, 3]) await lab.save({ id: "d", name: "Forks" }, [record(n)]);
  expect(read).not.toHaveBeenCalled();
  expect(await new GrowingDataset(db, "d").savedIds()).toEqual(["c1", "c2", "c3"]);
});

test("a set of tests outlives its dataset, and a backup adds another state of it beside the edited one", async () => {
  const { db, workspace, growing } = await begun();
  await Promise.all(ORDER_RUNS.map((run) => growing.add(run)));
  const { set } = await workspace.makeTests({ ...ALL, pick: {}, order: "risk" });
  const store = new LabStore(() => db);
  await store.keepTests({ ...set, id: "s", name: "Cancels", changedAt: 1 });
  await workspace.remove("d");
  const backup = await backUp(db);
  await store.editTest("s", set.tests[0].id, null);
  for (const _ of ["once", "again"]) await restore(db, "backup", chunksOf(backup));
  expect((await db.tests.toArray()).map(({ name, tests }) => [name, tests])).toEqual([
    ["Cancels", set.tests.slice(1)],
    ["Cancels (from a backup)", set.tests],
  ]);
});
