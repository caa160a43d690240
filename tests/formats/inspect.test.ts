import { readFileSync } from "node:fs";
import { sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { reread } from "../../src/formats/read.ts";
import { assistantTotals } from "../../src/transcript/conversation.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { assistant, exchange, user } from "../build.ts";
import { hasShared, NEEDS_SHARED, readRecords, readText, shared } from "../data.ts";
import { zip } from "./packing.ts";

const header = {
  version: 2,
  status: "success",
  eval: { task: "sums", model: "acme/one" },
  plan: { steps: [{ solver: "generate" }] },
};
const sample = (rest) => ({ id: 1, epoch: 1, input: "What is 2 + 2?", target: "4", messages: exchange, ...rest });
const readLog = (samples, rest) => readRecords([{ ...header, samples, ...rest }]);
const readOne = async (rest, log) => (await readLog([sample(rest)], log)).conversations[0];
const call = (message, output_tokens, rest) => ({
  event: "model",
  output: { choices: [{ message }], usage: { input_tokens: 10, output_tokens } },
  ...rest,
});
const readArchive = async (files) =>
  readText(
    await zip(
      Object.fromEntries(
        Object.entries(files).map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
      ),
    ),
  );

describe("scores", () => {
  test.each([
    ["C", 1],
    ["I", 0],
    ["P", 0.5],
    ["N", 0],
    [0.25, 0.25],
    ["0.75", 0.75],
    [true, 1],
    ["No", 0],
    [{ style: "P", facts: 1 }, 0.5],
    [null, null],
  ])("%j is %j", async (value, score) => expect((await readOne({ scores: { match: { value } } })).score).toBe(score));

  test("a value that is no score is warned of and kept", async () => {
    const { conversations, problems } = await readLog([sample({ scores: { stars: { value: 4 } } })]);
    expect(conversations).toMatchObject([{ score: null, metadata: { "scores.stars": 4 } }]);
    expect(problems[0].cause).toMatch(/^the score 4 is outside/);
  });

  test("the log's first scorer serves, and no other stands in for it", async () => {
    const results = { scores: [{ scorer: "match" }, { scorer: "style" }] };
    const both = await readOne({ scores: { style: { value: "I" }, match: { value: "C" } } }, { results });
    expect(both).toMatchObject({ score: 1, metadata: { scorer: "match", "scores.style": "I" } });
    expect((await readOne({ scores: { style: { value: "C" } } }, { results })).score).toBeNull();
  });

  test("a sample that ended in an error is unscored, and shows its input", async () => {
    const { score, messages } = await readOne({
      messages: [],
      error: { message: "Timeout" },
      scores: { match: { value: "I" } },
    });
    expect(score).toBeNull();
    expect(messages.map(({ text }) => text)).toEqual(["What is 2 + 2?", "Timeout"]);
  });
});

describe("transcripts", () => {
  test("attachments, reasoning, tool errors and injected messages", async () => {
    const { messages } = await readOne({
      attachments: { aB1: "List the files", c2: "ls" },
      messages: [
        user([
          { type: "text", text: "attachment://aB1" },
          { type: "image", image: "data:image/png;base64,AAAA" },
        ]),
        {
          ...assistant([{ type: "reasoning", reasoning: "gAAAA", redacted: true, summary: "Use ls" }]),
          tool_calls: [{ id: "t", function: "bash", arguments: { cmd: "attachment://c2" } }],
        },
        {
          role: "tool",
          tool_call_id: "t",
          function: "bash",
          content: "",
          error: { type: "timeout", message: "Too slow" },
        },
        { ...user("A screenshot"), tool_call_id: ["t"] },
        assistant([{ type: "tool_use", id: "s", name: "web_search", arguments: "ls", result: "A command" }]),
        user("\nPlease proceed to the next step using your best judgement."),
        assistant("Done"),
      ],
    });
    expect(messages.slice(0, 3)).toEqual([
      { role: "user", text: "List the files", attachments: ["image"] },
      {
        role: "assistant",
        text: "",
        reasoning: "Use ls",
        toolCalls: [{ id: "t", name: "bash", arguments: '{"cmd":"ls"}' }],
      },
      { role: "tool", text: "Too slow", name: "bash", toolCallId: "t", isError: true },
    ]);
    const { turns } = splitTurns(messages);
    expect(turns).toHaveLength(1);
    expect(turns[0].steps[1].exchanges[0].result.text).toBe("A command");
  });

  test("each reply has its own usage, a sub-agent's counts and a grader's does not", async () => {
    const asks = { ...assistant(""), id: "a", tool_calls: [{ id: "t", function: "helper", arguments: {} }] };
    const [first, second] = [assistant("Thinking"), assistant("Four")];
    const { messages } = await readOne({
      messages: [exchange[0], asks, { role: "tool", tool_call_id: "t", content: "Four" }, second],
      message_pool: [user("Add them"), first, user("Go on")],
      events: [
        call(asks, 1),
        { event: "span_begin", id: "s", type: "tool", name: "helper" },
        { event: "tool", id: "t", span_id: "s" },
        { event: "span_begin", id: "inner", parent_id: "s", type: "agent" },
        call(first, 20, { span_id: "inner", input_refs: [[0, 1]] }),
        call(second, 300, { span_id: "inner", input_refs: [[0, 3]] }),
        call(second, 4000),
        { event: "span_begin", id: "g", type: "scorers" },
        call(assistant("GRADE: C"), 50_000, { span_id: "g" }),
      ],
    });
    expect(messages.map(({ outputTokens }) => outputTokens)).toEqual([undefined, 1, undefined, undefined, 4000]);
    expect(messages[2].thread.messages.map(({ text }) => text)).toEqual(["Add them", "Thinking", "Go on", "Four"]);
    expect(assistantTotals(messages).outputTokens).toBe(4321);
  });

  test("the first versions' `score` and `transcript`", async () => {
    const transcript = { events: [call(assistant("tc://x"), 3)], content: { x: "It is 4." } };
    expect(await readOne({ score: { value: "C" }, transcript }, { version: 1 })).toMatchObject({
      score: 1,
      messages: [{}, { outputTokens: 3 }],
    });
  });
});

describe("logs", () => {
  test("epochs are runs of one instruction, and two models share a condition", async () => {
    const { conversations } = await readLog([sample(), sample({ epoch: 2 })]);
    const other = await readOne({}, { eval: { task: "sums", model: "acme/two" } });
    const prompted = await readOne({}, { plan: { steps: [{ solver: "generate", params: { cot: true } }] } });
    expect(conversations).toMatchObject(
      [1, 2].map((epoch) => ({
        model: "acme/one",
        task: "sums",
        taskId: "1",
        condition: other.condition,
        metadata: { epoch },
      })),
    );
    expect(prompted.condition).not.toBe(other.condition);
  });

  test("the order of settings, and a tool's instance, make no new condition", async () => {
    const run = (params) => readOne({}, { plan: { steps: [{ solver: "generate", params }] } });
    expect((await run({ a: 1, b: 2, instance: "x" })).condition).toBe((await run({ b: 2, a: 1 })).condition);
  });

  test("an unfinished run is warned of once, and one with no samples says why", async () => {
    const failed = { status: "error", error: { message: "Out of credit" } };
    expect((await readLog([sample(), sample({ id: 2 })], failed)).problems).toMatchObject([
      { kind: "warning", cause: expect.stringContaining("Out of credit") },
    ]);
    const empty = await readLog(undefined, { eval: { task: "sums", config: { log_samples: false } } });
    expect(empty.problems[0].cause).toContain("no samples: it was written with --no-log-samples");
  });

  test("a running archive is read in order, and a damaged sample costs only itself", async () => {
    const { conversations, problems } = await readArchive({
      "_journal/start.json": { ...header, status: undefined },
      "samples/10_epoch_1.json": sample({ id: 10 }),
      "samples/3_epoch_1.json": "{",
      "samples/4_epoch_1.json": sample({ id: 4, messages: 7 }),
      "samples/2_epoch_1.json": sample({ id: 2 }),
    });
    expect(conversations.map(({ id }) => id)).toEqual(["2", "10"]);
    expect(problems.map(({ cause }) => cause)).toEqual([
      expect.stringContaining("had not finished"),
      expect.stringMatching(/^samples\/3_epoch_1.json: not valid JSON/),
      expect.stringMatching(/^samples\/4_epoch_1.json: "messages" should be a list/),
    ]);
  });

  test("chunks are joined, and a missing one is named", async () => {
    const chunks = (id) => ({
      [`samples/${id}_epoch_1/sample.json`]: {
        id,
        epoch: 1,
        message_refs: [
          [0, 1],
          [2, 3],
        ],
      },
      [`samples/${id}_epoch_1/messages/2.json`]: [assistant("attachment://0")],
      [`samples/${id}_epoch_1/attachments/0.json`]: ["Four"],
    });
    const { conversations, problems } = await readArchive({
      "header.json": header,
      ...chunks(1),
      ...chunks(2),
      "samples/1_epoch_1/messages/0.json": [user("Sum?"), user("Grade this")],
    });
    expect(conversations).toMatchObject([{ messages: [{ text: "Sum?" }, { text: "Four" }] }]);
    expect(problems).toMatchObject([{ cause: "samples/2_epoch_1/messages/0.json is missing" }]);
  });
});

describe.skipIf(!hasShared)(`real logs (${NEEDS_SHARED})`, () => {
  const read = (name) => readText(readFileSync(shared(`data/formats/inspect/${name}`)));

  test.each([
    ["browser.json", 1, 4, 1, 281],
    ["no-samples.json", 0, 0, 0, 0],
    ["popularity.json", 3, 0, 2, 6],
    ["guess-number-tools.eval", 1, 5, 0, 0],
    ["retry-zstd.eval", 1, 0, 0, 0],
    // The grader is the same model, and its tokens are left out.
    ["theory-of-mind.eval", 100, 0, 83, 25135],
  ])("%s holds %i conversations, %i calls, %i successes and %i tokens", async (name, ...expected) => {
    const { conversations, sources } = await read(name);
    const totals = conversations.map(({ messages }) => assistantTotals(messages));
    expect([
      conversations.length,
      sum(totals, (one) => one.toolCalls),
      sum(conversations, (one) => one.score),
      sum(totals, (one) => one.outputTokens),
    ]).toEqual(expected);
    expect(await Promise.all(conversations.map(({ key, file }, at) => reread(sources[at], key, file)))).toEqual(
      conversations,
    );
  });

  test("the chunked layout gives what the usual one does", async () => {
    const { conversations } = await read("popularity-2-epochs.eval");
    expect(conversations.map(({ taskId, metadata }) => `${taskId}/${metadata.epoch}`)).toEqual([
      "1/1",
      "2/1",
      "1/2",
      "2/2",
    ]);
    expect((await read("popularity-2-epochs-chunked-zstd.eval")).conversations).toEqual(conversations);
  });
});
