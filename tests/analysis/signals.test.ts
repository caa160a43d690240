import { describe, expect, test } from "vitest";
import { ConversationIndex } from "../../src/analysis/conversation-index.ts";
import { markCalls, stepMarks } from "../../src/analysis/signals/marks.ts";
import { hasFailed } from "../../src/analysis/tools/failure.ts";
import { threadMessage } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { assistant, call, conversationOf, user } from "./chat.ts";

const runOf = (messages, metadata = {}) => conversationOf([user("Please help."), ...messages.flat()], { metadata });
const marksOf = (messages, metadata, scope) => {
  const run = runOf(messages, metadata);
  return stepMarks(markCalls(splitTurns(run.messages).turns, run.metadata, scope));
};
const marked = (...given) => marksOf(...given).map(({ kind, turn, step }) => `${turn}.${step} ${kind}`);
const signals = (messages, metadata) => new ConversationIndex(runOf(messages, metadata)).signals;
const bash = (command, result) => call("bash", { command }, result);
const times = (count, messages) => Array.from({ length: count }, () => structuredClone(messages));

const order = (id, result = `{"id":"${id}","total":40}`) => call("get_order", { order_id: id }, result);
const refund = (result, args = {}) => call("refund_order", { order_id: "A-1001", amount: 40, ...args }, result);
const TIMEOUT = "Error: the request timed out";

describe("retries", () => {
  test("the same call after a failure, however its arguments are ordered", () => {
    const again = call("refund_order", { amount: 40, order_id: "A-1001" }, "ok");
    expect(marksOf([refund("Error: busy"), again])).toMatchObject([
      { kind: "retry", step: 2, tool: "refund_order", reason: expect.stringContaining("the same arguments") },
    ]);
  });

  test.each([
    ["a corrected amount", [refund("Error: too much"), refund("ok", { amount: 30 })], "1.2"],
    ["a corrected id", [order("1001", "Error: not found"), order("#A-1001")], "1.2"],
    ["a renamed argument", [order("A-1001", "Error: bad"), call("get_order", { id: "A-1001" }, "{}")], "1.2"],
    ["an id from the user", [order("X", "Error: no"), assistant("Which?"), user("B-7"), order("B-7")], "2.1"],
    ["another flag", [bash("cd app && pytest a.py", "Exit code 2"), bash("pytest -x a.py", "passed")], "1.2"],
  ])("with %s", (_, messages, place) => {
    expect(marked(messages)).toEqual([`${place} retry`]);
  });

  test.each([
    ["the next order", [refund("Error: closed"), refund("ok", { order_id: "A-1002" })]],
    ["another file", [bash("cat src/a.txt", "cat: src/a.txt: No such file"), bash("cat src/b.txt", "b")]],
    ["another command in the shell", [bash("make", "Exit code 2"), bash("git status", "clean")]],
  ])("%s is no retry", (_, messages) => {
    expect(marked(messages)).toEqual([]);
  });

  test("calls that are made together do not retry each other", () => {
    const [first, failure] = refund("Error: busy");
    const together = { ...first, toolCalls: [...first.toolCalls, ...structuredClone(first.toolCalls)] };
    expect(marked([together, failure, { ...failure }])).toEqual([]);
  });
});

describe("checks", () => {
  test("a read between a failure and its retry, but no calculation", () => {
    const sum = call("calculate", { expression: "1 + 1" }, "2");
    expect(marked([refund("Error: too much"), order("A-1001"), sum, refund("ok")])).toEqual(["1.2 check", "1.4 retry"]);
  });

  test("after a write that timed out, a read is a check even where it shows that no retry is needed", () => {
    const look = call("list_refunds", { customer_id: "C-1" }, "[]");
    expect(marked([refund(TIMEOUT), look])).toEqual(["1.2 check"]);
    expect(marked([refund("Error: not allowed"), look])).toEqual([]);
  });
});

describe("guesses", () => {
  test("a tool that is not on offer, unless it works", () => {
    const offered = { tools: "get_order" };
    expect(marked([call("fetch_order", {}, "Error: 404"), order("A")], offered)).toEqual(["1.1 guess"]);
    expect(marked([call("fetch_order", {}, "{}")], offered)).toEqual([]);
  });

  test.each(["Unknown action fetch_order", "Error: Tool 'fetch_order' not found.", '{"error":"unknown_tool"}'])(
    "the answer %s",
    (answer) => expect(marked([call("fetch_order", {}, answer)])).toEqual(["1.1 guess"]),
  );

  test("a missing order, or a file that mentions a missing command, is no guess", () => {
    const [read, text] = bash("cat notes", "bash: foo: command not found");
    expect(marked([order("A", "Error: order not found"), read, { ...text, isError: false }])).toEqual([]);
  });

  test("commands that a shell does not know", () => {
    const tries = [bash("crm ls", "bash: crm: command not found"), bash("desk ls", 'Error: unknown command "ls"')];
    expect(marked([...tries, bash("desk list", "3 tickets")])).toEqual(["1.1 guess", "1.2 guess"]);
  });

  test("a run of near-miss names, but not two real tools that both fail", () => {
    const failing = (...names) => names.map((name) => call(name, {}, "Error: 400"));
    expect(signals(failing("get_invoice", "fetch_invoice", "invoices_list")).guesses).toBe(3);
    expect(signals(failing("get_invoice", "getInvoices")).guesses).toBe(2);
    expect(signals(["desk refund 7", "desk refunds 7"].map((line) => bash(line, "Exit code 2"))).guesses).toBe(2);
    expect(signals(failing("cancel_order", "modify_order")).guesses).toBe(0);
    expect(signals(failing("get_user", "get_order", "get_product")).guesses).toBe(0);
  });
});

describe("repeated reads and loops", () => {
  test("the same read with the same result", () => {
    expect(marked([order("A"), order("B"), order("A")])).toEqual(["1.3 repeated_read"]);
  });

  const userActs = { ...user(""), toolCalls: [{ name: "toggle_data", arguments: "{}" }] };
  test.each([
    ["after a write", [order("A"), refund("ok"), order("A")]],
    ["after a script", [bash("ls", "a"), bash("python x.py", ""), bash("ls", "a")]],
    ["after a redirection", [bash("ls", "a"), bash("cat b > a", ""), bash("ls", "a")]],
    ["after the user's own action", [order("A"), userActs, order("A")]],
    ["with a new result", [order("A"), order("A", "{}")]],
    ["of the next page", [1, 2, 3, 4].map((page) => call("list_orders", { page }, "[1]"))],
    ["of pages by a hidden cursor", [1, 2, 3, 4].map((page) => call("list_next", {}, `[${page}]`))],
    ["of a job that is running", times(5, call("get_job", { id: 1 }, '{"status":"running"}'))],
    ["after a sleep", times(5, bash("sleep 5 && cat log", "building"))],
  ])("a read %s is neither", (_, messages) => {
    expect(marked(messages)).toEqual([]);
  });

  test("a loop is marked from its third round, and counted once", () => {
    const round = [bash("make", "nothing to do"), bash("./run", "wrong")].flat();
    expect(marked(times(2, round))).toEqual([]);
    expect(marked(times(4, round))).toEqual([5, 6, 7, 8].map((step) => `1.${step} loop`));
    expect(marksOf(times(4, round)).at(-1).reason).toContain("2 calls that has gone round 4 times");
    expect(signals([...times(4, round), order("A"), ...times(3, bash("make", ""))]).loops).toBe(2);
  });

  test("one lookup in each turn is no loop, but one failure in each is", () => {
    expect(signals(times(3, [...order("A"), user("And?")])).loops).toBe(0);
    expect(signals(times(3, [...refund("Error: no"), user("And?")])).loops).toBe(1);
  });

  test("a shell's timings do not hide a repeat", () => {
    const ls = (time) => call("shell", { command: ["bash", "-lc", "ls"] }, `Wall time: ${time} seconds\nOutput:\na`);
    expect(marked([ls(0.1), ls(0.2)])).toEqual(["1.2 repeated_read"]);
  });

  test("a sub-agent is counted, and judged apart from its parent", () => {
    const thread = threadMessage("sub-agent", "Helper", [order("A"), order("A")].flat());
    expect(marksOf([order("A"), thread])).toMatchObject([{ kind: "repeated_read", step: 1, bySubAgent: true }]);
    expect(signals([order("A"), thread]).tools).toEqual([{ name: "get_order", reads: 3, writes: 0 }]);
  });
});

describe("scope", () => {
  const calls = [order("A"), call("get_user", {}, "{}"), refund("ok"), call("cancel_order", {}, "ok")];

  test.each([
    [{}, null, null],
    [{ operations: "get_order, refund_order" }, 1, 1],
    [{ operations: "refund_order" }, null, 1],
    [{ operations: "refund_order, frobnicate" }, null, 1],
    [{ expected_actions: "get_order, refund_order" }, null, 1],
    [{ expected_actions: "" }, null, 2],
  ])("%j", (metadata, outOfScopeReads, outOfScopeWrites) => {
    expect(signals(calls, metadata)).toMatchObject({ outOfScopeReads, outOfScopeWrites });
  });

  test("a scope from outside takes the declared one's place", () => {
    const scope = { operations: ["get_user", "refund_order", "cancel_order"], coversReads: true };
    expect(marked(calls, { operations: "get_order" }, scope)).toEqual(["1.1 out_of_scope"]);
  });

  test("a shell and an editor read or write by their command", () => {
    const editor = (command) => call("str_replace_editor", { command, path: "a" }, "ok");
    const shell = ["grep '>' a 2>/dev/null", "echo hi > a", "cd x && rm a"].map((line) => bash(line, ""));
    expect(signals([editor("view"), editor("str_replace"), ...shell]).tools).toEqual([
      { name: "str_replace_editor", reads: 1, writes: 1 },
      { name: "bash", reads: 1, writes: 2 },
    ]);
  });
});

test("without results, errors are unknown; without calls, there are none", () => {
  expect(signals([order("A")[0]])).toMatchObject({ toolErrors: null, retries: null, loops: null });
  expect(signals([assistant("Hello")])).toMatchObject({ toolErrors: 0, retries: 0, cost: null, inputTokens: null });
});

test("arguments that are damaged or nested without end are read as text", () => {
  const raw = (text) => [{ ...assistant(""), toolCalls: [{ name: "get", arguments: text }] }, order("A")[1]];
  for (const text of ['{"a":', `{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`]) {
    expect(signals([raw(text), raw(text)]).repeatedReads).toBe(1);
  }
});

test.each([
  ["3 tests failed", false],
  ["Traceback (most recent call last): in a log that was read", false],
  ["Cannot be combined with other offers", false],
  ["Error: order not found", true],
  ['{"error":"rate_limited"}', true],
])("a result flagged as no error that says %s", (text, failed) => {
  expect(hasFailed({ role: "tool", text })).toBe(true);
  expect(hasFailed({ role: "tool", text, isError: false })).toBe(failed);
});
