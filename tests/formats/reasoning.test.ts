import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { user } from "../build.ts";
import { readPath, readRecords } from "../data.ts";

const tool_calls = [{ id: "c", type: "function", function: { name: "f", arguments: "{}" } }];
const THOUGHT = "Look it up.";
const replyIn = async (record) => (await readRecords([record])).conversations[0].messages.at(-1);

describe.each([
  { reasoning_content: THOUGHT },
  { reasoning: THOUGHT, reasoning_details: [{ type: "reasoning.text", text: THOUGHT, signature: "s" }] },
  {
    reasoning_details: [
      { type: "reasoning.encrypted", data: "x" },
      { type: "reasoning.summary", summary: THOUGHT },
    ],
  },
  { reasoning: { summary: [{ type: "summary_text", text: THOUGHT }] } },
  { thinking: THOUGHT },
  {
    thinking_blocks: [
      { type: "thinking", thinking: THOUGHT, signature: "s" },
      { type: "redacted_thinking", data: "x" },
    ],
  },
  { reasoning_text: THOUGHT },
  { tool_plan: THOUGHT },
  { provider_specific_fields: { reasoning_content: THOUGHT } },
  { additional_kwargs: { reasoning: { summary: [{ text: THOUGHT }] } } },
])("reasoning beside a call: %j", (beside) => {
  const reply = { role: "assistant", content: null, tool_calls, ...beside };
  const { role: _, ...body } = reply;
  test.each([
    ["messages", { messages: [user("q"), reply] }],
    ["a response", { messages: [user("q")], response: { choices: [{ message: reply }] } }],
    ["a stream", { messages: [user("q")], response: [{ choices: [{ delta: reply }] }] }],
    [
      "LangChain",
      {
        messages: [
          { type: "human", content: "q", additional_kwargs: {} },
          { type: "ai", ...body },
        ],
      },
    ],
    [
      "ShareGPT",
      {
        conversations: [
          { from: "human", value: "q" },
          { from: "function_call", value: '{"name":"f"}', ...beside },
        ],
      },
    ],
    [
      "a log of one's own",
      {
        chat: [
          { speaker: "user", text: "q" },
          { speaker: "bot", text: "", tool_calls, ...beside },
        ],
      },
    ],
  ])("in %s", async (_, record) => {
    expect(await replyIn(record)).toMatchObject({ text: "", reasoning: THOUGHT, toolCalls: [{ name: "f" }] });
  });
});

test.each([
  { type: "thinking", content: THOUGHT },
  { type: "thinking", thinking: [{ type: "text", text: THOUGHT }] },
  { type: "reasoning", summary: [{ text: THOUGHT }] },
  { thought: true, text: THOUGHT },
  { reasoningContent: { reasoningText: { text: THOUGHT, signature: "s" } } },
])("a part is kept, and once where a field repeats it: %j", async (part) => {
  for (const beside of [{}, { reasoning_content: THOUGHT }]) {
    const reply = await replyIn({
      messages: [user("q"), { role: "assistant", content: [part], tool_calls, ...beside }],
    });
    expect(reply).toMatchObject({ text: "", reasoning: THOUGHT });
  }
});

test("an exchange keeps its reasoning, but not a judge's", async () => {
  const row = { prompt: "q", reply: "a", reasoning: THOUGHT };
  expect((await replyIn(row)).reasoning).toBe(THOUGHT);
  expect((await replyIn({ ...row, score: 1 })).reasoning).toBeUndefined();
});

test("a list of thoughts beside the calls", async () => {
  const path = fileURLToPath(new URL("../fixtures/reading/sibling-thinking.jsonl", import.meta.url));
  const [{ messages }] = (await readPath(path)).conversations;
  expect(messages[1]).toMatchObject({ reasoning: "I should look it up.", toolCalls: [{ name: "weather" }] });
});
