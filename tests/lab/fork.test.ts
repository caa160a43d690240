import { afterEach, describe, expect, test } from "vitest";
import { estimateForks } from "../../src/lab/fork/estimate.ts";
import { requirementsOf, turnsOf } from "../../src/lab/fork/request.ts";
import { runForks } from "../../src/lab/fork/run.ts";
import { exchangesOf } from "../../src/lab/rerun/recording.ts";
import { sendable } from "../../src/lab/rerun/sendable.ts";
import { definedTools, inferredTools } from "../../src/lab/rerun/tools.ts";
import { customInstruction } from "../../src/lab/tasks/instruction.ts";
import { STARTER } from "../../src/lab/tasks/starter.ts";
import { forksOf } from "../../src/stats/remedies/forks.ts";
import { retentions } from "../../src/stats/retained.ts";
import { assistant, rowsOf, user } from "../build.ts";
import { readRecords } from "../data.ts";
import { modelServer } from "../model-server.ts";

const SYSTEM = { role: "system", content: "Be brief." };
const SHOP = [
  SYSTEM,
  user("Total?"),
  assistant("1"),
  user("Two pens at 3."),
  assistant("6"),
  user("And a pad at 4."),
  assistant("6"),
];
const call = (name, given, id = "c") => ({ id, type: "function", function: { name, arguments: given } });
const calling = (...calls) => ({ role: "assistant", content: "", tool_calls: calls });
const result = (content, id = "c") => ({ role: "tool", tool_call_id: id, content });
const called = (name, given) => ({ raw: JSON.stringify({ choices: [{ message: calling(call(name, given)) }] }) });
const ORDER = [
  user("Where is order 7?"),
  calling(call("find", '{"id": 7, "all": true}')),
  result("shipped"),
  assistant("Shipped."),
];
const reference = (answer, rubric = null) => customInstruction("x", "", [], { answer, rubric });

let server;
afterEach(() => server?.stop());

async function fork(messages, settings, script = () => ({ content: "10" }), budget = 1e6) {
  server = await modelServer(script);
  const record = { id: "o", model: "old", task: "shop", task_id: "t", score: 0, messages };
  const [original] = (await readRecords([record])).conversations;
  const turns = turnsOf({ original, to: Infinity });
  const request = {
    ...{ original, from: 1, to: turns.length, ways: ["sharded"], edited: "", requirements: requirementsOf(turns) },
    ...{ tools: [], instruction: null, judge: null, model: "new", runs: 1, temperature: 1, maxTokens: 100, batch: "b" },
    ...settings,
  };
  const records = [];
  const end = await runForks(
    request,
    { baseUrl: server.url, apiKey: "sk-very-secret", timeoutSeconds: 20, budget, concurrency: 1 },
    { save: async (one) => void records.push(one), onProgress() {} },
  );
  const { conversations: forks, problems } = await readRecords(records);
  expect(records.length > 0 ? problems : []).toEqual([]);
  expect(JSON.stringify([records, end])).not.toContain("sk-very-secret");
  const sent = server.requests.map(({ body }) => body.messages.map(({ content }) => content));
  return { original, request, end, forks, sent };
}

describe("what a fork is sent", () => {
  test("earlier turns are kept, and later user turns replayed", async () => {
    const { sent, forks, original, request } = await fork(SHOP, { from: 2 });
    expect(sent).toEqual([
      ["Be brief.", "Total?", "1", "Two pens at 3."],
      ["Be brief.", "Total?", "1", "Two pens at 3.", "10", "And a pad at 4."],
    ]);
    expect(forks).toMatchObject([
      { task: "fork", condition: "fork-sharded", model: "new", score: null, synthetic: false },
    ]);
    expect(forks[0].metadata).toMatchObject({ fork_of: original.key, answered_by: "judge-2026", total_tokens: 1500 });
    expect(estimateForks(request).calls).toBe(2);
  });

  test("each way changes what it says it does", async () => {
    const ways = ["concat", "recap", "edited"];
    const { sent, forks, request } = await fork(SHOP, { from: 3, ways, edited: "Add 4." });
    const all = "Total?\n\n- Two pens at 3.\n- And a pad at 4.";
    expect(sent[0]).toEqual(["Be brief.", all]);
    expect(sent[2].slice(-3)).toEqual(["And a pad at 4.", "10", expect.stringContaining(all)]);
    expect(sent[3].slice(-2)).toEqual(["6", "Add 4."]);
    expect(forks.map(({ family }) => family)).toEqual(["concat", "recap", "other"]);
    expect(new Set(forks.map(({ taskId }) => taskId)).size).toBe(1);
    expect(estimateForks(request).calls).toBe(sent.length);
  });

  test.each([1, 3])("an edited system prompt takes the recorded one's place, from turn %i", async (from) => {
    const { sent, forks } = await fork(SHOP, { from, to: from, ways: ["sharded", "prompt"], systemPrompt: "Add up." });
    expect(sent[1]).toEqual(sent[0].with(0, "Add up."));
    expect(forks[1].condition).toMatch(/^fork-prompt #/);
  });

  test("a ragged log becomes a valid request", () => {
    const find = { id: "same", name: "find", arguments: "" };
    const sent = sendable([
      { role: "user", text: "a" },
      { role: "log", text: "never sent" },
      { role: "user", text: "b" },
      { role: "assistant", text: "", toolCalls: [{ ...find }] },
      { role: "assistant", text: "", toolCalls: [{ ...find }] },
      { role: "tool", text: "found", toolCallId: "same" },
    ]);
    expect(sent).toEqual([
      user("a\n\nb"),
      calling(call("find", "{}", "call00001")),
      result("No result was recorded.", "call00001"),
      calling(call("find", "{}", "call00002")),
      result("found", "call00002"),
    ]);
  });
});

describe("tools", () => {
  const instruction = reference("shipped");

  test("the same call, written otherwise, gets the recorded result", async () => {
    const script = (_, n) => (n === 1 ? called("find", '{"all":true,"id":7}') : { content: "It has shipped." });
    const { sent, forks } = await fork(ORDER, { instruction }, script);
    expect([sent[1].at(-1), forks[0].score]).toEqual(["shipped", 1]);
  });

  test("another lookup is told that it has no result, and the fork goes on unscored", async () => {
    const script = (_, n) => (n === 1 ? called("find", '{"id":8}') : { content: "It has shipped." });
    const { sent, forks } = await fork(ORDER, { instruction }, script);
    expect([sent[1].at(-1), forks[0].score]).toEqual([expect.stringContaining("not available"), null]);
    expect(forks[0].metadata.fork_stopped).toBeUndefined();
  });

  test.each([
    ["another change", ORDER, called("cancel", '{"id":8}'), "no result for this call of cancel"],
    ["a loop", ORDER, called("find", '{"id":7,"all":true}'), "still calling tools after 12 steps"],
    ["calls in text", [user("Go"), assistant("ls"), result("a.txt"), assistant("Done")], { content: "ls" }, "in text"],
  ])("%s stops the fork, unscored", async (_, messages, reply, why) => {
    const { forks } = await fork(messages, { instruction }, () => reply);
    expect(forks).toMatchObject([{ score: null, metadata: { fork_stopped: expect.stringContaining(why) } }]);
    expect(forks[0].messages.at(-1).text).toContain(why);
  });

  test("are the record's own, else described by their calls without the values", async () => {
    const turns = turnsOf({ original: (await readRecords([{ messages: ORDER }])).conversations[0], to: 1 });
    const find = { name: "find", description: "Finds.", parameters: { type: "object" } };
    const source = JSON.stringify({ request: { tools: [{ type: "function", function: find }, { type: "web" }] } });
    const calls = exchangesOf(turns).map(({ call }) => call);
    expect([definedTools(source), inferredTools(calls, [find])]).toEqual([[find], []]);
    expect(inferredTools(calls)[0].parameters.properties).toEqual({
      id: { type: "number" },
      all: { type: "boolean" },
    });
  });
});

describe("scores", () => {
  test("give a transcript its own comparison, apart from the original", async () => {
    const script = ({ body }, n) => ({ content: body.messages.length === 2 && n % 4 === 0 ? "10" : "6" });
    const settings = { ways: ["sharded", "concat"], runs: 5, instruction: reference("10") };
    const { forks, original } = await fork(SHOP, settings, script);
    const rows = rowsOf({ conversations: [original, ...forks] });
    expect(retentions(rows)).toMatchObject([{ condition: "fork-sharded", baseline: "fork-concat", conversations: 5 }]);
    // Wilson's bound for 5 of 5 is 5 / (5 + 1.96²), so Newcombe's is 1 - √2 × 0.4345.
    expect(forksOf(rows, original.key)).toMatchObject([{ gap: { value: 1, low: expect.closeTo(0.3855, 3), high: 1 } }]);
    expect(forksOf(rows, "another")).toEqual([]);
  });

  test("come from a judge where there is a rubric, and are missing where it cannot be read", async () => {
    // Each of the two models is first tried with one call.
    const script = ({ body }, n) => ({ content: body.model === "new" ? "10" : n === 4 ? { right: true } : "eh" });
    const settings = { from: 3, runs: 2, instruction: reference(null, "Says 10."), judge: "wise" };
    expect((await fork(SHOP, settings, script)).forks.map(({ score }) => score)).toEqual([1, null]);
  });

  test("of the scripted model need no server, and are labelled", async () => {
    const instruction = STARTER.find(({ task }) => task === "math");
    const messages = instruction.shards.flatMap(({ text }) => [user(text), assistant("Go on.")]);
    const { forks, sent } = await fork(messages, {
      model: "scripted-eager",
      ways: ["sharded", "concat"],
      runs: 10,
      instruction,
    });
    expect(sent).toEqual([]);
    expect(new Set(forks.map(({ synthetic, score }) => `${synthetic} ${score}`))).toEqual(
      new Set(["true 0", "true 1"]),
    );
  });
});

describe("failures are never scores", () => {
  const settings = { from: 3, runs: 3, instruction: reference("10") };

  test("a wrong key costs one call", async () => {
    const { end, sent, forks } = await fork(SHOP, settings, () => ({
      status: 401,
      error: { message: "sk-very-secret?" },
    }));
    expect([end.stoppedBy, sent.length, forks]).toEqual([expect.stringContaining("refused the API key"), 1, []]);
  });

  test("a reply that stays cut off fails that fork alone", async () => {
    const { end, forks } = await fork(SHOP, settings, (_, n) => ({
      content: "10",
      finish: n <= 2 ? "length" : "stop",
    }));
    expect([end.failed.map(({ cause }) => cause), forks.length]).toEqual([[expect.stringContaining("cut off")], 2]);
  });

  test("the budget stops the run", async () => {
    const { end } = await fork(SHOP, settings, undefined, 1600);
    expect(end).toMatchObject({ finished: 2, remaining: 1, stoppedBy: expect.stringContaining("budget") });
  });
});

test("a scripted booking's forks make calls of their own, and are scored", async () => {
  const instruction = STARTER.find(({ taskId }) => taskId === "dinner-table");
  const [original] = (
    await readRecords([{ messages: instruction.shards.flatMap(({ text }) => [user(text), assistant("Noted.")]) }])
  ).conversations;
  const settings = {
    instruction,
    model: "scripted-careful",
    ways: ["sharded", "concat"],
    runs: 5,
    maxTokens: 1000,
    tools: [{ type: "function", function: { name: "create_reservation" } }],
  };
  const messages = original.messages.map(({ role, text }) => ({ role, content: text }));
  const { forks } = await fork(messages, { ...settings, original: { ...original, synthetic: true } });
  expect(new Set(forks.map(({ score }) => score))).toContain(1);
  expect(forks.filter(({ score }) => score === null)).toEqual([]);
});
