import { expect, test } from "vitest";
import { readFrameworkMessages } from "../../../src/formats/traces/messages/frameworks.ts";
import { readRecords } from "../../data.ts";
import { outline, outlines } from "./spans.ts";

const serialised = (name, kwargs) => ({ lc: 1, type: "constructor", id: ["langchain", "messages", name], kwargs });
const human = (content) => ({ type: "human", content });
const ai = (content) => ({ type: "ai", content });
const run = (id, second, rest) => ({
  id,
  run_type: "chain",
  session_id: "project",
  start_time: `2025-03-01T10:00:0${second}.5`,
  inputs: {},
  ...rest,
});
const llm = (id, second, messages, reply, rest = {}) =>
  run(id, second, {
    run_type: "llm",
    inputs: { messages: [messages] },
    outputs: {
      generations: [[{ message: serialised("AIMessage", { content: reply, usage_metadata: { output_tokens: 3 } }) }]],
    },
    extra: { metadata: { ls_model_name: "m1" } },
    ...rest,
  });
const thread = { extra: { metadata: { thread_id: "talk" } } };
const first = llm("l1", 2, [human("Hi")], "Hello");
const second = llm("l2", 4, [human("Hi"), ai("Hello"), human("Bye")], "Goodbye");
const SESSION = [["user: Hi", "assistant: Hello", "user: Bye", "assistant: Goodbye"]];
const uploaded = ({ outputs, ...rest }) => [
  { operation: "patch", id: rest.id, outputs },
  { operation: "post", ...rest },
];
const flat = [
  run("a", 1, thread),
  { ...first, parent_run_id: "a" },
  run("b", 3, thread),
  { ...second, parent_run_id: "b" },
];

test.each([
  ["whole runs", flat],
  ["a page of runs", [{ runs: flat }]],
  ["posts and patches", flat.flatMap((one) => (one.outputs ? uploaded(one) : one))],
  ["child runs", [run("b", 3, { ...thread, child_runs: [second] }), run("a", 1, { ...thread, child_runs: [first] })]],
  [
    "root runs alone",
    [
      run("a", 1, { ...thread, inputs: { question: "Hi" }, outputs: { output: "Hello" } }),
      run("b", 3, {
        ...thread,
        inputs: { messages: [["user", "Bye"]] },
        outputs: { messages: [human("Hi"), ai("Hello"), human("Bye"), ai("Goodbye")] },
      }),
    ],
  ],
])("%s make one thread", async (_, records) => {
  const read = await readRecords(records);
  expect([outlines(read), read.problems]).toEqual([SESSION, []]);
});

test("a project is no thread", async () => {
  const { conversations } = await readRecords([first, second]);
  expect(conversations).toMatchObject([{ id: "l1", model: "m1", messages: [{}, { outputTokens: 3 }] }, { id: "l2" }]);
});

test("feedback is the score, and an experiment's example the task id", async () => {
  const { conversations } = await readRecords([
    {
      ...first,
      feedback_stats: { correctness: { n: 2, avg: 0.5 } },
      reference_example_id: "e1",
      session_name: "trial",
    },
    second,
    { id: "f", run_id: "l2", key: "passed", score: false, feedback_source: { type: "api" } },
  ]);
  expect(conversations).toMatchObject([{ score: 0.5, taskId: "e1", condition: "trial" }, { score: 0 }]);
});

test("LangChain's messages keep each call once, and a tool's failure", () => {
  const call = { id: "c", name: "look", args: { q: 1 } };
  const messages = [
    { type: "system", data: { content: "Be brief" } },
    serialised("HumanMessage", { content: [{ type: "text", text: "Hi" }] }),
    serialised("AIMessageChunk", {
      content: [{ type: "tool_use", id: "c", name: "look", input: { q: 1 } }],
      tool_calls: [call],
    }),
    { type: "tool", content: "No", tool_call_id: "c", status: "error" },
  ];
  expect(outline(readFrameworkMessages(messages, "messages"))).toEqual([
    "system: Be brief",
    "user: Hi",
    'assistant: look({"q":1})',
    "tool failed: No",
  ]);
});

test("times that cannot be read get a warning", async () => {
  const { problems } = await readRecords(flat.map((one) => ({ ...one, start_time: "01/03/2025 10:00" })));
  expect(problems).toMatchObject([
    { kind: "warning", cause: expect.stringContaining("out of order") },
    { kind: "warning", cause: expect.stringContaining("write them year first") },
  ]);
});
