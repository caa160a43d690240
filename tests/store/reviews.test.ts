import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { backUp } from "../../src/store/backup/back-up.ts";
import { restore } from "../../src/store/backup/restore.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { exchange } from "../build.ts";
import { jsonl } from "../data.ts";
import { anyLabels, anyRecord } from "../labels.ts";
import { failedCancellations, supportChats } from "../support-chats.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const CONFIRM = { kind: "mode", turn: 1, mode: "premature_attempt", present: true };
const BACKUP = readFileSync(new URL("../fixtures/backup-v1.jsonl", import.meta.url), "utf8");
let serial = 0;

function fresh() {
  const db = openDatabase(`reviews${serial++}`);
  const workspace = new Workspace(db);
  return {
    db,
    workspace,
    add: (text, name = "a") =>
      importFiles(
        db,
        { id: `d${serial++}`, name, files: [{ name, blob: new Blob([text]) }], keepCopies: false },
        () => {},
      ),
    restore: (text) => restore(db, "b.jsonl", [new TextEncoder().encode(text)]),
    async rows() {
      await reanalyse(db, () => {});
      workspace.noticeChanges();
      return (await workspace.list(ALL, 0, 100)).rows;
    },
  };
}

test("a label toggles back to unreviewed, fill spares it, and undo restores it", async () => {
  const { workspace, add, rows } = fresh();
  await add(jsonl([{ messages: exchange }]));
  const [{ key }] = await rows();
  const present = async () => (await rows())[0].labels[0].present;
  await workspace.remark(key, "Ana", [CONFIRM], "toggle");
  expect([await workspace.remark(key, "Ana", [{ ...CONFIRM, present: false }], "fill"), await present()]).toEqual([
    [],
    true,
  ]);
  const undo = await workspace.remark(key, "Ana", [CONFIRM], "toggle");
  expect(await present()).toBeNull();
  await workspace.remark(key, "Ana", undo, "set");
  expect(await present()).toBe(true);
});

test("labels survive a detector upgrade, a deletion and a new import of the same data", async () => {
  const { db, workspace, add, rows } = fresh();
  const { dataset } = await add(jsonl([{ messages: exchange }]));
  await workspace.remark((await rows())[0].key, "Ana", [CONFIRM], "set");
  await db.datasets.update(dataset.id, { stamp: { version: 0, thresholds: null } });
  await db.digests.clear();
  expect((await rows())[0].labels).toMatchObject([CONFIRM]);
  await workspace.remove(dataset.id);
  await add(JSON.stringify([{ messages: exchange, score: 1 }], null, 2), "renamed");
  expect((await rows())[0].labels).toMatchObject([CONFIRM]);
});

test("a colleague's file of a conversation that is here brings its labels, and no copy", async () => {
  const { add, rows, restore } = fresh();
  await add(readFileSync(new URL("../fixtures/chat.jsonl", import.meta.url)));
  const page = readFileSync(new URL("../fixtures/conversations-v1.html", import.meta.url), "utf8");
  expect((await add(page, "back.html")).files).toMatchObject([{ merged: 1, conversations: 0, problems: [] }]);
  expect(await restore(BACKUP)).toMatchObject({ conversations: 0, labels: 0 });
  expect((await rows()).map(({ labels }) => labels.length)).toEqual([4, 0, 0, 0]);
  expect((await add(page.slice(0, page.lastIndexOf("</script>")), "cut.html")).files[0].problems).toMatchObject([
    { cause: expect.stringMatching(/cut off/) },
  ]);
});

describe("reviewers of one name", () => {
  const verdict = (passed) => [{ kind: "verdict", passed }];
  const stored = async ({ db }) => (await db.labels.toArray()).map(({ label }) => label);
  const said = async (one) =>
    (await stored(one)).map(({ reviewer, key, passed }) => `${reviewer} ${key} ${passed}`).sort();
  /** As release 0.1 wrote it. */
  const old = (key, passed, at) => ({ kind: "verdict", key, reviewer: "Ana", passed, at });

  test("stay two, there and back, and each changes only their own", async () => {
    const [one, other] = [fresh(), fresh()];
    await one.workspace.remark("k", "Ana", verdict(true), "set");
    await other.workspace.remark("k", "Ana", verdict(false), "set");
    await one.workspace.mergeLabels(await stored(other));
    await other.workspace.mergeLabels(await stored(one));
    expect(await said(one)).toEqual(["Ana (2) k false", "Ana k true"]);
    expect(await said(other)).toEqual(["Ana (2) k true", "Ana k false"]);
    await other.workspace.remark("k", "Ana", verdict(null), "set");
    expect(await one.workspace.mergeLabels(await stored(other))).toBe(1);
    expect(await said(one)).toEqual(["Ana (2) k null", "Ana k true"]);
    expect(await one.workspace.mergeLabels(await stored(other))).toBe(0);
  });

  test.each([1, 5, 9])("stay two in the release's labels, the second made at time %i", async (at) => {
    const one = fresh();
    for (const label of [old("k", true, 5), old("k", false, at), old("k", false, at), old("k", true, 5)])
      await one.workspace.mergeLabels([label]);
    expect(await said(one)).toEqual(["Ana (2) k false", "Ana k true"]);
  });

  test("are one where the release's copies share a label, and when she upgrades", async () => {
    const [one, other] = [fresh(), fresh()];
    const later = [old("j", true, 1), old("k", false, 3)];
    await one.workspace.mergeLabels([old("j", true, 1), old("k", true, 2), ...later]);
    expect(await said(one)).toEqual(["Ana j true", "Ana k false"]);
    await other.workspace.mergeLabels(later);
    for (const key of "jk") await other.workspace.remark(key, "Ana", verdict(null), "set");
    await one.workspace.mergeLabels(await stored(other));
    expect(await said(one)).toEqual(["Ana j null", "Ana k null"]);
  });

  test("stay two where a namesake on the release writes over my link", async () => {
    const one = fresh();
    for (const key of "jk") await one.workspace.remark(key, "Ana", verdict(true), "set");
    const [j, k] = (await stored(one)).map(({ by: _, ...label }) => label);
    for (const _ of "12") await one.workspace.mergeLabels([j, old("k", false, k.at + 1)]);
    expect(await said(one)).toEqual(["Ana (2) k false", "Ana j true", "Ana k true"]);
  });

  test("a new name takes my labels along, old copies add none, and a colleague follows", async () => {
    const [one, other] = [fresh(), fresh()];
    await one.workspace.mergeLabels([old("j", true, 1)]);
    await one.workspace.remark("k", "Ana", verdict(true), "set");
    const sent = await stored(one);
    await other.workspace.mergeLabels(sent);
    await one.workspace.reviewAs("Ana K", "Ana");
    await one.workspace.remark("j", "Ana K", verdict(false), "set");
    for (const copy of [sent, [old("j", true, 1)]]) expect(await one.workspace.mergeLabels(copy)).toBe(0);
    await other.workspace.mergeLabels(await stored(one));
    for (const each of [one, other]) expect(await said(each)).toEqual(["Ana K j false", "Ana K k true"]);
  });
});

describe("backup", () => {
  test("round-trips exactly, and restoring twice adds nothing", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyRecord, { minLength: 1, maxLength: 3 }), anyLabels("k"), async (records, labels) => {
        const [from, to] = [fresh(), fresh()];
        await from.add(jsonl(records));
        const [{ key }] = await from.rows();
        await from.workspace.mergeLabels(labels.map((label) => ({ ...label, key })));
        await from.workspace.save({
          settings: { fileConditions: new Map([["a", "full"]]) },
          thresholds: { growthRatio: 2 },
        });
        const text = await (await backUp(from.db)).text();
        await to.restore(text);
        expect(await to.rows()).toEqual(await from.rows());
        expect(await to.restore(text)).toMatchObject({ conversations: 0, labels: 0 });
        const parsed = (backup) =>
          backup
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line));
        expect(parsed(await (await backUp(to.db)).text())).toEqual(parsed(text));
      }),
      { seed: 6, numRuns: 15 },
    );
  });

  test("a dataset and a file whose names are taken get numbers, and keep their settings", async () => {
    const [from, to] = [fresh(), fresh()];
    await from.add(jsonl([{ id: "theirs", messages: exchange }]));
    await from.add(zipSync({ "in.jsonl": strToU8(jsonl([{ id: "zipped", messages: exchange }])) }), "b.zip");
    await from.workspace.save({
      settings: {
        fileModels: new Map([
          ["a", "m"],
          ["b.zip/in.jsonl", "z"],
        ]),
      },
    });
    await to.add(jsonl([{ id: "ours", messages: exchange }]));
    await to.add(jsonl([{ id: "plain", messages: exchange }]), "b.zip");
    await to.restore(await (await backUp(from.db)).text());
    expect((await to.rows()).map(({ id, file, model }) => [id, file, model]).sort()).toEqual([
      ["ours", "a", null],
      ["plain", "b.zip", null],
      ["theirs", "a (2)", "m"],
      ["zipped", "b.zip (2)/in.jsonl", "z"],
    ]);
    const { datasets } = await to.workspace.catalogue();
    expect(datasets.map(({ name }) => name).sort()).toEqual(["a", "a (2)", "b.zip", "b.zip (2)"]);
  });

  test("renamed topics and a kind's threshold come with it", async () => {
    const [from, to] = [fresh(), fresh()];
    const topicsIn = ({ workspace }) => workspace.choices(ALL, "topic");
    await from.add(jsonl([...supportChats(6), ...failedCancellations(3)]));
    await from.workspace.renameTopic("cancel, subscription", "Churn");
    await from.workspace.save({ thresholds: { kindConfidence: { unrecovered_error: 1 } } });
    await to.restore(await (await backUp(from.db)).text());
    expect((await to.rows()).flatMap(({ kindsFound }) => kindsFound)).not.toContain("unrecovered_error");
    expect(await topicsIn(to)).toContainEqual({ value: "Churn", conversations: 3 });
  });

  test("what an interrupted restore left is restored afresh", async () => {
    const { db, restore, rows } = fresh();
    await restore(BACKUP);
    const [whole, datasets] = [await rows(), await db.datasets.toArray()];
    await db.datasets.toCollection().modify({ state: "importing" });
    await db.reports.clear();
    expect(await restore(BACKUP)).toMatchObject({ conversations: 4 });
    expect([await rows(), await db.datasets.toArray()]).toEqual([whole, datasets]);
  });

  test("one of format version 1 still opens, with its stored records", async () => {
    const { restore, rows, workspace } = fresh();
    expect(await restore(BACKUP)).toMatchObject({ conversations: 4, labels: 4 });
    expect((await workspace.open((await rows())[0].ref)).conversation).toMatchObject({
      id: "menu",
      messages: { length: 8 },
      labels: { length: 4 },
    });
  });

  test.each([
    ["cut off", BACKUP.slice(0, BACKUP.lastIndexOf('{"part":"end"')), /cut off/],
    ["damaged", BACKUP.replace('"kind":"note"', '"kind":"?"'), /b\.jsonl, line \d+: "label\.kind"/],
    ["too new", BACKUP.replace('"turnscopeBackup":1', '"turnscopeBackup":2'), /newer Turnscope/],
    ["something else", jsonl([{ messages: exchange }]), /not a Turnscope backup/],
  ])("one that is %s changes nothing", async (_, text, message) => {
    const { db, restore } = fresh();
    await expect(restore(text)).rejects.toThrow(message);
    expect(await Promise.all(db.tables.map((table) => table.count()))).toEqual(db.tables.map(() => 0));
  });

  test("dropped as a transcript, it is named as a backup", async () => {
    expect((await fresh().add(BACKUP)).files[0].problems[0].cause).toMatch(/backup: restore it in Settings/);
  });
});
