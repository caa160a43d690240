import "fake-indexeddb/auto";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { assistant, exchange, user } from "../build.ts";
import { jsonl } from "../data.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const file = (name, records) => ({ name, blob: new Blob([jsonl(records)]) });
const chat = (id, text = "Hello") => ({ id, messages: [user(text), assistant("Hi.")] });

let db;
let workspace;
let serial = 0;
const add = (files, rest) =>
  importFiles(db, { id: `d${serial++}`, name: "set", files, keepCopies: false, ...rest }, () => {});
const ids = async (listing) => (await workspace.list({ ...ALL, ...listing }, 0, 1000)).rows.map(({ id }) => id);
const counts = () => Promise.all([db.datasets, db.blocks, db.digests, db.reports].map((table) => table.count()));

beforeEach(() => {
  db = openDatabase(`test${serial++}`);
  workspace = new Workspace(db);
});

describe("import", () => {
  test("every record of several blocks opens as itself", async () => {
    const records = Array.from({ length: 24 }, (_, at) => chat(`c${at}`, `${at} ${"é😀 ".repeat(40_000)}`));
    await add([file("a", records)]);
    expect(await db.blocks.count()).toBeGreaterThan(2);
    const { rows } = await workspace.list(ALL, 0, 100);
    const opened = await Promise.all(rows.map(({ ref }) => workspace.open(ref)));
    expect(opened.map(({ source }) => [source.line, source.text])).toEqual(
      records.map((record, at) => [at + 1, JSON.stringify(record)]),
    );
  });

  test("the same bytes are noticed under any name, and can be taken anyway", async () => {
    await add([file("a", [chat("1")])]);
    expect(await add([file("b", [chat("1")])])).toMatchObject({ dataset: null, files: [{ copyOf: { file: "a" } }] });
    await add([file("b", [chat("1")])], { keepCopies: true });
    const { rows } = await workspace.list(ALL, 0, 10);
    expect(new Set(rows.map(({ ref }) => ref)).size).toBe(2);
  });

  test("two files of one name and size stay two groups", async () => {
    await add([file("a", [chat("1")])]);
    await add([file("a", [chat("2")])]);
    expect((await workspace.figure("groups", ALL, [])).map((group) => group.file)).toEqual(["a", "a (2)"]);
  });

  test("small files are each read once, and a copy among them is noticed", async () => {
    const files = ["1", "2", "3", "2"].map((id, at) => file(`f${at}`, [chat(id)]));
    const alone = file("alone", [chat("a longer id")]);
    const reads = [alone, ...files].map(({ blob }) => vi.spyOn(blob, "arrayBuffer"));
    const result = await add([alone, ...files]);
    expect(result.files.map(({ copyOf }) => copyOf?.file)).toEqual([...Array(4), "f1"]);
    expect(reads.map(({ mock }) => mock.calls.length)).toEqual([1, 1, 1, 1, 1]);
  });

  test("a cancel that comes after the last write keeps the import, whose forerunner is gone", async () => {
    const first = await add([file("a", [chat("1")])]);
    const second = await add([file("a", [chat("1")])], { replaces: first.dataset.id });
    expect([await workspace.abandonImport(second.dataset.id), await ids()]).toEqual([second, ["1"]]);
    await db.datasets.update(second.dataset.id, { state: "importing" });
    expect([await workspace.abandonImport(second.dataset.id), await counts()]).toEqual([null, [0, 0, 0, 0]]);
  });

  test("a failure to store leaves earlier data whole, and nothing of its own", async () => {
    await add([file("a", [chat("1")])]);
    const before = await counts();
    db.reports.hook("creating", () => {
      throw new Error("QuotaExceededError");
    });
    await expect(add([file("b", [chat("2")])])).rejects.toThrow("Quota");
    expect([await counts(), await ids()]).toEqual([before, ["1"]]);
  });

  test("what a dead import left is never shown, and is removed", async () => {
    const { dataset } = await add([file("a", [chat("1")])]);
    await db.datasets.update(dataset.id, { state: "importing", importedAt: 0 });
    expect(await ids()).toEqual([]);
    expect([await workspace.removeInterrupted(), await counts()]).toEqual([["set"], [0, 0, 0, 0]]);
  });

  test("deleting one dataset leaves the other, and its file can be imported again", async () => {
    const { dataset } = await add([file("a", [chat("1")])]);
    await add([file("b", [chat("2")])]);
    await workspace.remove(dataset.id);
    await add([file("a", [chat("1")])]);
    expect((await ids()).sort()).toEqual(["1", "2"]);
  });
});

test("search reads the text, not its JSON spelling", async () => {
  const escaped = String.raw`{"id":"1","messages":[{"role":"user","content":"Caf\u00e9 \"menu\"\nnext"}]}`;
  await add([{ name: "a", blob: new Blob([escaped]) }, file("b", [{ id: "2", messages: exchange }])]);
  const found = await Promise.all(["CAFÉ", '"menu"', "role", "nnext", "2 + 2"].map((search) => ids({ search })));
  expect(found).toEqual([["1"], ["1"], [], [], ["2"]]);
});

describe("re-analysis", () => {
  const note = "Thanks for your message. I am away until 9 June and will reply when I am back.";
  const padding =
    " I am sorry for any trouble that my absence may cause, and I will give your message my full attention.".repeat(3);
  const swelling = {
    messages: [
      user("Write an out-of-office reply. I am back on 9 June."),
      assistant(note),
      user("Make that 10 June."),
      assistant(note.replace("9", "10") + padding),
    ],
  };
  const verbose = () => ids({ filter: { mode: ["verbosity_growth"] } });

  test("follows the thresholds", async () => {
    await add([file("a", [{ id: "1", ...swelling }])]);
    await workspace.save({ thresholds: { growthRatio: 20 } });
    expect([(await workspace.catalogue()).analysis, await verbose()]).toEqual(["stale", ["1"]]);
    await reanalyse(db, () => {});
    expect([(await workspace.catalogue()).analysis, await verbose()]).toEqual(["current", []]);
  });

  test("makes the digests of an older version again, under the same identities", async () => {
    const { dataset } = await add([file("a", [swelling, swelling])]);
    const before = await workspace.list(ALL, 0, 10);
    const stamp = { version: 0, thresholds: null };
    await db.datasets.update(dataset.id, { stamp });
    await db.digests.toCollection().modify({ stamp, digests: [{ shape: "old" }] });
    expect((await workspace.catalogue()).analysis).toBe("outdated");
    await reanalyse(db, () => {});
    expect(await workspace.list(ALL, 0, 10)).toEqual(before);
  });
});

test("labels are one dataset's own only when every other can be seen not to hold them", async () => {
  await add([file("a", [chat("1")])], { id: "a" });
  await add([file("b", [chat("2")])], { id: "b" });
  const [{ key }] = (await workspace.list(ALL, 0, 1)).rows;
  await db.labels.put({ slot: "s", label: { kind: "outcome", key, reviewer: "Ana", at: "2026-01-01", passed: true } });
  expect(await new Workspace(db).labelsOnlyIn("a")).toHaveLength(1);
  await db.datasets.update("b", { "stamp.version": 8 });
  expect(await new Workspace(db).labelsOnlyIn("a")).toEqual([]);
});
