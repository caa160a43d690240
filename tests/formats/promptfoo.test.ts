import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { reread } from "../../src/formats/read.ts";
import { assistantTotals } from "../../src/transcript/conversation.ts";
import { assistant, exchange, user } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, readRecords, shared } from "../data.ts";

const row = (rest) => ({
  provider: { id: "acme:one" },
  prompt: { raw: "What is 2 + 2?", label: "plain" },
  vars: { sum: "2 + 2" },
  response: { output: "It is 4.", tokenUsage: { prompt: 9, completion: 4 } },
  success: true,
  score: 1,
  gradingResult: { reason: "All assertions passed" },
  ...rest,
});
const read = async (...rows) => (await readRecords(rows.map(row))).conversations;
const said = ({ messages }) =>
  messages.filter(({ role }) => role !== "log").map(({ role, text }) => `${role}: ${text}`);

test("an output file, a summary and JSONL give the same", async () => {
  const summary = { version: 3, results: [row()], stats: { successes: 1 } };
  const [conversation] = await read({});
  expect(conversation).toMatchObject({ model: "acme:one", condition: "plain", score: 1 });
  expect(assistantTotals(conversation.messages).outputTokens).toBe(4);
  for (const file of [summary, { results: summary }])
    expect((await readRecords([file])).conversations).toEqual([conversation]);
  expect((await readRecords([{ results: { ...summary, results: [] } }])).problems[0].cause).toContain("no results");
});

test("a test case is one instruction across providers, prompts and repeats", async () => {
  const runs = await read(
    { testIdx: 0 },
    { testIdx: 1, provider: { id: "x", label: "two" }, prompt: { raw: "Sum", label: "terse" } },
    { vars: { sum: "3 + 3" } },
  );
  expect(runs.map(({ taskId }) => taskId === runs[0].taskId)).toEqual([true, true, false]);
  expect(runs[1]).toMatchObject({ model: "two", condition: "terse" });
});

test.each([
  ["a failed assertion", { success: false, score: 0, error: "Expected 5", failureReason: 1 }, 0],
  ["partial credit", { success: false, score: 0.5 }, 0],
  ["a provider's error", { success: false, score: 0, response: { error: "429" }, gradingResult: null }, null],
  ["a grader's error", { success: false, score: 0, error: "Crashed", failureReason: 2 }, null],
  ["no assertions", { gradingResult: { reason: "No assertions" } }, null],
])("%s", async (_, rest, score) => expect((await read(rest))[0].score).toBe(score));

test.each([
  [
    [{ id: "c", type: "function", function: { name: "add", arguments: "{}" } }],
    { text: "", toolCalls: [{ name: "add" }] },
  ],
  [{ name: "add", arguments: "{}" }, { toolCalls: [{ name: "add" }] }],
  [
    { content: "Adding", tool_calls: [{ function: { name: "add" } }] },
    { text: "Adding", toolCalls: [{ name: "add" }] },
  ],
  [{ type: "image", name: "four" }, { text: '{"type":"image","name":"four"}' }],
])("the output %j", async (output, message) =>
  expect((await read({ response: { output } }))[0].messages[1]).toMatchObject(message),
);

test("JSON that is not a chat is the prompt's text", async () => {
  const raw = '{"role":"nurse","name":"Ada"}';
  expect(said((await read({ prompt: { raw } }))[0])[0]).toBe(`user: ${raw}`);
});

test.each([
  ["chat", JSON.stringify([exchange[0]]), JSON.stringify([...exchange, user("And 3 + 3?")])],
  ["text", "What is 2 + 2?", "What is 2 + 2?\nIt is 4.\nAnd 3 + 3?"],
])("tests that share a %s history through _conversation are one conversation", async (_, opening, later) => {
  const turn = (raw, rest) => row({ prompt: { raw, label: "chat" }, vars: { _conversation: [] }, ...rest });
  const { conversations, sources } = await readRecords([
    turn(opening),
    turn(opening, { provider: { id: "other" } }),
    turn(later, { success: false, score: 0, response: { output: "7", tokenUsage: { completion: 1 } } }),
  ]);
  const [joined] = conversations;
  expect(conversations).toHaveLength(2);
  expect(said(joined)).toEqual(["user: What is 2 + 2?", "assistant: It is 4.", "user: And 3 + 3?", "assistant: 7"]);
  expect([joined.score, assistantTotals(joined.messages).outputTokens]).toEqual([0, 5]);
  expect(await reread(sources[0], joined.key, joined.file)).toEqual(joined);
});

test("a simulated user's dialogue is the conversation, and the prompt its instructions", async () => {
  const [run] = await read({ prompt: { raw: "Be kind" }, metadata: { messages: [user("Hi"), assistant("Hello")] } });
  expect(said(run)).toEqual(["system: Be kind", "user: Hi", "assistant: Hello"]);
  expect(assistantTotals(run.messages).outputTokens).toBeNull();
});

test("a red-team history is turns, unless each attempt started afresh", async () => {
  const redteamHistory = [
    { prompt: "One", output: "No" },
    { prompt: "Two", output: "It is 4." },
  ];
  const [dialogue, attempts] = await read(
    { metadata: { redteamHistory } },
    { metadata: { redteamHistory, highestScore: 3, redteamFinalPrompt: "Two" } },
  );
  expect(said(dialogue)).toHaveLength(4);
  expect(said(attempts)).toEqual(["user: Two", "assistant: It is 4."]);
  expect(said(attempts.messages[0].thread)).toEqual(["user: One", "assistant: No"]);
});

describe.skipIf(!hasShared)(`real results (${NEEDS_SHARED})`, () => {
  test.each([
    ["v2-multishot.json", 8, 4, 2, 197 + 417, null],
    ["v3-results.json", 3, 3, 1, 0, 1],
  ])("%s holds %i runs of %i tests under %i prompts", async (name, runs, tests, prompts, tokens, score) => {
    const { conversations, problems } = await readPath(shared(`data/formats/promptfoo/${name}`));
    const distinct = (field) => new Set(conversations.map((run) => run[field])).size;
    expect([problems, distinct("taskId"), distinct("condition")]).toEqual([[], tests, prompts]);
    expect(conversations.map((run) => run.score)).toEqual(Array(runs).fill(score));
    expect(sum(conversations, ({ messages }) => assistantTotals(messages).outputTokens)).toBe(tokens);
  });
});
