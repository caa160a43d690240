import "fake-indexeddb/auto";
import { beforeEach, expect, test } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { listedDigestOf } from "../../src/query/digest.ts";
import { packDigests } from "../../src/query/table/packed.ts";
import { conversationAt } from "../../src/store/blocks.ts";
import { Probing } from "../../src/store/checks/probing.ts";
import { openDatabase } from "../../src/store/database.ts";
import { putDigests } from "../../src/store/digests.ts";
import { importFiles } from "../../src/store/import.ts";
import { stampFor } from "../../src/store/preferences.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { Searches } from "../../src/store/search/searches.ts";
import { TableLoader } from "../../src/store/table.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { digestsFrom, exchange } from "../build.ts";
import { jsonl } from "../data.ts";
import { vote } from "../labels.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const stamp = stampFor(DEFAULT_THRESHOLDS);
let db;
let serial = 0;
const put = (index, runs) => putDigests(db, { dataset: "d", index, stamp, digests: packDigests(digestsFrom(runs)) });
const begin = (id, state = "importing") =>
  db.datasets.add({ id, name: id, importedAt: 0, state, stamp, conversations: 0 });

beforeEach(() => {
  db = openDatabase(`growing${serial++}`);
});

test("a named import shows as it grows, and only new or replaced blocks are read", async () => {
  const workspace = new Workspace(db);
  const read = [];
  db.digests.hook("reading", (block) => {
    read.push(block.index);
    return block;
  });
  const look = async () => {
    workspace.noticeChanges();
    const { rows } = await workspace.list(ALL, 0, 10);
    return { refs: rows.map(({ ref }) => ref), waiting: (await workspace.totals(ALL)).waiting, read: read.splice(0) };
  };
  await Promise.all([begin("d"), begin("other")]);
  await put(1, [{ key: "b", waiting: true }]);
  expect(await look()).toEqual({ refs: [], waiting: 0, read: [] });
  workspace.showWhileImporting("d");
  expect(await look()).toEqual({ refs: ["b"], waiting: 1, read: [1] });
  await put(0, [{ key: "a" }, { key: "b" }]);
  expect(await look()).toEqual({ refs: ["a", "b", "b~2"], waiting: 1, read: [0] });
  await put(1, [{ key: "b" }]);
  expect(await look()).toEqual({ refs: ["a", "b", "b~2"], waiting: 0, read: [1] });
  expect(await workspace.catalogue()).toMatchObject({ conversations: 3, datasets: [{ id: "d" }], analysis: "current" });
  await db.digests.delete(["d", 0]);
  expect((await look()).refs).toEqual(["b"]);
});

test("nothing is exported or reported of a part of an import", async () => {
  const workspace = new Workspace(db);
  await Promise.all([begin("d"), begin("other", "ready")]);
  await put(0, [{ key: "a" }]);
  workspace.showWhileImporting("d");
  const sharing = await workspace.sharing();
  const view = { scope: ALL, about: { title: "", scope: "" } };
  for (const make of [
    () => sharing.exported(ALL, "csv"),
    () => sharing.file(view, {}),
    () => sharing.link(view, {}),
    () => workspace.makeTests(ALL),
  ])
    await expect(make()).rejects.toThrow("d is still being imported");
  await expect(sharing.exported({ ...ALL, filter: { dataset: ["other"] } }, "csv")).resolves.toBeInstanceOf(Blob);
});

test("a label changes the rows of its conversation in place, copies too", async () => {
  const loader = new TableLoader(db, new Probing(db, new Searches(db)));
  await begin("d", "ready");
  await put(0, [{ key: "a" }, { key: "b" }, { key: "a" }]);
  const { rows } = await loader.current();
  const flaggedAfter = async (change) => {
    await change;
    loader.noticeChanges();
    for (const [at, row] of (await loader.current()).rows.entries()) expect(row).toBe(rows[at]);
    return rows.map(({ flagged }) => flagged);
  };
  const label = { ...vote("Ana", 1, true), key: "a" };
  expect(await flaggedAfter(db.labels.put({ slot: "s", label }))).toEqual([true, false, true]);
  expect(await flaggedAfter(db.labels.clear())).toEqual([false, false, false]);
});

test("a waiting conversation opens analysed, and re-analysis finishes its block", async () => {
  const workspace = new Workspace(db);
  const files = [{ name: "a", blob: new Blob([jsonl([{ messages: exchange }])]) }];
  await importFiles(db, { id: "d", name: "d", files, keepCopies: false }, () => {});
  const [analysed] = (await workspace.list(ALL, 0, 1)).rows;
  const { conversation } = await conversationAt(db, { dataset: "d", block: 0, position: 0 });
  await putDigests(db, { dataset: "d", index: 0, stamp, digests: packDigests([listedDigestOf(conversation)]) });
  await db.datasets.update("d", { stamp: { ...stamp, thresholds: null } });
  expect((await workspace.list(ALL, 0, 1)).rows).toMatchObject([
    { waiting: true, title: "What is 2 + 2?", turnCount: 1, risk: 0 },
  ]);
  expect((await workspace.open(analysed.ref)).row).toEqual({ ...analysed, risk: analyse(conversation).risk });
  await reanalyse(db, () => {});
  expect((await workspace.list(ALL, 0, 1)).rows).toEqual([analysed]);
});
