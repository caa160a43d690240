import "fake-indexeddb/auto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { watchingOffer } from "../../src/cli/watch/offer.ts";
import { localPool } from "../../src/store/block-pool.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { feedAt } from "../../src/store/watch/feed.ts";
import { FileReader } from "../../src/store/watch/file-reader.ts";
import { Follower } from "../../src/store/watch/follower.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { jsonl } from "../data.ts";
import { assistant, calling, chat, otlp, result, span, tool, user } from "../formats/traces/spans.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const WATCH = { source: "source", name: "logs", collects: false };
const cleanUps = [];
let serial = 0;

afterEach(() => {
  for (const cleanUp of cleanUps.splice(0)) cleanUp();
});

async function rowsIn(workspace) {
  workspace.noticeChanges();
  return (await workspace.list(ALL, 0, 1000)).rows;
}

const essence = (rows) =>
  rows.map(({ key, id, turnCount, score, findings }) => JSON.stringify({ key, id, turnCount, score, findings })).sort();

/** A folder behind the command's own routes, and a page's store that follows it. `small` is the size up to which a file may be read again. */
async function watching({ small, named } = {}) {
  const folder = join(fs.mkdtempSync(join(tmpdir(), "watch-")), "logs");
  const path = (name) => join(folder, name);
  fs.mkdirSync(folder);
  if (named) fs.writeFileSync(path(named), "");
  const { offer } = await watchingOffer([named ? path(named) : folder]);
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    offer(pathname.slice(1), searchParams, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUps.push(
    () => server.close(),
    () => fs.rmSync(dirname(folder), { recursive: true }),
  );
  const real = feedAt(`http://127.0.0.1:${server.address().port}/`);
  const counted = async (fetched) => {
    self.fetched += (await fetched)?.blob.size ?? 0;
    return fetched;
  };
  const feed = { ...real, read: (...wanted) => counted(real.read(...wanted)) };
  const db = openDatabase(`watch${serial++}`);
  const workspace = new Workspace(db);
  let follower;
  let clock = 1_700_000_000;
  const written = (write) => (name, records) => {
    fs.mkdirSync(dirname(path(name)), { recursive: true });
    write(path(name), Array.isArray(records) ? jsonl(records) : records);
    fs.utimesSync(path(name), ++clock, clock);
    return self.rows();
  };
  const self = {
    db,
    path,
    workspace,
    fetched: 0,
    append: written(fs.appendFileSync),
    write: written(fs.writeFileSync),
    reload() {
      follower = new Follower(db, localPool(db), feed, WATCH, new FileReader(feed, small));
    },
    async rows() {
      await follower.catchUp((await feed.list(0)).files, (status) => Object.assign(self, { status }));
      return rowsIn(workspace);
    },
    report: async (name) => (await workspace.report(self.status.dataset)).find((one) => one.name.endsWith(name)),
    async expectAsImported() {
      const fresh = openDatabase(`watch${serial++}`);
      const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path(name)).isFile());
      const files = names
        .sort()
        .map((name) => ({ name: `logs/${name}`, blob: new Blob([fs.readFileSync(path(name))]) }));
      await importFiles(fresh, { id: "fresh", name: "logs", files, keepCopies: false }, () => {});
      const rows = await self.rows();
      expect(essence(rows)).toEqual(essence(await rowsIn(new Workspace(fresh))));
      expect((await db.datasets.get(self.status.dataset)).conversations).toBe(rows.length);
    },
    note: (key, turn = 1) =>
      workspace.remark(key, "Ann", [{ kind: "note", turn, id: "n", text: "odd", quote: "" }], "set"),
  };
  self.reload();
  return self;
}

const said = (turns, topic = "tea") =>
  Array.from({ length: turns }, (_, at) => [user(`${topic} ${at}?`), assistant(`${topic} ${at}.`)]).flat();
const run = (id, turns = 1, rest = {}) => ({ id, messages: said(turns, id), ...rest });
const unnamed = (topic, turns = 1) => ({ messages: said(turns, topic) });
const ids = (rows) => rows.map(({ id }) => id).sort();
const notes = (rows) => rows.flatMap(({ labels }) => labels.map(({ turn, text }) => `${turn} ${text}`)).sort();

test("a half-written line waits, a broken one is reported by its line, and only new bytes are fetched", async () => {
  const page = await watching();
  const [first, second] = [jsonl([run("a"), run("b")]), jsonl([{ ...run("é€"), n: 1 }])].map((text) =>
    Buffer.from(text),
  );
  await page.write("app.jsonl", first);
  expect(ids(await page.append("app.jsonl", second.subarray(0, 10)))).toEqual(["a", "b"]);
  expect(page.status).toMatchObject({ skipped: 0, waiting: ["logs/app.jsonl, line 3: the line is not finished yet"] });
  expect(ids(await page.append("app.jsonl", second.subarray(10, -1)))).toEqual(["a", "b", "é€"]);
  await page.append("app.jsonl", '\n{"id": oops}\n');
  page.reload();
  const before = page.fetched;
  await page.append("app.jsonl", [run("a")]);
  expect(before).toBe(first.length + second.length + 13);
  expect(await page.report("app.jsonl")).toMatchObject({ conversations: 4, problems: [{ kind: "skipped", line: 4 }] });
  await page.expectAsImported();
});

describe("a conversation that grows stays one, with its note", () => {
  const message = (role, text, at) => ({ conversation_id: "c", role, text, at });
  const claude = (turns) =>
    said(turns).map(({ role, content }, at) => ({
      type: role,
      uuid: `u${at}`,
      parentUuid: at ? `u${at - 1}` : null,
      sessionId: "s",
      message: { role, content, id: `m${at}` },
    }));
  const request = (turn) => ({
    session_id: "s",
    request: { model: "m", messages: said(turn).slice(0, -1) },
    response: { choices: [{ message: said(turn).at(-1) }] },
  });
  const WAYS = {
    "written again at length": (page, turn) => page.append("a.jsonl", [run("a", turn)]),
    "a row for each message": (page, turn) =>
      page.append("a.jsonl", [message("user", `q${turn}`), message("assistant", `r${turn}`)]),
    "a log of requests": (page, turn) => page.append("a.jsonl", [request(turn)]),
    "an agent's session": (page, turn) => page.append("s.jsonl", claude(turn).slice(-2)),
    "spans in a file each": (page, turn) =>
      page.write(
        `${turn}.json`,
        JSON.stringify(otlp(chat(`t${turn}`, turn, said(turn).slice(0, -1), said(turn).at(-1))), null, 2),
      ),
    "a rewritten file with no id": (page, turn) =>
      page.write("a.json", JSON.stringify([unnamed("tea", turn)], null, 2)),
    "a table": (page, turn) =>
      page.append("a.csv", `${turn === 1 ? "conversation_id,role,text\n" : ""}c,user,q${turn}\nc,assistant,r${turn}\n`),
  };
  const cases = [
    ...Object.keys(WAYS).map((way) => [way, undefined]),
    ["a row for each message", 0],
    ["a log of requests", 0],
  ];
  test.each(cases)("%s, read again up to %s bytes", async (way, small) => {
    const page = await watching({ small });
    const [{ key }] = await WAYS[way](page, 1);
    await page.note(key);
    await WAYS[way](page, 2);
    page.reload();
    await WAYS[way](page, 3);
    // The reviewer still has the first state open.
    await page.workspace.remark(key, "Ann", [{ kind: "note", turn: 2, id: "m", text: "late", quote: "" }], "set");
    const before = page.fetched;
    const rows = await WAYS[way](page, 4);
    if (!way.includes("file")) expect(page.fetched - before).toBeLessThan(450);
    expect(rows.map(({ turnCount }) => turnCount)).toEqual([4]);
    expect(notes(rows)).toEqual(["1 odd", "2 late"]);
    expect((await page.workspace.open(key)).row.key).toBe(rows[0].key);
    await page.expectAsImported();
  });
});

test("a sub-agent's file joins its session, whichever comes first", async () => {
  const line = (type, uuid, parentUuid, isSidechain) => ({
    type,
    uuid,
    parentUuid,
    sessionId: "s",
    isSidechain,
    message: { role: type, content: uuid },
  });
  const page = await watching();
  await page.write("s/subagents/agent-1.jsonl", [line("user", "x", null, true), line("assistant", "y", "x", true)]);
  await page.write("s.jsonl", [line("user", "a", null, false), line("assistant", "b", "a", false)]);
  const [{ key }, ...others] = await page.append("s/subagents/agent-1.jsonl", [line("assistant", "z", "y", true)]);
  expect(others).toEqual([]);
  expect((await page.workspace.open(key)).source.text).toContain('"z"');
  await page.expectAsImported();
});

describe("spans", () => {
  const root = (trace, second) => span(trace, second, { "session.id": "talk" });
  const call = (trace, second, ...rest) => {
    const own = chat(trace, second, ...rest, { parent: second - (second % 10) });
    return { ...own, attributes: own.attributes.filter(({ key }) => key !== "gen_ai.conversation.id") };
  };
  const asked = [user("Where is it?"), calling("c1", "find")];
  const SPANS = [
    root("t1", 10),
    call("t1", 11, asked.slice(0, 1), asked[1]),
    tool("t1", 12, "find", { "gen_ai.tool.call.id": "c1", "gen_ai.tool.call.result": "here" }, { parent: 10 }),
    call("t1", 13, [...asked, result("c1", "here")], assistant("Here.")),
    root("t2", 20),
    call("t2", 21, [user("Thanks")], assistant("Welcome.")),
  ];

  test("late, reordered and retried, across files and reloads, make one conversation", async () => {
    const orders = fc.shuffledSubarray([...SPANS, ...SPANS.slice(1, 3)], { minLength: SPANS.length + 2 });
    for (const [at, order] of fc.sample(orders, { seed: 1, numRuns: 4 }).entries()) {
      const page = await watching();
      for (const [step, one] of order.entries()) {
        if (step === at % 4) page.reload();
        await page.append(`spans-${step >> 2}.jsonl`, [otlp(one)]);
      }
      expect(await page.rows()).toMatchObject([{ id: "talk", turnCount: 2 }]);
      await page.expectAsImported();
    }
  });

  test("a note follows its turn when an earlier turn comes late", async () => {
    const page = await watching();
    const [{ key }] = await page.append("spans.jsonl", [otlp(SPANS[5])]);
    await page.note(key);
    expect(notes(await page.append("spans.jsonl", [otlp(...SPANS.slice(0, 5))]))).toEqual(["2 odd"]);
  });

  test("with no session are joined by the history that they repeat, in any order", async () => {
    const page = await watching();
    const turn = (topic, at) =>
      call(`${topic}${at}`, at * 10 + 1, said(at, topic).slice(0, -1), said(at, topic).at(-1));
    for (const at of [3, 1, 2]) await page.append("spans.jsonl", [otlp(turn("tea", at), turn("milk", 4 - at))]);
    expect((await page.rows()).map(({ turnCount }) => turnCount)).toEqual([3, 3]);
    await page.expectAsImported();
  });

  test("with no content, say why nothing shows", async () => {
    const page = await watching();
    await page.append("spans.jsonl", [otlp(span("t", 1, { "gen_ai.operation.name": "chat" }))]);
    expect(page.status.waiting).toEqual([expect.stringContaining("content capture was off")]);
  });
});

describe("rotation loses nothing, and counts nothing twice", () => {
  const topics = (rows) =>
    rows
      .map(({ title }) => title.split(" ")[0])
      .sort()
      .join("");
  const ROTATIONS = {
    renamed: (page) => fs.renameSync(page.path("app.jsonl"), page.path("app.jsonl.1")),
    "copied and emptied": (page) => {
      fs.copyFileSync(page.path("app.jsonl"), page.path("app.jsonl.1"));
      fs.truncateSync(page.path("app.jsonl"));
    },
    packed: (page) => {
      fs.writeFileSync(page.path("app.jsonl.1.gz"), gzipSync(fs.readFileSync(page.path("app.jsonl"))));
      fs.rmSync(page.path("app.jsonl"));
    },
  };
  test.each([...Object.keys(ROTATIONS).map((way) => [way]), ["renamed", "app.jsonl"]])("%s %s", async (way, named) => {
    const page = await watching({ named });
    await page.write("app.jsonl", [unnamed("a"), unnamed("b")]);
    fs.appendFileSync(page.path("app.jsonl"), jsonl([unnamed("c")]));
    ROTATIONS[way](page);
    expect(topics(await page.append("app.jsonl", [unnamed("d")]))).toBe("abcd");
    page.reload();
    await page.append("app.jsonl", [unnamed("e")]);
    ROTATIONS[way](page);
    expect(topics(await page.append("app.jsonl", [unnamed("f")]))).toBe("abcdef");
  });
});

test("a rewritten file is followed: changed, deleted and emptied, but a labelled conversation is never dropped", async () => {
  const page = await watching();
  const runs = [..."abcdefg"].map((id) => run(id, 1, { score: 0 }));
  const [, { key }] = await page.write("runs.jsonl", runs);
  await page.note(key);
  const rows = await page.write("runs.jsonl", [
    { ...runs[2], score: 1 },
    { ...runs[3], messages: said(1, "other") },
    ...runs.slice(4),
  ]);
  expect(rows.map(({ id, score, title }) => `${id} ${score} ${title[0]}`).sort()).toEqual([
    "b 0 b",
    "c 1 c",
    "d 0 o",
    "e 0 e",
    "f 0 f",
    "g 0 g",
  ]);
  expect(await page.write("runs.jsonl", "")).toHaveLength(6);
  for (const one of runs) await page.append("runs.jsonl", [one]);
  expect(ids(await page.rows()).join("")).toBe("abcdefg");
});

test("a score beyond 1 puts the whole file on its scale, and a file of scores is joined as it grows", async () => {
  const page = await watching();
  await page.write("marked.jsonl", [run("m", 1, { score: 1 })]);
  await page.append("marked.jsonl", [run("n", 1, { score: 5 })]);
  await page.write("runs.jsonl", [run("a"), run("b")]);
  await page.write("scores.jsonl", [{ id: "a", score: 1 }]);
  await page.append("scores.jsonl", [
    { id: "b", score: 0 },
    { id: "c", score: 1 },
  ]);
  await page.append("runs.jsonl", [run("c")]);
  await reanalyse(page.db, () => {});
  expect(Object.fromEntries((await page.rows()).map(({ id, score }) => [id, score]))).toEqual({
    m: null,
    n: null,
    a: 1,
    b: 0,
    c: 1,
  });
});

test("a search is right about a block that was written again", async () => {
  const page = await watching();
  const hits = async () => ids((await page.workspace.list({ ...ALL, search: '"b 1"' }, 0, 9)).rows);
  await page.write("a.jsonl", [run("a"), run("b"), run("c")]);
  expect(await hits()).toEqual([]);
  await page.append("a.jsonl", [run("b", 2)]);
  expect(await hits()).toEqual(["b"]);
});

test("what was imported before counts once, and a deleted dataset is not brought back", async () => {
  const page = await watching();
  const files = [{ name: "logs/a.jsonl", blob: new Blob([jsonl([run("a"), run("b")])]) }];
  await importFiles(page.db, { id: "earlier", name: "logs", files, keepCopies: false }, () => {});
  expect(ids(await page.write("a.jsonl", [run("a"), run("b")]))).toEqual(["a", "b"]);
  expect(ids(await page.append("a.jsonl", [run("a", 2)]))).toEqual(["a", "b"]);
  await page.workspace.remove(page.status.dataset);
  await expect(page.append("a.jsonl", [run("c")])).rejects.toThrow("deleted");
});

test("a file that is no transcript is never served", async () => {
  const page = await watching();
  await page.write("secrets.json", '{"password": "x"}');
  expect(page.status.files).toBe(0);
});
