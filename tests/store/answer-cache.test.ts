import "fake-indexeddb/auto";
import { beforeAll, expect, test, vi } from "vitest";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { exchange } from "../build.ts";
import { jsonl } from "../data.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const db = openDatabase("kept");

function add(id, count) {
  const records = Array.from({ length: count }, (_, at) => ({ id: `${id}${at}`, score: at % 2, messages: exchange }));
  const files = [{ name: id, blob: new Blob([jsonl(records)]) }];
  return importFiles(db, { id, name: id, files, keepCopies: false }, () => {});
}

const nextVisit = () => new Workspace(db).totals(ALL);

beforeAll(() => add("large", 2100));

test("the next visit is answered before the digests are read, for the same question only", async () => {
  const first = await nextVisit();
  const workspace = new Workspace(db);
  const loading = vi.spyOn(workspace.loader, "current");
  expect(await workspace.totals(ALL)).toEqual(first);
  expect(loading).not.toHaveBeenCalled();
  expect((await workspace.totals({ ...ALL, filter: { outcome: ["failed"] } })).conversations).toBe(1050);
  expect((await workspace.totals({ ...ALL, filter: { dataset: ["other"] } })).conversations).toBe(0);
  expect((await workspace.figure("heatmap", ALL, ["turn"])).axis).toBe("turn");
  expect((await workspace.figure("heatmap", ALL, ["model"])).axis).toBe("model");
});

test("another grouping or list does not displace the Overview's", async () => {
  const earlier = new Workspace(db);
  const drawn = [await earlier.figure("heatmap", ALL, ["turn"]), await earlier.list(ALL, 0, 5)];
  await earlier.figure("heatmap", ALL, ["task"]);
  await earlier.list(ALL, 0, 20);
  const workspace = new Workspace(db);
  const loading = vi.spyOn(workspace.loader, "current");
  expect([await workspace.figure("heatmap", ALL, ["turn"]), await workspace.list(ALL, 0, 5)]).toEqual(drawn);
  expect(loading).not.toHaveBeenCalled();
});

test("an import, a setting and a label that came in between are all seen", async () => {
  const workspace = new Workspace(db);
  await nextVisit();
  await add("more", 2);
  expect(await nextVisit()).toMatchObject({ conversations: 2102, scored: 2102, flagged: 0 });
  await workspace.save({ settings: { scoreField: "absent" } });
  expect((await nextVisit()).scored).toBe(0);
  const [{ key }] = (await workspace.list(ALL, 0, 1)).rows;
  await workspace.remark(key, "Ana", [{ kind: "mode", turn: 1, mode: "premature_attempt", present: true }], "set");
  // This workspace has not been told of the label, and must not keep its old answer for others.
  expect((await workspace.totals(ALL)).flagged).toBe(0);
  expect((await nextVisit()).flagged).toBe(1);
  await expect.poll(() => db.answers.count()).toBe(1);
});

test("nothing of a deleted dataset is kept", async () => {
  expect(await db.answers.count()).toBeGreaterThan(0);
  await new Workspace(db).remove("large");
  expect((await nextVisit()).conversations).toBe(2);
  expect(await db.answers.count()).toBe(0);
});
