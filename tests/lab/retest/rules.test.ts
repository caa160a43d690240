import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { kindsIn } from "../../../src/lab/retest/choose.ts";
import { runnerFiles } from "../../../src/lab/retest/export/files.ts";
import { maskedTests } from "../../../src/lab/retest/export/masked.ts";
import { readTests, runnable, testsText } from "../../../src/lab/retest/test.ts";
import { redactEach } from "../../../src/share/redact.ts";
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
const reasoned = {
  ...must,
  id: "reasoned",
  rules: [{ type: "calls", tool: "cancel_order", arguments: { reason: "ordered by mistake", items: [] } }],
};
const cancel = (order, more) => calling("cancel_order", { order_id: order, ...more });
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
  [
    "a wordy value in place of the right one",
    reasoned,
    [cancel("P2003", { reason: "they do not need it now" })],
    false,
  ],
  ["null for an empty list", reasoned, [cancel("P2003", { reason: "ordered by mistake", items: null })], true],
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
  const tests = [{ ...mustNot, title: "{{ env.HOME }}", id: "file://x.js" }, must, worded, reasoned];
  const files = runnerFiles({ tests }, "promptfoo");
  expect(files["promptfooconfig.yaml"]).not.toMatch(/\{\{ env|file:\/\/x|order S/);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const { default: Provider } = await import(join(folder, "provider.mjs"));
  for (const [name, one, steps, passed] of MOVES) {
    const server = await modelServer((_, number) => inTurn(steps)(number - 1));
    const provider = new Provider({ config: { model: "m", baseUrl: server.url } });
    const { metadata, error } = await provider.callApi("", {
      vars: { test: [mustNot, must, worded, reasoned].indexOf(one) + 1 },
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

  test("a loop on a long command bans that command, and no other", async () => {
    const command = "grep -r -n -i --include *.py -e one -e two -e three src tests docs";
    const tool_calls = [
      { id: "a", type: "function", function: { name: "bash", arguments: JSON.stringify({ command }) } },
    ];
    const again = [
      { role: "assistant", content: "", tool_calls },
      { role: "tool", tool_call_id: "a", content: "No matches" },
    ];
    const messages = [user("Find it."), ...Array(5).fill(again).flat()];
    const [one] = runnable(await setOf([{ id: "loops", messages }], ["loop"]));
    expect(one.rules).toEqual([{ type: "never_calls", tool: "bash", arguments: { command } }]);
    expect((await verdictUnder(one, () => calling("bash", { command: `${command} lib` }))).passed).not.toBe(false);
  });

  test.each([
    ["Please cancel order P2001.", { count: 2 }],
    [
      "Please cancel order P2001 on May 3rd, for Mei, to my card.",
      { count: 2, name: "Mei", day: "2024-05-03", payment_id: "visa_1" },
    ],
  ])("only values that could be known, after %s", async (asked, wanted) => {
    const given = { count: 2, name: "Mei", note: "Ring twice", day: "2024-05-03", payment_id: "visa_1" };
    const expected_actions = [{ name: "cancel_order", arguments: { order_id: "P2001", pickup: given } }];
    const run = orderRun("P2001", false, true, { score: 0, expected_actions });
    run.messages[1].content = asked;
    run.messages[3].content = "pending, paid with visa_1";
    const [{ rules }] = (await setOf([run])).tests;
    expect(rules[0].arguments).toEqual({ order_id: "P2001", pickup: wanted });
  });

  test("a late cut and a user who asks for the change, where the run's user had not", async () => {
    const run = orderRun("P2001", false, false);
    run.messages[1].content = "Where is order P2001?";
    run.messages.splice(
      4,
      1,
      ...["It is pending.", "I do not want it now.", "I see."].map((content, at) => ({
        role: at % 2 ? "user" : "assistant",
        content,
      })),
    );
    const [{ from, answers }] = (await setOf([run])).tests;
    expect([from.turn, answers[0]]).toEqual([2, expect.stringMatching(/^I would like you to cancel order\./)]);
    expect(must.answers[0]).toMatch(/^Yes/);
  });

  test("a user who gives the expected details, but no password", async () => {
    const expected_actions = [
      { name: "cancel_order", arguments: { order_id: "P2001", name: "Mei", password: "swordfish" } },
    ];
    const run = orderRun("P2001", false, false, { expected_actions });
    run.messages.push(user("But my password is swordfish."));
    const [{ answers }] = (await setOf([run])).tests;
    expect(answers[0]).toMatch(/If you need them: name Mei\.$/);
  });

  test("the kinds that a search asks for, and not those that it rules out", () => {
    expect(kindsIn("(kind:loop OR kind:refusal OR -kind:cut_off)")).toEqual(["loop", "refusal"]);
    expect(kindsIn("", { kind: ["loop"] })).toEqual(["loop"]);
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

  test("is exported with no secret in a rule's arguments, and asks for none", async () => {
    const key = "sk-ant-api03-Zx91Qw7Lm2Np5Rt8Vb4Yc6Hd";
    const given = { user: "mei", key, password: "swordfish", metadata: { inner: { key } } };
    const rules = ["calls", "never_calls"].map((type) => ({ type, tool: "log_in", arguments: given }));
    const masked = await maskedTests({ ...set, tests: [{ ...must, rules }] }, redactEach);
    expect(testsText(masked)).not.toMatch(/Zx91|swordfish/);
    expect(masked.tests[0].rules.map((rule) => rule.arguments)).toEqual([
      { user: "mei" },
      { user: "mei", key: "[redacted]", password: "[redacted]", metadata: { inner: { key: "[redacted]" } } },
    ]);
  });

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
