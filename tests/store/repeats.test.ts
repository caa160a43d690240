import "fake-indexeddb/auto";
import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { MIN_RANGED_BYTES } from "../../src/engine/ranges.ts";
import { annotate, read } from "../../src/index.ts";
import { backUp } from "../../src/store/backup/back-up.ts";
import { restore } from "../../src/store/backup/restore.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { setScale } from "../../src/store/scales.ts";
import { undoJoin } from "../../src/store/scores.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { jsonl } from "../data.ts";
import { chat, log, OVERLAPS } from "../repeats.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const TAG = { kind: "tag", tag: "look", present: true };
const unscored = (size) => log(size, () => ({ score: undefined }));
let serial = 0;

function fresh() {
  const db = openDatabase(`repeats${serial++}`);
  const workspace = new Workspace(db);
  const rows = async () => {
    await reanalyse(db, () => {});
    workspace.noticeChanges();
    return (await workspace.list(ALL, 0, 100)).rows;
  };
  const add = (records, name = `f${serial++}`, keepCopies = false) => {
    const blob = new Blob([Array.isArray(records) ? jsonl(records) : records]);
    return importFiles(db, { id: `d${serial++}`, name, files: [{ name, blob }], keepCopies }, () => {});
  };
  const take = async (other) => restore(db, "b", [new Uint8Array(await (await backUp(other.db)).arrayBuffer())]);
  return { db, workspace, rows, add, take };
}

async function lineOf(record) {
  for await (const one of read(jsonl([record]), { file: "theirs.jsonl" })) return annotate(one);
}

test.each(OVERLAPS)("%s", async (_, files, conversations, turns) => {
  const { workspace, add, rows } = fresh();
  for (const file of files) await add(file);
  const all = await rows();
  const listed = (await workspace.catalogue()).conversations;
  expect([all.length, listed, sum(all, ({ steps }) => steps.length)]).toEqual([conversations, conversations, turns]);
});

test("a log that grew is one dataset, with the scores and the model that its first state was given", async () => {
  const { db, workspace, add, rows } = fresh();
  await add(unscored(2), "day1");
  await add("id,score\nr0,1\nr1,0\n", "scores.csv");
  await workspace.save({ settings: { fileModels: new Map([["day1", "m"]]) } });
  expect(await add(unscored(3), "day2")).toMatchObject({ repeated: 2, grown: 0, dataset: { conversations: 3 } });
  expect((await rows()).map(({ file, model, score }) => `${file} ${model} ${score}`)).toEqual([
    "day2 m 1",
    "day2 m 0",
    "day2 m null",
  ]);
  const [dataset, ...others] = (await workspace.catalogue()).datasets;
  await undoJoin(db, dataset.id, "scores.csv");
  expect([others, (await rows()).map(({ score }) => score)]).toEqual([[], [null, null, null]]);
});

test("a log that grew keeps its scale, and an export on that scale counts once", async () => {
  const { db, workspace, add, rows } = fresh();
  const rated = (size) => log(size, (at) => ({ score: at + 2 }));
  const { dataset } = await add(rated(2), "day1");
  await setScale(db, dataset.id, ["day1"], "1..5");
  await rows();
  const exported = await (await (await workspace.sharing()).exported(ALL, "jsonl", {})).text();
  expect((await add(rated(3))).files[0].problems).toEqual([]);
  await add(exported);
  expect((await rows()).map(({ score }) => score)).toEqual([0.25, 0.5, 0.75]);
});

test("a conversation that grew keeps its labels and its address, also in a store without signatures", async () => {
  const { db, workspace, add, rows } = fresh();
  await add([chat(1), ...log(2)]);
  const [{ key }] = await rows();
  await workspace.remark(key, "Ana", [TAG], "set");
  await db.blocks.toCollection().modify({ signed: undefined });
  expect(await add([chat(2)])).toMatchObject({ grown: 1 });
  await add([chat(3)]);
  expect((await rows()).map(({ id, labels }) => `${id} ${labels.length}`)).toEqual(["r0 0", "r1 0", "c 1"]);
  const other = fresh();
  await other.take({ db });
  await other.rows();
  for (const own of [workspace, other.workspace])
    expect((await own.open(key)).conversation).toMatchObject({ messages: { length: 6 }, labels: [TAG] });
  expect((await workspace.open((await rows())[0].ref)).conversation.id).toBe("r0");
});

test("a reviewer's labels on the shorter state reach the longer one", async () => {
  const { add, rows } = fresh();
  await add([chat(2)]);
  const line = await lineOf(chat(1));
  const result = await add([{ ...line, labels: [{ ...TAG, key: line.key, reviewer: "Ana", at: 1 }] }]);
  expect(result).toMatchObject({ dataset: null, grown: 1 });
  expect(await rows()).toMatchObject([{ steps: { length: 2 }, labels: [TAG] }]);
});

test.each([
  ["whole", (text) => text, 1],
  ["masked", (text) => text.replaceAll("Question 0", "[redacted]"), 1],
  ["masked and since grown", (text) => text.replaceAll("Question 0", "[redacted]"), 2],
])("a kept link, %s, gives way to its source in either order", async (_, mask, length) => {
  const files = [mask(JSON.stringify(await lineOf(chat(1)))), [chat(length)]];
  for (const order of [files, files.toReversed()]) {
    const { workspace, add, rows } = fresh();
    for (const file of order) await add(file);
    const [row, ...others] = await rows();
    const { messages } = (await workspace.open(row.ref)).conversation;
    expect([others, messages.length, messages[0].text]).toEqual([[], 2 * length, "Question 0 on a?"]);
  }
});

test("an export adds nothing when dropped back, and all its runs elsewhere", async () => {
  const [own, other] = [fresh(), fresh()];
  await own.add([...unscored(3), { messages: chat(1).messages }, { messages: chat(1).messages }]);
  await own.add(log(3, (at) => ({ score: undefined, ...(at === 2 && { messages: chat(1).messages }) })));
  await own.add("id,score,grader\nr0,1,Ana\n", "scores.csv");
  const before = await own.rows();
  const exported = await (await (await own.workspace.sharing()).exported(ALL, "jsonl", {})).text();
  expect(await own.add(exported)).toMatchObject({ dataset: null, repeated: 8 });
  expect(await own.rows()).toEqual(before);
  expect((await other.add(exported)).dataset.conversations).toBe(8);
});

test("a file whose records counted elsewhere is read in full once those are deleted", async () => {
  const { workspace, add, rows } = fresh();
  const { dataset } = await add(log(4));
  await add(log(5).slice(2));
  await workspace.remove(dataset.id);
  await add(log(5).slice(2));
  expect((await rows()).map(({ id }) => id)).toEqual(["r2", "r3", "r4"]);
});

test("a log that is read in ranges counts once too", async () => {
  const { add, rows } = fresh();
  const padded = (size) => log(size, () => ({ tools: ["x".repeat(MIN_RANGED_BYTES / 8)] }));
  await add(padded(9));
  expect(await add(padded(12).slice(4))).toMatchObject({ repeated: 5 });
  expect(await rows()).toHaveLength(12);
}, 30_000);

describe("a restore", () => {
  test.each([
    [4, 6, 2],
    [6, 4, 0],
  ])("onto %i records of a backup of %i adds %i", async (here, there, added) => {
    const [from, to] = [fresh(), fresh()];
    await from.add(log(there));
    await to.add(log(here));
    expect(await to.take(from)).toMatchObject({ conversations: added, repeated: 4 });
    expect(await to.rows()).toHaveLength(6);
  });

  test("brings joined scores to transcripts that are here, and replaces none", async () => {
    const [from, to] = [fresh(), fresh()];
    for (const { add } of [from, to]) await add(unscored(3));
    await from.add("id,score\nr0,1\nr1,1\n", "scores.csv");
    await to.add("id,score\nr1,0\n", "scores.csv");
    await to.take(from);
    expect((await to.rows()).map(({ score }) => score)).toEqual([1, 0, null]);
  });

  test("keeps the copies that its workspace was asked to keep", async () => {
    const [from, to] = [fresh(), fresh()];
    await from.add(log(2));
    await from.add(log(2), "again", true);
    await to.add([chat(1)]);
    expect(await to.take(from)).toMatchObject({ conversations: 4 });
  });

  test("leaves the thresholds of a workspace in use, and offers the backup's", async () => {
    const [from, to, empty] = [fresh(), fresh(), fresh()];
    await from.workspace.save({ thresholds: { minConfidence: 0.9 } });
    await to.add([chat(1)]);
    for (const { workspace } of [to, empty]) await workspace.save({ thresholds: { growthRatio: 3 } });
    const before = (await to.workspace.catalogue()).thresholds;
    expect((await to.take(from)).untaken.thresholds).toEqual({ growthRatio: 1.5, minConfidence: 0.9 });
    expect((await to.workspace.catalogue()).thresholds).toEqual(before);
    await empty.take(from);
    expect((await empty.workspace.catalogue()).thresholds).toMatchObject({ growthRatio: 3, minConfidence: 0.9 });
  });
});

test("the text of a run that counts elsewhere leaves the store", async () => {
  const { db, add, rows } = fresh();
  await add(log(4), "early");
  expect(await add(log(9).slice(2), "late")).toMatchObject({ repeated: 2, from: ["early"], into: ["late"] });
  const stored = await Promise.all((await db.blocks.toArray()).map(({ source }) => source.text()));
  expect(stored.join("").match(/"id":"r\d"/g)).toHaveLength(9);
  expect((await rows()).map(({ id }) => id).sort()).toEqual(log(9).map(({ id }) => id));
});

test("a field that gives the score is not used in a later import that has it on another scale", async () => {
  const { workspace, add, rows } = fresh();
  await add(log(2, (at) => ({ model: "a", stars: at })));
  await workspace.save({ settings: { scoreField: "stars" } });
  await add(log(2, (at) => ({ model: "b", stars: 1 + 4 * at })));
  expect((await rows()).map(({ score }) => score)).toEqual([0, 1, null, null]);
});
