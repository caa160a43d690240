import { expect, test } from "vitest";
import { jsonl, readRecords, readTogether } from "../../data.ts";
import { assistant, calling, outlines, result, user } from "./spans.ts";

const json = JSON.stringify;
const at = (second) => `2025-03-01T10:00:0${second}.000Z`;
const trace = (id, second, rest = {}) => ({ id, timestamp: at(second), sessionId: "talk", release: null, ...rest });
const generation = (traceId, second, input, output, rest = {}) => ({
  id: `o${second}`,
  traceId,
  type: "GENERATION",
  startTime: at(second),
  model: "m1",
  input,
  output,
  ...rest,
});
const first = generation("a", 1, [user("Hi")], assistant("Hello"));
const second = generation("b", 2, json(json({ messages: [user("Hi"), assistant("Hello"), user("Bye")] })), "Goodbye");
const SESSION = [["user: Hi", "assistant: Hello", "user: Bye", "assistant: Goodbye"]];
const asCsvRow = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [
      key,
      typeof value === "string" ? value : value === null ? "" : json(value),
    ]),
  );

test.each([
  [
    "downloads",
    [
      { trace: trace("b", 2), observations: [second] },
      { trace: trace("a", 1, { observations: [{ ...first, input: null }] }), observations: [first] },
    ],
  ],
  ["the API's traces", [trace("a", 1, { observations: [first] }), trace("b", 2, { observations: [second] })]],
  ["pages", [{ data: [trace("a", 1, { observations: ["o1"] }), trace("b", 2)] }, { data: [second, first] }]],
  ["observations that name their session", [first, second].map((row) => ({ ...row, sessionId: "talk" }))],
  ["rows of CSV", [trace("a", 1), trace("b", 2), first, second].map(asCsvRow)],
  [
    "traces alone",
    [
      trace("a", 1, { input: "Hi", output: "Hello" }),
      trace("b", 2, { input: { args: [], kwargs: { utterance: "Bye" } }, output: { answer: "Goodbye", sources: [1] } }),
    ],
  ],
])("%s make one session", async (_, records) => {
  const read = await readRecords(records);
  expect([outlines(read), read.problems]).toEqual([SESSION, []]);
});

test("traces with no session stay apart", async () => {
  expect((await readRecords([first, second])).conversations.map(({ id }) => id)).toEqual(["a", "b"]);
});

test("blob storage's three files join", async () => {
  const time = "2025-03-01 10:00:00.123000";
  const { conversations } = await readTogether({
    scores: jsonl([{ id: "s", trace_id: "a", name: "accuracy", value: 0.5, data_type: "NUMERIC" }]),
    observations: jsonl([
      {
        id: "o",
        trace_id: "a",
        type: "GENERATION",
        start_time: time,
        input: "Hi",
        output: "Hello",
        provided_model_name: "m2",
        usage_details: { input: 5, input_cached_tokens: 2, output: 3, output_reasoning_tokens: 4, total: 14 },
      },
    ]),
    traces: jsonl([{ id: "a", timestamp: time, bookmarked: false, metadata: { task_id: "7", condition: "full" } }]),
  });
  expect(conversations).toMatchObject([
    {
      id: "a",
      model: "m2",
      score: 0.5,
      taskId: "7",
      condition: "full",
      messages: [{ text: "Hi" }, { inputTokens: 7, outputTokens: 7, timestamp: "2025-03-01T10:00:00.123Z" }],
    },
  ]);
});

test.each([
  [
    {
      scores: [
        { name: "toxicity", value: 0 },
        { name: "correctness", value: 1 },
      ],
    },
    1,
  ],
  [{ scores: [{ name: "toxicity", value: 0 }] }, null],
  [
    {
      scores: [
        { name: "style", value: 0 },
        { name: "tone", value: 1 },
      ],
    },
    null,
  ],
  [{ scores: [{ name: "tone", value: 1, dataType: "CATEGORICAL", stringValue: "warm" }] }, null],
  [{ scores: [{ name: "stars", value: 4 }] }, null],
  [{ quality: [0.25, 0.75], tags: ["1"] }, 0.5],
])("%j gives the score %s", async (fields, score) => {
  expect((await readRecords([trace("a", 1, fields), first])).conversations[0].score).toBe(score);
});

test.each([
  ["correctness", 0.5],
  ["reward", 1],
])("a session whose traces have a %s of 0 and 1 scores %s", async (name, score) => {
  const traces = ["a", "b"].map((id, value) => trace(id, value + 1, { scores: [{ name, value }] }));
  expect((await readRecords([...traces, first, second])).conversations).toMatchObject([{ score }]);
});

test("a failed span under a tool's name marks its result, and tool definitions are no messages", async () => {
  const ask = calling("c", "look");
  const definition = { role: "tool", content: { type: "function", function: { name: "look" } } };
  const read = await readRecords([
    generation("a", 1, [user("Hi"), definition], {
      ...assistant(""),
      additional_kwargs: { tool_calls: ask.tool_calls },
    }),
    { id: "t", traceId: "a", type: "SPAN", name: "look", startTime: at(2), level: "ERROR" },
    generation("a", 3, [user("Hi"), ask, result("c", "No"), definition], "Sorry"),
  ]);
  expect(outlines(read)).toEqual([["user: Hi", "assistant: look({})", "tool failed: No", "assistant: Sorry"]]);
});

const written = json(calling("c", "look").tool_calls);
const LOOKED = ["user: Hi", "assistant: look({})", "tool: seen", "assistant: Hello"];

test.each([
  [
    "calls written as content",
    [
      generation("a", 1, [user("Hi")], [assistant(written)]),
      generation("a", 2, [user("Hi"), { role: "tool", content: written }, { role: "tool", content: "seen" }], "Hello"),
    ],
    LOOKED,
  ],
  [
    "a tool's name for its role",
    [generation("a", 1, [user("Hi"), calling("c", "look"), { role: "look", content: "seen" }], "Hello")],
    LOOKED,
  ],
  [
    "steps with no input",
    [
      trace("a", 0, { input: { prompt: "Hi" } }),
      generation("a", 1, null, calling("c", "look")),
      { id: "t", traceId: "a", type: "TOOL", name: "look", startTime: at(2), output: "seen" },
      generation("a", 3, null, "Hello"),
    ],
    LOOKED,
  ],
  [
    "a reply that only the trace has",
    [trace("a", 0, { output: "Hello" }), generation("a", 1, "Hi", null)],
    SESSION[0].slice(0, 2),
  ],
  [
    "a chat joined into one text",
    [first, generation("a", 2, "user: Hi\nassistant: Hello\nuser: Bye", "Goodbye")],
    SESSION[0],
  ],
])("%s", async (_, records, expected) => {
  expect(outlines(await readRecords(records))).toEqual([expected]);
});
