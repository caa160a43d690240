import { expect, test } from "vitest";
import { jsonl, readRecords, readTogether } from "../../data.ts";
import { checked, outline } from "./outline.ts";

const line = (type, uuid, parentUuid, rest) => ({
  type,
  uuid,
  parentUuid,
  sessionId: "s",
  isSidechain: false,
  ...rest,
});
const user = (uuid, parent, content, rest) =>
  line("user", uuid, parent, { message: { role: "user", content }, ...rest });
const reply = (uuid, parent, content, { id = uuid, model = "opus", tokens = 1, ...rest } = {}) =>
  line("assistant", uuid, parent, {
    message: { id, model, content, usage: { input_tokens: 2, cache_read_input_tokens: 5, output_tokens: tokens } },
    ...rest,
  });
const use = (id, name, input = {}) => [{ type: "tool_use", id, name, input }];
const result = (id, content) => [{ type: "tool_result", tool_use_id: id, content }];
const read = (lines) => checked(readRecords(lines));
const opening = [user("1", null, "Hi"), reply("2", "1", "Hello")];

test("parallel results, hooks and missing parents are no branches", async () => {
  const [run] = await read([
    user("1", null, "Look"),
    reply("2", "1", use("a", "Read"), { id: "m" }),
    user("3", "2", result("a", "A")),
    reply("4", "2", use("b", "Grep"), { id: "m", tokens: 30 }),
    line("progress", "5", "4"),
    user("6", "4", result("b", "B")),
    reply("7", "3", "Done"),
    user("9", "gone", "More"),
    reply("10", "9", "Yes"),
  ]);
  expect(run.outline).toEqual([
    "user: Look",
    "assistant: <Read> <Grep>",
    "tool: A",
    "tool: B",
    "assistant: Done",
    "user: More",
    "assistant: Yes",
  ]);
  expect([run.id, run.model, run.outputTokens, run.messages[1].inputTokens]).toEqual(["s", "opus", 32, 7]);
});

test("a rewind sets the old turns aside", async () => {
  const [run] = await read([
    ...opening,
    user("3", "2", "Red"),
    reply("4", "3", use("a", "Edit")),
    user("5", "4", "Darker"),
    reply("6", "5", "Dark"),
    user("7", "2", "Note", { isMeta: true }),
    user("8", "7", "Blue"),
    reply("9", "8", "It is blue"),
  ]);
  expect(run.outline.slice(2)).toEqual([
    "(context): Note",
    { branch: ["user: Red", "assistant: <Edit>", "user: Darker", "assistant: Dark"] },
    "user: Blue",
    "assistant: It is blue",
  ]);
  expect([run.turns.length, run.toolCalls, run.outputTokens]).toEqual([2, 0, 2]);
});

test("an edited first prompt is a rewind, and a compaction is not", async () => {
  const [run] = await read([
    ...opening,
    user("3", null, "Hey"),
    reply("4", "3", "Yes"),
    line("system", "5", null, { subtype: "compact_boundary", content: "Compacted", logicalParentUuid: "4" }),
    user("6", "5", "So far", { isCompactSummary: true }),
    user("7", "6", "Go on"),
    reply("8", "7", "Going"),
  ]);
  expect(run.outline).toEqual([
    { branch: ["user: Hi", "assistant: Hello"] },
    ...[
      "user: Hey",
      "assistant: Yes",
      "(compact boundary): Compacted",
      "(summary): So far",
      "user: Go on",
      "assistant: Going",
    ],
  ]);
});

test("only what the user said to the model is a user message", async () => {
  const [run] = await read([
    { type: "file-history-snapshot", snapshot: {} },
    user("1", null, "<command-name>/model</command-name>"),
    user("2", "1", "<local-command-stdout>Set</local-command-stdout>"),
    user("3", "2", "<command-name>/fix</command-name><command-args>the bug</command-args>"),
    reply("4", "3", "Fixing"),
    user("5", "4", "[Request interrupted by user]"),
    reply("6", "5", "No response requested.", { model: "<synthetic>" }),
    user("7", "6", "<system-reminder>Be brief</system-reminder>\nWhat is <system-reminder> for?"),
    reply("8", "7", "Overloaded", { model: "<synthetic>", isApiErrorMessage: true }),
    line("attachment", "9", "8", { attachment: { type: "queued_command", prompt: "Well?" } }),
    reply("10", "9", "Context"),
    { type: "custom-title", customTitle: "Bugs", sessionId: "s" },
  ]);
  expect(run.outline).toEqual([
    "(command): /model",
    "(command output): <local-command-stdout>Set</local-command-stdout>",
    "user: /fix the bug",
    "assistant: Fixing",
    "(interruption): [Request interrupted by user]",
    "(notice): No response requested.",
    "(context): <system-reminder>Be brief</system-reminder>",
    "user: What is <system-reminder> for?",
    "(API error): Overloaded",
    "user: Well?",
    "assistant: Context",
  ]);
  expect([run.model, run.metadata.title, run.turns.length]).toEqual(["opus", "Bugs", 2]);
});

test("a sub-agent's file goes beside its call, and alone is a conversation", async () => {
  const side = { isSidechain: true, agentId: "x" };
  const agent = [user("a", null, "Search", side), reply("b", "a", use("g", "Grep"), { ...side, model: "haiku" })];
  const session = [
    user("1", null, "Find it"),
    reply("2", "1", use("t", "Agent", { prompt: "worded otherwise" })),
    user("3", "2", result("t", "Found"), { toolUseResult: { agentId: "x" } }),
  ];
  const runs = await checked(readTogether({ "agent-x.jsonl": jsonl(agent), "s.jsonl": jsonl(session) }));
  expect(runs.map((run) => [run.file, run.model, run.toolCalls, run.outline.slice(2)])).toEqual([
    ["s.jsonl", "opus", 2, [{ "sub-agent": ["user: Search", "assistant: <Grep>"] }, "tool: Found"]],
  ]);
  expect((await read(agent)).map(({ id, model, turns }) => [id, model, turns.length])).toEqual([["x", "haiku", 1]]);
});

test("a resumed session is one conversation, and two forks are two", async () => {
  const resumed = (sessionId) =>
    [...opening, user(`${sessionId}3`, "2", sessionId), reply(`${sessionId}4`, `${sessionId}3`, "Ok")].map((one) => ({
      ...one,
      sessionId,
    }));
  const turns = async (files) => (await checked(readTogether(files))).map(({ id, turns }) => [id, turns.length]);
  expect(await turns({ b: jsonl(resumed("b")), a: jsonl(opening) })).toEqual([["b", 2]]);
  expect(await turns({ a: jsonl([...opening, ...resumed("b").slice(2)]) })).toEqual([["b", 2]]);
  expect(await turns({ a: jsonl([...opening, ...resumed("b")]) })).toEqual([["b", 2]]);
  expect(await turns({ b: jsonl(resumed("b")), c: jsonl(resumed("c")) })).toEqual([
    ["b", 2],
    ["c", 2],
  ]);
});

test("printed output takes its total from the result", async () => {
  const event = (type, rest) => ({ type, session_id: "p", ...rest });
  const said = (content, parent_tool_use_id = null) =>
    event("assistant", { parent_tool_use_id, message: { content, usage: { output_tokens: 1 } } });
  const [run] = await read([
    event("system", { subtype: "init", model: "sonnet" }),
    said(use("t", "Task")),
    said("Inner", "t"),
    event("user", { message: { content: result("t", "Ok") } }),
    said("Done"),
    event("result", { subtype: "success", result: "Done", usage: { output_tokens: 90 } }),
  ]);
  expect(run.outline).toEqual([
    "assistant: <Task>",
    { "sub-agent": ["assistant: Inner"] },
    "tool: Ok",
    "assistant: Done",
  ]);
  expect([run.model, run.outputTokens]).toEqual(["sonnet", 91]);
});

test("a bad line costs only itself, and a circle of links ends", async () => {
  const { conversations, problems } = await readRecords([
    user("1", "2", "Hi"),
    line("user", "x", "1"),
    reply("2", "1", "Hello"),
  ]);
  expect(outline(conversations[0].messages)).toEqual(["user: Hi", "assistant: Hello"]);
  expect(problems).toMatchObject([{ kind: "skipped", line: 2, cause: expect.stringContaining('no "message"') }]);
});

test("lines that a compaction replays under new uuids are no branch", async () => {
  const at = { timestamp: "2026-01-01T00:00:00Z" };
  const turn = (id) => [user(`${id}3`, "2", "More", at), reply(`${id}4`, `${id}3`, "Yes", at)];
  const [run] = await read([...opening, ...turn("a"), ...turn("b"), user("5", "b4", "End"), reply("6", "5", "Bye")]);
  expect(run.outline.slice(2)).toEqual(["user: More", "assistant: Yes", "user: End", "assistant: Bye"]);
});
