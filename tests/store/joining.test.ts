import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { Pool } from "../../src/engine/pool.ts";
import { blockWorkOn } from "../../src/store/block-work.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { joinScores } from "../../src/store/scores.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { exchange } from "../build.ts";
import { jsonl } from "../data.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const file = (name, records) => ({ name, blob: new Blob([jsonl(records)]) });
const chats = file("chats", [{ id: "a", messages: exchange }]);
const scores = file("scores", [{ id: "a", score: 1 }]);

let db;
let serial = 0;
const add = (id, files, rest) => importFiles(db, { id, name: id, files, keepCopies: false, ...rest }, () => {});
const rows = async () => (await new Workspace(db).list(ALL, 0, 100)).rows;

beforeEach(() => {
  db = openDatabase(`joining${serial++}`);
});

describe("scores that are joined during an analysis show", () => {
  let joining;
  const joinOnce = () => (joining ??= joinScores(db, [scores], "d"));
  beforeEach(async () => {
    joining = undefined;
    await add("d", [chats]);
    await new Workspace(db).save({ thresholds: { growthRatio: 9 } });
  });

  test("in a block that it has passed", async () => {
    const { analyseBlock } = blockWorkOn(db);
    const work = { analyseBlock: (...block) => analyseBlock(...block).finally(joinOnce) };
    await reanalyse(db, () => {}, new Pool(work));
    expect(await rows()).toMatchObject([{ score: 1 }]);
    expect((await new Workspace(db).catalogue()).analysis).toBe("current");
  });

  test("in the block that it is reading", async () => {
    const slowOnce = (block) => {
      db.blocks.hook("reading").unsubscribe(slowOnce);
      return { ...block, source: { arrayBuffer: () => joinOnce().then(() => block.source.arrayBuffer()) } };
    };
    db.blocks.hook("reading", slowOnce);
    await reanalyse(db, () => {});
    expect(await rows()).toMatchObject([{ score: 1 }]);
  });
});

test("scores under the name of a transcript file leave that file known", async () => {
  await add("d", [chats]);
  await joinScores(db, [{ ...scores, name: chats.name }], "d");
  expect((await add("again", [chats])).dataset).toBeNull();
});

describe("a reviewer's copy of a conversation", () => {
  const fixture = (name) => ({ name, blob: new Blob([readFileSync(new URL(`../fixtures/${name}`, import.meta.url))]) });
  const [original, reviewed] = ["chat.jsonl", "conversations-v1.html"].map(fixture);

  test("gives only its labels when it comes with the original", async () => {
    expect((await add("d", [original, reviewed])).files[1]).toMatchObject({ merged: 1, conversations: 0 });
  });

  test("gives only its labels when its import is repeated", async () => {
    await add("d", [original]);
    await add("first", [reviewed, chats]);
    const { files } = await add("second", [reviewed, chats], { replaces: "first" });
    expect(files[0]).toMatchObject({ merged: 1, conversations: 0 });
  });

  test("is kept where the original is about to go", async () => {
    await add("dead", [original]);
    await db.datasets.update("dead", { state: "importing" });
    expect((await add("first", [reviewed])).files).toMatchObject([{ conversations: 1 }]);
    expect((await add("second", [reviewed], { replaces: "first" })).files).toMatchObject([{ conversations: 1 }]);
  });
});
