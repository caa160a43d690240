import { describe, expect, test } from "vitest";
import { reread } from "../../src/formats/read.ts";
import { annotate } from "../../src/index.ts";
import { assistant, exchange, user } from "../build.ts";
import { readRecords, readText } from "../data.ts";

const one = async (record) => (await readRecords([record])).conversations[0];
const log = (type, rest) => ({ role: "log", content: { type, ...rest } });
const mark = (score) => log("answer-evaluation", { exact_answer: "4", score });

describe("OpenAI-style messages", () => {
  test("keys and roles in any letter case, and numbers as strings", async () => {
    const messages = [
      { Role: "USER", Content: "hi" },
      { ROLE: "Assistant", CONTENT: "ho" },
    ];
    expect(await one({ Messages: messages, taskId: 7, Score: "0.5", Model: "m" })).toMatchObject({
      ...{ taskId: "7", score: 0.5, model: "m" },
      messages: [
        { role: "user", text: "hi" },
        { role: "assistant", text: "ho" },
      ],
    });
  });

  test.each([
    [{}, null],
    [{ score: null }, null],
    [{ score: 0 }, 0],
    [{ reward: 1 }, 1],
    [{ is_correct: false }, 0],
    [{ score: null, is_correct: "True" }, 1],
    [{ score: null, metadata: { score: 0.25 } }, 0.25],
  ])("the score of %j is %s", async (fields, score) => {
    expect((await one({ ...fields, messages: exchange })).score).toBe(score);
  });

  test("a score outside 0 to 1 is warned of and kept as metadata, never rescaled", async () => {
    const { conversations, problems } = await readRecords([{ score: 7, messages: exchange }]);
    expect(conversations[0]).toMatchObject({ score: null, metadata: { score: 7 } });
    expect(problems).toMatchObject([
      { kind: "warning", line: 1, cause: expect.stringContaining("score 7 is outside") },
    ]);
  });

  test("reasoning, images and tool results are not visible text or user messages", async () => {
    const { messages } = await one({
      system: "Be brief.",
      messages: [
        user([
          { type: "text", text: "Look" },
          { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
        ]),
        assistant([
          { type: "thinking", thinking: "hm" },
          { type: "tool_use", id: "t", name: "zoom", input: { by: 2 } },
        ]),
        user([{ type: "tool_result", tool_use_id: "t", content: "no", is_error: true }]),
        assistant("<think>so</think>\nA cat."),
      ],
    });
    expect(messages).toEqual([
      { role: "system", text: "Be brief." },
      { role: "user", text: "Look", attachments: ["image"] },
      { role: "assistant", text: "", reasoning: "hm", toolCalls: [{ id: "t", name: "zoom", arguments: '{"by":2}' }] },
      { role: "tool", text: "no", toolCallId: "t", isError: true },
      { role: "assistant", text: "A cat.", reasoning: "so" },
    ]);
  });

  test("a reply logged beside the request is part of the conversation", async () => {
    const response = { model: "m-1", choices: [{ message: assistant("4") }], usage: { completion_tokens: 3 } };
    expect(annotate(await one({ messages: [user("2+2?")], response }))).toMatchObject({
      model: "m-1",
      outputTokens: 3,
      turns: [{ index: 1 }],
    });
  });

  test("a reply with no role, tagged calls and results, and a tool's typed object are read as what they are", async () => {
    const messages = [
      user("Go."),
      assistant('On it.\n<tool_call>{"name":"f","arguments":{}}</tool_call>'),
      user("<tool_response>\nok\n</tool_response>"),
      { role: "tool", content: { type: "file", path: "a" } },
    ];
    const line = annotate(await one({ messages, response: { content: "Done." } }));
    expect(line.messages.map(({ role, text }) => `${role} ${text}`)).toEqual([
      "user Go.",
      "assistant On it.",
      "tool ok",
      'tool {"type":"file","path":"a"}',
      "assistant Done.",
    ]);
    expect([line.turns.length, line.textToolCalls]).toEqual([1, 1]);
  });

  test("records with a role of their own are not bare messages", async () => {
    expect(
      (await readText(JSON.stringify([1, 2].map(() => ({ role: "user", text: "x", messages: exchange })))))
        .conversations,
    ).toHaveLength(2);
  });

  test.each([
    ["oldest first", [1, 2, 3]],
    ["newest first", [3, 2, 1]],
  ])("a request log, %s, is one conversation with all its usage", async (_, order) => {
    const request = (turns) => ({
      metadata: { session_id: "s" },
      ...(turns === 1 && { score: 1 }),
      usage: { completion_tokens: 100 },
      messages: [{ role: "system", content: `It is ${turns} pm.` }, ...Array(turns).fill(exchange).flat()],
    });
    const { conversations, sources } = await readRecords(order.map(request));
    expect(conversations.map((conversation) => annotate(conversation))).toMatchObject([
      { score: 1, outputTokens: 300, turns: { length: 3 } },
    ]);
    expect(await reread(sources[0], conversations[0].key, "input")).toEqual(conversations[0]);
  });

  test("two scored models under one conversation id are two runs", async () => {
    const { conversations } = await readRecords(
      [1, 2].map((turns) => ({
        conversation_id: "c",
        model: `m${turns}`,
        score: 1,
        messages: Array(turns).fill(exchange).flat(),
      })),
    );
    expect(conversations).toHaveLength(2);
  });

  test("interleaved sessions are joined, in the order they began", async () => {
    const record = (id, turns) => ({ session_id: id, model: id, messages: Array(turns).fill(exchange).flat() });
    const { conversations } = await readRecords([
      record("a", 1),
      record("b", 1),
      record("a", 2),
      record("b", 2),
      record("a", 3),
    ]);
    expect(conversations.map(({ model, messages }) => [model, messages.length])).toEqual([
      ["a", 6],
      ["b", 4],
    ]);
  });

  test.each([
    [{ messages: "hello" }, '"messages" should be a list, but is text'],
    [{ messages: [] }, '"messages" is empty'],
    [{ messages: [null] }, "messages[0] should be a message, but is null"],
    [{ messages: [user("a"), { content: "b" }] }, 'messages[1] has no "role"'],
    [{ messages: [{ role: "user", payload: "b" }] }, 'messages[0] has no "content" (its fields are payload)'],
  ])("%j is skipped with its cause", async (record, cause) => {
    const { problems } = await readRecords([{ messages: exchange }, record]);
    expect(problems).toMatchObject([{ kind: "skipped", line: 2, cause: expect.stringContaining(cause) }]);
  });
});

describe("Lost in Conversation logs", () => {
  const run = (trace, rest) => one({ conv_id: "c", conv_type: "sharded", trace, ...rest });

  test.each([
    ["the last mark", [...exchange, mark(1), ...exchange, mark(0)], true, 0, 1],
    ["else the verdict", exchange, true, 1, 1],
    ["else 0", exchange, null, 0, 0],
  ])("a null score is %s", async (_, trace, verdict, score, bestScore) => {
    expect(await run(trace, { score: null, is_correct: verdict })).toMatchObject({ score, bestScore });
  });

  test("a shard goes to its user message, whether it is logged after or before", async () => {
    const { messages } = await run([
      user("a"),
      log("shard_revealed", { shard_id: 0 }),
      assistant("b"),
      log("hint_revealed", { shard_id: 2 }),
      ...exchange,
    ]);
    expect(messages.map((message) => message.log?.shards)).toEqual([["0"], undefined, ["2"], undefined]);
  });

  test("a mediated run is of no family, whatever its name", async () => {
    expect((await run([user("a"), log("mediator_rewrite", { rewritten: "A" }), assistant("b")])).family).toBe("other");
    expect((await run(exchange)).family).toBe("sharded");
  });
});

describe("tau", () => {
  test("a ReAct agent's actions are calls, and API output is not a user message", async () => {
    const traj = [
      user("<think>hm</think>\nCancel it."),
      assistant('Thought: look.\nAction:\n{"name": "cancel", "arguments": {"id": 1}}'),
      user("API output: done"),
      assistant('Action: {"name": "respond", "arguments": {"content": "Cancelled."}}'),
    ];
    const line = annotate(await one({ task_id: 0, reward: 1, traj }));
    expect(line).toMatchObject({ taskId: "0", toolCalls: 0, textToolCalls: 1, turns: [{ index: 1 }] });
    expect(line.messages.map(({ text }) => text)).toEqual(["Cancel it.", "", "done", "Cancelled."]);
  });

  test("a run that crashed before its first message keeps its reward", async () => {
    expect(await one({ task_id: 3, reward: 0, traj: [] })).toMatchObject({ score: 0, messages: [] });
  });

  const results = (llm, policy, simulations) => ({
    info: {
      agent_info: { implementation: "llm_agent", llm },
      user_info: { implementation: "user_simulator" },
      environment_info: { domain_name: "d", policy },
    },
    simulations,
  });
  const simulation = { id: "s1", task_id: "1", reward_info: { reward: 1 }, messages: exchange };

  test("tau2 set-ups are conditions, whatever the agent's model", async () => {
    const conditions = await Promise.all(
      [
        ["a", "p"],
        ["b", "p"],
        ["a", "q"],
      ].map(async (setup) => (await one(results(...setup, [simulation]))).condition),
    );
    expect(conditions[0]).toBe(conditions[1]);
    expect(conditions[0]).not.toBe(conditions[2]);
  });

  test("a bad tau2 simulation costs only itself, and its line is found", async () => {
    const text = JSON.stringify(results("a", "p", [simulation, { id: "s2", messages: null }]), null, 2);
    const { conversations, problems } = await readText(text);
    expect(conversations).toHaveLength(1);
    expect(text.split("\n")[problems[0].line - 1]).toContain('"s2"');
  });
});

describe("identity", () => {
  test("does not depend on the file's name, the position or the score", async () => {
    const first = await readRecords([{ id: "x", score: 0, messages: exchange }], "a");
    const second = await readRecords([{ messages: [user("other")] }, { messages: exchange, score: 1, id: "x" }], "b");
    expect(second.conversations[1].key).toBe(first.conversations[0].key);
  });

  test("differs where one id has two contents", async () => {
    const { conversations } = await readRecords([
      { id: 1, messages: exchange },
      { id: 1, messages: [user("other")] },
    ]);
    expect(conversations[0].key).not.toBe(conversations[1].key);
  });

  test("does not swap between records that differ only in their system prompt", async () => {
    const records = ["a", "b"].map((system) => ({ system, messages: exchange }));
    const keys = async (list) => (await readRecords(list)).conversations.map(({ key }) => key);
    expect(await keys(records.toReversed())).toEqual((await keys(records)).toReversed());
  });

  test("a stored record reads as it did on import", async () => {
    const { conversations, sources } = await readText(JSON.stringify(exchange));
    expect(await reread(sources[0], conversations[0].key, "input")).toEqual(conversations[0]);
  });
});

describe("annotated output", () => {
  test("a line from a newer version is refused, and says why", async () => {
    const line = { ...annotate(await one({ messages: exchange })), turnscope: 99 };
    expect((await readRecords([line])).problems[0].cause).toMatch(/version 99 .* upgrade/);
  });

  test("a damaged line names its field", async () => {
    const line = { ...annotate(await one({ messages: exchange })), score: "high" };
    expect((await readRecords([line])).problems[0].cause).toMatch(/^"score"/);
  });
});

test("instructions are read beside logs, in one file too", async () => {
  const { conversations, instructions } = await readRecords([
    { task: "math", task_id: "t", shards: [{ shard_id: 1, shard: "a" }] },
    { messages: exchange },
  ]);
  expect([conversations.length, instructions]).toEqual([
    1,
    [{ task: "math", taskId: "t", shards: [{ id: "1", text: "a" }] }],
  ]);
});
