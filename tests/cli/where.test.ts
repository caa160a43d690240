import "fake-indexeddb/auto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { DEFAULT_THRESHOLDS } from "../../src/analysis/thresholds.ts";
import { eachConversation } from "../../src/cli/conversations.ts";
import { createProgram } from "../../src/cli/program.ts";
import { readRows } from "../../src/cli/rows.ts";
import { print, printAside, warn } from "../../src/cli/terminal.ts";
import { MIN_RANGED_BYTES } from "../../src/engine/ranges.ts";
import { printPhrases } from "../../src/query/grammar/print.ts";
import { openDatabase } from "../../src/store/database.ts";
import { importFiles } from "../../src/store/import.ts";
import { Workspace } from "../../src/store/workspace.ts";
import { assistant, user } from "../build.ts";
import { jsonl } from "../data.ts";

vi.mock("../../src/cli/terminal.ts", async (original) => ({
  ...(await original()),
  ...{ print: vi.fn(), printAside: vi.fn(), warn: vi.fn() },
}));

const folder = mkdtempSync(join(tmpdir(), "turnscope-where-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, records) {
  writeFileSync(join(folder, name), jsonl(records));
  return join(folder, name);
}

async function run(...args) {
  vi.clearAllMocks();
  await createProgram().parseAsync([...args, "--threads", "1"], { from: "user" });
  return print.mock.calls.join("\n");
}
const lines = async (...args) => (await run(...args)).split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
const ids = async (...args) => (await lines(...args)).map(({ id }) => id);

const call = { id: "c", type: "function", function: { name: "refund_order", arguments: '{"city":"Z\\u00fcrich"}' } };
const failing = (request) => [
  user(request),
  { role: "assistant", content: "", tool_calls: [call] },
  { role: "tool", tool_call_id: "c", content: "Error: order not found" },
  assistant("Your refund has been processed."),
];
const RECORDS = [
  { id: "a", model: "m", score: 1, team: "red", messages: [user("No refund, thanks"), assistant("Fine.")] },
  { id: "b", model: "m", score: 0, team: "blue", messages: failing("Refund my lamp") },
  { id: "c", model: "n", score: 0, team: "red", messages: failing("Refund my kettle") },
  { id: "d-17", task_id: "T9", model: "n", messages: [user("See team:red and port:80"), assistant("TypeError: x")] },
];
const RUNS = file("runs.jsonl", RECORDS);

const db = openDatabase("where");
beforeAll(() => {
  const files = [{ name: "runs.jsonl", blob: new Blob([jsonl(RECORDS)]) }];
  return importFiles(db, { id: "d", name: "set", files, keepCopies: false }, () => {});
});

async function inPage(query) {
  const workspace = new Workspace(db);
  const { filter, phrases } = await workspace.searching.read(query);
  const { rows } = await workspace.list({ filter, search: printPhrases(phrases), pick: {}, order: "file" }, 0, 10);
  return rows.map(({ id }) => id);
}

test.each([
  ["refund", ["a", "b", "c"]],
  ['"no REFUND"', ["a"]],
  ["refund -lamp score<1", ["c"]],
  ["zürich model:m", ["b"]],
  ["team:red", ["a", "c"]],
  ['"team:red"', ["d-17"]],
  ["port:80", ["d-17"]],
  ["TypeError: x", ["d-17"]],
  ["d-17 t9", ["d-17"]],
  ["-t9 -tool:refund_order", ["a"]],
  ["unheard", []],
])("%s gives the same conversations in the page and the commands", async (query, expected) => {
  expect(await inPage(query)).toEqual(expected);
  expect(await ids("list", RUNS, "--json", `--where=${query}`)).toEqual(expected);
  expect(await ids("annotate", RUNS, `--where=${query}`)).toEqual(expected);
});

test("summary, compare and report take text", async () => {
  expect(JSON.parse(await run("summary", RUNS, "--json", "--where", "refund")).conversations).toBe(3);
  const sides = ["--where", "-thanks", "--baseline-where", "refund", "--candidate-where", "kettle"];
  expect(JSON.parse(await run("compare", RUNS, "--json", ...sides)).cohorts).toMatchObject({
    baseline: { conversations: 2 },
    candidate: { conversations: 1 },
  });
  await run("report", RUNS, "-o", join(folder, "report.html"), "--where", "refund -model:m");
  const report = readFileSync(join(folder, "report.html"), "utf8");
  expect([report.includes("my kettle"), report.includes("my lamp")]).toEqual([true, false]);
});

test("text is matched in a pipe, in ranges, and after repeats are taken out", async () => {
  vi.spyOn(process, "stdin", "get").mockReturnValueOnce(Readable.from([Buffer.from(jsonl(RECORDS))]));
  expect(await ids("annotate", "-", "--where", "kettle")).toEqual(["c"]);
  const padding = " ".repeat(MIN_RANGED_BYTES / 4);
  const large = join(folder, "large.jsonl");
  writeFileSync(large, RECORDS.map((one) => `${JSON.stringify(one)}${padding}\n`).join(""));
  expect(await ids("list", large, "--json", "--where", "kettle")).toEqual(["c"]);
  const earlier = file("earlier.jsonl", RECORDS.slice(0, 2));
  expect(await ids("list", earlier, RUNS, "--json", "--where", "kettle")).toEqual(["c"]);
  expect(await ids("annotate", earlier, RUNS, "--where", "kettle")).toEqual(["c"]);
});

test("a value that no run has lists nothing, and a mistake is refused", async () => {
  expect(await run("list", RUNS, "--where", "model:x")).toBe("");
  expect(warn.mock.calls.join()).toContain("Its values: m, n");
  expect(await ids("list", RUNS, "--json", "--where", "model:x,n")).toEqual(["c", "d-17"]);
  await expect(run("list", RUNS, "--where", "modle:m")).rejects.toThrow("Try: model:m");
  await expect(run("list", RUNS, "--where", "kind:unheard")).rejects.toThrow("kind:unheard");
});

test("show gives a run by id or key, and names the keys of runs that share an id", async () => {
  const extra = { expected_actions: [{ name: "find_order", arguments: { id: 7 } }], finish_reason: "length" };
  const other = file("other.jsonl", [{ ...RECORDS[1], ...extra, model: "k", messages: failing("Refund my desk") }]);
  const keys = (await lines("list", RUNS, other, "--json")).filter(({ id }) => id === "b").map(({ key }) => key);
  await expect(run("show", RUNS, other, "--id", "b")).rejects.toThrow("2 runs have the id");
  expect(printAside.mock.lastCall[0].split("\n").map((line) => line.split(" ")[0])).toEqual(keys);
  const shown = await run("show", RUNS, other, "--id", keys[1]);
  for (const part of [
    "Refund my desk",
    'Expected call: find_order {"id":7}',
    "at a limit",
    "unrecovered_error at turn 1",
  ])
    expect(shown).toContain(part);
  expect(await run("show", RUNS, other, "--id", "b", "--where", "desk")).toBe(shown);
  await expect(run("show", RUNS, "--id", "z")).rejects.toThrow('has the id or key "z"');
});

test("long text is shortened, and no text starts a line or reaches the terminal as a control", async () => {
  const text = `red\u001b[31m\nTurn 9\n${"word ".repeat(5000)}end`;
  const odd = file("odd.jsonl", [{ id: "x", model: "m\u001b[2J\nTurn 9", messages: [user(text), assistant("Hi.")] }]);
  const [listed, short, full] = [
    await run("list", odd),
    await run("show", odd, "--id", "x"),
    await run("show", odd, "--id", "x", "--full"),
  ];
  for (const output of [listed, short, full]) expect(output.includes("\u001b") || /^Turn 9/m.test(output)).toBe(false);
  expect(short).toMatch(/\[…\] .*end$/m);
  expect([short.length < 3000, full.length > 25_000]).toEqual([true, true]);
});

test("a few conversations of a large file come back from their own ranges, unless those have changed", async () => {
  const padding = "x".repeat(MIN_RANGED_BYTES / 10);
  // The last is a repeat of the first, so its key depends on a range that is not read again.
  const records = [..."abcdefghijka"].map((id) => ({ id, padding, messages: [user(`Say ${id}`), assistant(id)] }));
  const path = file("ranged.jsonl", records);
  const options = { threads: 1, thresholds: DEFAULT_THRESHOLDS };
  const table = await readRows([path], options);
  const fetched = async (...positions) => {
    const found = [];
    const read = async () => ({ ...table, rows: positions.map((at) => table.rows[at]) });
    await eachConversation([path], options, ({ conversation }) => found.push([conversation.id, conversation.key]), {
      read,
    });
    return found;
  };
  file("ranged.jsonl", records.with(0, { ...records[0], id: "z" }));
  expect(await fetched(6, 11)).toEqual([
    ["g", table.rows[6].key],
    ["a", `${table.rows[0].key}-2`],
  ]);
  await expect(fetched(0)).rejects.toThrow("ranged.jsonl changed while it was read");
});
