import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { ANALYSIS_VERSION } from "../../src/analysis/version.ts";
import { restore } from "../../src/store/backup/restore.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { LabStore } from "../../src/store/lab/lab-store.ts";
import { probe } from "../../src/store/probe.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { loadProfile, released } from "../profile.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const LINES = released("annotated.jsonl").trim().split("\n").map(JSON.parse);
const MENU = LINES.find(({ id }) => id === "menu");
let serial = 0;

async function upgraded() {
  const name = `released${serial++}`;
  await loadProfile([released("profile.txt"), name]);
  return openDatabase(name);
}

const add = (db, name, text) =>
  importFiles(db, { id: `d${serial++}`, name, files: [{ name, blob: new Blob([text]) }], keepCopies: false }, () => {});

/** The conversations as they are exported today. */
async function linesIn(db) {
  await reanalyse(db, () => {});
  const sharing = await new Workspace(db).sharing();
  const { rows } = await new Workspace(db).list(ALL, 0, 100);
  return sharing.lines(rows);
}

const essence = (lines) =>
  lines
    .map(({ key, id, score, labels, judgement, messages, turns }) => ({
      ...{ key, id, score, judgement },
      labels: labels.toSorted((a, b) => a.at - b.at),
      texts: messages.map(({ role, text }) => [role, text]),
      findings: turns
        .flatMap(({ index, findings }) => findings.map(({ mode, source }) => [index, mode, source]))
        .sort(),
    }))
    .sort((a, b) => a.key.localeCompare(b.key));

test("the release's export holds every sort of work", () => {
  expect(LINES).toHaveLength(18);
  expect(new Set(MENU.labels.map(({ kind }) => kind))).toEqual(new Set(["mode", "note", "tag", "verdict"]));
  expect(new Set(MENU.labels.map(({ present }) => present))).toEqual(new Set([true, false, null, undefined]));
  expect(LINES.find(({ id }) => id === "refund").score).toBe(0.25);
  expect(LINES.find(({ id }) => id === "capital").judgement.score).toBe(0.75);
});

test.each([
  ["profile", upgraded],
  [
    "profile, analysed again,",
    async () => {
      const db = await upgraded();
      await db.datasets.toCollection().modify({ stamp: { version: 0, thresholds: null } });
      await db.digests.clear();
      return db;
    },
  ],
  [
    "backup",
    async () => {
      const db = openDatabase(`released${serial++}`);
      await restore(db, "backup.jsonl", [new TextEncoder().encode(released("backup.jsonl"))]);
      return db;
    },
  ],
])("the release's %s opens whole", async (_, open) => {
  const db = await open();
  expect(essence(await linesIn(db))).toEqual(essence(LINES));
  const workspace = new Workspace(db);
  expect(await workspace.catalogue()).toMatchObject({ conversations: 18, judged: 4, thresholds: { growthRatio: 3 } });
  const { rows } = await workspace.list(ALL, 0, 100);
  expect(Object.fromEntries(rows.map(({ key, score }) => [key, score]))).toEqual(
    Object.fromEntries(LINES.map(({ key, score, judgement }) => [key, score ?? judgement.score])),
  );
  expect(await new LabStore(() => db).runs()).toMatchObject([{ state: "done", finished: 12 }]);
  const verlauf = [
    { wer: "Kundin", was: "And order 3?" },
    { wer: "Maschine", was: "It is late." },
  ];
  await add(db, "later.jsonl", JSON.stringify({ nr: 3, bewertung: { wert: 1 }, verlauf }));
  expect((await linesIn(db)).find(({ id }) => id === "3")).toMatchObject({ score: 1 });
});

test.each([
  ["annotated.jsonl", LINES],
  ["conversation.html", [MENU]],
])("the release's %s opens whole", async (name, lines) => {
  const db = openDatabase(`released${serial++}`);
  await add(db, name, released(name));
  expect(essence(await linesIn(db))).toEqual(essence(lines));
});

test("the release's link opens whole, and can be kept", async () => {
  const db = openDatabase(`released${serial++}`);
  const { line, turn, opened } = await (await new Workspace(db).sharing()).receive(released("link.txt").trim());
  expect([turn, opened.conversation.key, opened.conversation.labels]).toEqual([4, MENU.key, MENU.labels]);
  await add(db, "Shared link", line);
  expect(essence(await linesIn(db))).toEqual(essence([MENU]));
});

test("the store's version rises, which closes it in a tab of the release", async () => {
  await loadProfile([released("profile.txt"), "open"]);
  const older = await new Promise((resolve) => {
    indexedDB.open("open").onsuccess = ({ target }) => resolve(target.result);
  });
  older.onversionchange = () => older.close();
  await openDatabase("open").datasets.count();
  expect(() => older.transaction("digests", "readwrite")).toThrow();
  expect((await probe("open")).version).toBeGreaterThan(1);
});

test("a newer release's analysis is left as it is", async () => {
  const db = await upgraded();
  const stamp = { version: ANALYSIS_VERSION + 1, thresholds: null };
  for (const table of [db.datasets, db.digests]) await table.toCollection().modify({ stamp });
  const stored = () => Promise.all([db.datasets.toArray(), db.digests.toArray()]);
  const before = await stored();
  await reanalyse(db, () => {});
  expect(await stored()).toEqual(before);
  expect((await new Workspace(db).catalogue()).analysis).toBe("newer");
});
