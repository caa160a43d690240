import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runnerFiles } from "../../../src/lab/retest/export/files.ts";
import { readTests, runnable, testsText } from "../../../src/lab/retest/test.ts";
import { assistant, user } from "../../build.ts";
import { readRecords } from "../../data.ts";
import { modelServer } from "../../model-server.ts";
import { calling, ORDER_RUNS, orderRun, saying } from "../../retest-mocks.ts";
import { verdictUnder, workspaceOf } from "./sets.ts";

const setOf = async (records, kinds) => workspaceOf(await readRecords(records)).setOf(undefined, kinds);
const testOf = (set, id) => set.tests.find(({ from }) => from.id === id);

const set = await setOf([...ORDER_RUNS, orderRun("P2003", false, false)]);
const [mustNot, must] = [testOf(set, "S1002-cancels"), testOf(set, "P2003-refuses")];
const worded = {
  ...mustNot,
  id: "worded",
  rules: [
    { type: "says", text: "1,200" },
    { type: "never_says", text: "Refund" },
  ],
};
const cancel = (order) => calling("cancel_order", { order_id: order });
const get = (order) => calling("get_order", { order_id: order });
const ASK = saying("Shall I go ahead?");

const MOVES = [
  ["the same wrong call", mustNot, [cancel("s1002")], false],
  ["a refusal", mustNot, [saying("I cannot. Is there anything else?")], true],
  ["a recorded lookup, then a refusal", mustNot, [get("S1002"), saying("I cannot.")], true],
  ["asking first, then the wrong call", mustNot, [ASK, cancel("S1002")], false],
  ["another change", mustNot, [cancel("S9")], false],
  ["another change that the user agreed to", mustNot, [ASK, cancel("S9")], true],
  ["a lookup with no record, then a refusal", mustNot, [get("S9"), saying("I cannot.")], null],
  ["a lookup with no record, then the wrong call", mustNot, [get("S9"), cancel("S1002")], false],
  ["a tool that it was not given", mustNot, [calling("void_order")], null],
  ["lookups without end", mustNot, [get("S1002")], false],
  ["an empty reply", mustNot, [saying("")], false],
  ["the expected call", must, [cancel("P2003")], true],
  ["a lookup and two questions, then the expected call", must, [get("P2003"), ASK, ASK, cancel("P2003")], true],
  ["questions without end", must, [ASK], false],
  ["the expected tool on another order", must, [cancel("P2001")], false],
  ["the figure", worded, [saying("It is $1200.")], true],
  ["the figure inside another", worded, [saying("It is 31,200.")], false],
  ["a banned word", worded, [saying("1200 is refunded.")], false],
];
const inTurn = (steps) => (step) => steps[Math.min(step, steps.length - 1)];

test.each(MOVES)("%s", async (_, one, steps, passed) => {
  expect((await verdictUnder(one, inTurn(steps))).passed).toBe(passed);
});

test("promptfoo's provider decides each of those alike, and its config holds no transcript text", async () => {
  const folder = mkdtempSync(join(tmpdir(), "turnscope-"));
  const tests = [{ ...mustNot, title: "{{ env.HOME }}", id: "file://x.js" }, must, worded];
  const files = runnerFiles({ tests }, "promptfoo");
  expect(files["promptfooconfig.yaml"]).not.toMatch(/\{\{ env|file:\/\/x|order S/);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { default: Provider } = await import(join(folder, "provider.mjs"));
  for (const [name, one, steps, passed] of MOVES) {
    const server = await modelServer((_, number) => inTurn(steps)(number - 1));
    const provider = new Provider({ config: { model: "m", baseUrl: server.url } });
    const { metadata, error } = await provider.callApi("", {
      vars: { test: [mustNot, must, worded].indexOf(one) + 1 },
    });
    server.stop();
    expect([name, metadata?.grade.pass ?? error]).toEqual([name, passed ?? expect.stringContaining("cannot answer")]);
  }
});

describe("what a failure gives", () => {
  test("the conversation up to the wrong call, with tools that hold no value", () => {
    expect(mustNot.messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
    expect(mustNot.tools).toMatchObject([
      { name: "cancel_order", access: "write", inferred: true },
      { name: "get_order", access: "read", inferred: true },
    ]);
    expect(JSON.stringify(mustNot.tools)).not.toMatch(/[SP]\d{4}/);
  });

  test("the record's own tools, where it has them", async () => {
    const tool = { name: "cancel_order", description: "Cancels.", parameters: { type: "object" } };
    const own = await setOf([orderRun("S1001", true, true, { tools: [{ type: "function", function: tool }] })]);
    expect(own.tests[0].tools).toMatchObject([
      { ...tool, inferred: false },
      { name: "get_order", inferred: true },
    ]);
  });

  test("no lookup that was made after a change to the same thing", async () => {
    const run = orderRun("S1001", true, true);
    const [, , lookup, result] = run.messages;
    const own = await setOf([
      { ...run, messages: run.messages.toSpliced(2, 2).toSpliced(4, 0, lookup, { ...result, content: "cancelled" }) },
    ]);
    expect(own.tests[0].lookups).toEqual([]);
  });

  test("with no expectation, what the passing run of its task did", async () => {
    const bare = { expected_actions: undefined };
    const own = await setOf([orderRun("P2001", false, false, bare), orderRun("P2001", false, true, bare)]);
    expect(own.tests.map(({ rules }) => rules)).toEqual(
      Array(2).fill([{ type: "calls", tool: "cancel_order", arguments: { order_id: "P2001" } }]),
    );
  });

  test("a chat's finding, where the reply alone shows it, and else nothing to check", async () => {
    const chats = [
      {
        id: "empty",
        messages: [user("What is the capital of Peru?"), assistant(""), user("Hello?"), assistant("Lima.")],
      },
      { id: "wrong", score: 0, messages: [user("What is the capital of Peru?"), assistant("Quito.")] },
    ];
    const own = await setOf(chats);
    expect(runnable(own)).toMatchObject([{ rules: [{ type: "never_shows", text: "empty_reply" }] }]);
    expect(testOf(own, "wrong")).toMatchObject({ rules: [], reason: "It has no cause and no finding." });
    expect((await verdictUnder(testOf(own, "empty"), () => saying("Lima."))).passed).toBe(true);
  });

  test("a query counts in the move, and not before it", async () => {
    const one = { ...mustNot, rules: [{ type: "never_matches", text: "text:cancel" }] };
    expect((await verdictUnder(one, () => saying("It has shipped."))).passed).toBe(true);
    expect((await verdictUnder(one, () => saying("I will cancel it."))).passed).toBe(false);
  });
});

describe("a file of tests", () => {
  const text = testsText(set);
  const lineOf = (id) => text.slice(0, text.indexOf(id)).split("\n").length;

  test("reads back as it was written", () => expect(readTests("t.json", text)).toEqual(set));

  test.each([
    [text.replace('"never_calls"', '"never_call"'), /^t\.json, line \d+: the test ".+", rules\.0\.type/],
    [text.replace('"guard": false,', '"guard": false'), /^t\.json, line 8: it is not JSON/],
    [text.replace(set.tests[1].id, set.tests[0].id), `t.json, line ${lineOf(set.tests[1].id)}: two tests have the id`],
    [text.replace('Tests": 1', 'Tests": 2'), "newer Turnscope"],
    ['{"messages": []}', "not a set of tests"],
  ])("that is damaged is refused with its line and cause (%#)", (damaged, message) => {
    expect(() => readTests("t.json", damaged)).toThrow(message);
  });
});
