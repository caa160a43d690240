import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { annotate, read } from "../../src/index.ts";
import { DEFAULT_REDACTION } from "../../src/share/secrets.ts";
import { backUp } from "../../src/store/backup/back-up.ts";
import { restore } from "../../src/store/backup/restore.ts";
import { blockOf } from "../../src/store/blocks.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { reanalyse } from "../../src/store/reanalyse.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { assistant, user } from "../build.ts";
import { hex } from "../keys.ts";

const ALL = { filter: {}, search: "", pick: {}, order: "file" };
const KEY = hex(32);
const CHAT = { id: "a", messages: [user("Hello"), assistant("Hi.")] };
let serial = 0;

async function imported(text, name = "a.jsonl") {
  const db = openDatabase(`credentials${serial++}`);
  await importFiles(db, { id: "d", name, files: [{ name, blob: new Blob([text]) }], keepCopies: false }, () => {});
  return db;
}

async function stored(db) {
  const sources = await Promise.all((await db.blocks.toArray()).map(({ source }) => source.text()));
  return JSON.stringify([sources, await Promise.all(db.tables.map((table) => table.toArray()))]);
}

async function opened(db) {
  const workspace = new Workspace(db);
  return workspace.open((await workspace.list(ALL, 0, 1)).rows[0].ref);
}

async function written(db) {
  const sharing = await new Workspace(db).sharing();
  const files = [backUp(db), ...["jsonl", "csv", "html"].map((type) => sharing.exported(ALL, type, DEFAULT_REDACTION))];
  return (await Promise.all(files.map(async (file) => (await file).text()))) + (await opened(db)).source.text;
}

async function annotated(text, file = "a.jsonl") {
  for await (const conversation of read(text, { file })) return annotate(conversation);
}

test.each([
  { api_key: KEY },
  { metadata: { "OpenAI API Key": KEY } },
  { a: { b: { c: [{ apiKey: KEY }] } } },
  { headers: { Authorization: `Bearer ${KEY}` } },
  { headers: { "X-Api-Key": [KEY], Cookie: `session=${KEY}; theme=dark` } },
  { headers: [["proxy-authorization", `Basic ${KEY}`]] },
  { headers: [{ name: "Authorization", value: `Bearer ${KEY}` }] },
  { headers: `Accept: */*\nAuthorization: Bearer ${KEY}` },
  { tags: [{ key: "http.request.header.authorization", value: { arrayValue: { values: [{ stringValue: KEY }] } } }] },
  { parameters: JSON.stringify({ api_key: KEY }) },
  { parameters: `{'api_key': '${KEY}'}` },
  { api_keys: { mistral: KEY } },
  { api_key: KEY, note: `Incorrect key provided ${KEY}.` },
  { env: { HF_TOKEN: KEY } },
  { url: `https://example.com/v1?key=${KEY}` },
  { url: `https://ana:${KEY}@example.com/v1` },
])("the credential of record %# is neither stored nor written, and is no part of its identity", async (extra) => {
  const text = JSON.stringify({ ...CHAT, ...extra, region: "eu" });
  const [db, line] = [await imported(text), await annotated(text)];
  expect((await stored(db)) + (await written(db)) + JSON.stringify(line)).not.toContain(KEY);
  const { key } = await annotated(JSON.stringify(CHAT));
  for (const one of [line, (await opened(db)).conversation])
    expect(one).toMatchObject({ key, metadata: { region: "eu" } });
});

test("nor is a table's column of keys", async () => {
  const text = `conversation_id,role,content,API Key\na,user,Hello,${KEY}\na,assistant,Hi.,${KEY}\n`;
  const db = await imported(text, "a.csv");
  expect((await stored(db)) + (await written(db)) + JSON.stringify(await annotated(text, "a.csv"))).not.toContain(KEY);
  expect((await opened(db)).conversation.messages).toMatchObject([{ text: "Hello" }, { text: "Hi." }]);
});

test("the conversation, a tool's schema and fields that only sound secret stay as they were written", async () => {
  const call = { type: "tool_use", id: "t", name: "get", input: { api_key: KEY } };
  const text = JSON.stringify({
    messages: [user(`Use api_key=${KEY}`), { role: "assistant", content: [call] }],
    tools: [
      { name: "get", input_schema: { properties: { api_key: { type: "string" } }, required: ["api_key", "city"] } },
    ],
    ...{ prior_authorization: "approved", secret: "apple", logprobs: [{ token: "Hello" }], api_key: "EMPTY" },
  });
  expect((await opened(await imported(text))).source.text).toBe(text);
});

test("a key that an earlier release stored is never shown, and is gone once its block is analysed", async () => {
  const db = await imported([CHAT, { ...CHAT, id: "b" }].map((one) => JSON.stringify(one)).join("\n"));
  const [{ records }] = await db.blocks.toArray();
  const joined = { score: 1, metadata: { api_key: KEY, grader: "x" } };
  const old = records.map((record, at) => ({
    ...record,
    joined,
    text: JSON.stringify({ api_key: KEY, ...CHAT, id: "ab"[at] }),
  }));
  await db.blocks.put(blockOf("d", 0, old));
  const stamp = { version: 8, thresholds: null };
  for (const table of [db.datasets, db.digests]) await table.toCollection().modify({ stamp });
  expect(await stored(db)).toContain(KEY);
  expect(await (await backUp(db)).text()).not.toContain(KEY);
  await reanalyse(db, () => {});
  expect((await stored(db)) + (await written(db))).not.toContain(KEY);
  const { rows } = await new Workspace(db).list(ALL, 0, 9);
  const again = await Promise.all(rows.map(async ({ ref }) => (await new Workspace(db).open(ref)).conversation));
  expect(again).toMatchObject(
    records.map(({ key }, at) => ({ key, id: "ab"[at], score: 1, metadata: { grader: "x" } })),
  );
});

test("a key in an earlier release's backup is not restored", async () => {
  const backup = await (await backUp(await imported(JSON.stringify({ ...CHAT, api_key: KEY })))).text();
  expect(backup).toContain("[redacted]");
  const db = openDatabase(`credentials${serial++}`);
  await restore(db, "backup.jsonl", [new TextEncoder().encode(backup.replace("[redacted]", KEY))]);
  expect([await db.blocks.count(), (await stored(db)).includes(KEY)]).toEqual([1, false]);
});
