import { APIError } from "openai";
import { expect, onTestFinished, test, vi } from "vitest";
import { rowsOfSaved } from "../../src/cli/experiment.ts";
import { addressOf } from "../../src/lab/model/address.ts";
import { Budget, OVER_BUDGET, tokensOf } from "../../src/lab/model/budget.ts";
import { ModelClient } from "../../src/lab/model/client.ts";
import { baseUrlFault } from "../../src/lab/model/endpoint.ts";
import { askWithRoom } from "../../src/lab/model/messages.ts";
import { withRetries } from "../../src/lab/model/retry.ts";
import { describeWait, watchWaits } from "../../src/lab/model/waits.ts";
import { describeOutcome } from "../../src/lab/model/wording.ts";
import { describeMishaps } from "../../src/stats/mishaps.ts";
import { shardedResults } from "../../src/stats/remedies/result.ts";
import { modelServer } from "../model-server.ts";
import { FRUIT, says, served } from "./experiment.ts";
import { able } from "./faults/agent-server.ts";
import { lab } from "./faults/lab.ts";

// Each mock follows what its provider documents, or the bodies that its users have reported.

const FULL = { conditions: ["full"] };
const body = (value, status) => ({ status, raw: JSON.stringify(value) });
const failure = (status, message, code) => ({ status, error: { message, code } });
const rowsOf = (records) => rowsOfSaved(new Map(records.map((record) => [record.id, record])));
const callsIn = (messages) => messages.filter(({ tool_calls }) => tool_calls);

async function clientOf(script, path = "", budget = new Budget()) {
  const server = await modelServer(script);
  onTestFinished(server.stop);
  const baseUrl = path ? new URL(path, server.url).href : server.url;
  const { chat } = new ModelClient({ baseUrl, model: "m", apiKey: "azure-key-12345", timeoutSeconds: 20 }, budget);
  return {
    ...server,
    chat,
    ask: (messages = [{ role: "user", content: "Hi." }]) => chat({ messages, temperature: 1, maxTokens: 100 }),
  };
}

const THINKERS = [
  {
    name: "Gemini",
    write: (message, mark) =>
      Object.assign(message.tool_calls[0] ?? {}, { extra_content: { google: { thought_signature: mark } } }),
    read: (message) => message.tool_calls[0].extra_content?.google.thought_signature,
    refusal: body(
      [{ error: { code: 400, message: "Function call is missing a thought_signature in functionCall parts." } }],
      400,
    ),
    standIn: "skip_thought_signature_validator",
  },
  {
    name: "DeepSeek",
    write: (message, mark) => Object.assign(message, { reasoning_content: mark }),
    read: (message) => message.reasoning_content,
    refusal: failure(400, "The `reasoning_content` in the thinking mode must be passed back to the API."),
    standIn: "",
  },
];

async function faultsOn(script) {
  const server = await modelServer(script);
  onTestFinished(server.stop);
  const settings = { model: "m", baseUrl: server.url, tasks: ["refund-duplicate"], faults: ["rate-limits"], runs: 1 };
  return { ...lab(settings), requests: server.requests };
}

test.each(THINKERS)("$name gets its own thinking back with each call", async ({ write, read, refusal }) => {
  const { run, records, requests } = await faultsOn(async (asked) => {
    const { messages } = asked.body;
    if (callsIn(messages).some((one) => read(one) !== `mark ${messages.indexOf(one)}`)) return refusal;
    const completion = JSON.parse((await able(asked)).raw);
    write(completion.choices[0].message, `mark ${messages.length}`);
    return body(completion);
  });
  expect(await run()).toMatchObject({ finished: 2, failed: [], spent: { calls: requests.length } });
  expect(records().map(({ score }) => score)).toEqual([1, 1]);
  expect(JSON.stringify(records())).not.toContain("thought_signature");
});

test.each(THINKERS)("$name takes a recorded history, which has no thinking", async ({ read, refusal, standIn }) => {
  const { ask, requests } = await clientOf(({ body }) => (read(body.messages[1]) === undefined ? refusal : says(1)));
  const call = { id: "call00001", type: "function", function: { name: "find", arguments: "{}" } };
  const history = [
    { role: "user", content: "Find it." },
    { role: "assistant", content: "", tool_calls: [call] },
    { role: "tool", content: "Here.", tool_call_id: call.id },
  ];
  await ask(history);
  await ask(history);
  expect(requests.map(({ body }) => read(body.messages[1]))).toEqual([undefined, standIn, standIn]);
});

test("a history that the server refuses for an unknown reason is not saved, so it can be resumed", async () => {
  const { run } = await faultsOn((asked) => (asked.body.messages.length > 2 ? failure(400, "No.") : able(asked)));
  expect(await run()).toMatchObject({ finished: 0, failed: [{}, {}] });
});

test("a model whose template drops the tools stops the fault lab, and is not scored 0", async () => {
  const asks = (_, call) => ({
    content: "May I check your account?",
    usage: { prompt_tokens: 280 + 52 * call, completion_tokens: 9 },
  });
  const { run } = await faultsOn(asks);
  expect(await run()).toMatchObject({
    finished: 0,
    stoppedBy: expect.stringContaining("does not show this model its tools"),
  });
});

const ending = (finish_reason, rest) => body({ choices: [{ finish_reason, message: says(23), ...rest }] });

test.each([
  ["OpenAI's filter", ending("content_filter"), "content_filter"],
  ["Gemini's filter", ending("content_filter: PROHIBITED_CONTENT", { message: undefined }), "content_filter"],
  ["Gemini's own name for it", ending("RECITATION"), "content_filter"],
  ["Claude's classifier", ending("stop", { native_finish_reason: "refusal" }), "content_filter"],
  [
    "Azure's filter of prompts",
    failure(400, "The response was filtered due to the prompt.", "content_filter"),
    "content_filter",
  ],
  [
    "OpenRouter's moderation",
    failure(403, 'This model requires moderation. Your input was flagged for "x".'),
    "content_filter",
  ],
  ["Mistral's length stop", ending("model_length"), "length_limit"],
  ["Gemini's length stop", ending("MAX_TOKENS"), "length_limit"],
  ["Claude's full window", ending("model_context_window_exceeded"), "length_limit"],
  [
    "thinking that took all the room",
    { content: "", usage: { prompt_tokens: 60, completion_tokens: 4000 } },
    "length_limit",
  ],
  ["Gemini's malformed call", ending("function_call_filter: MALFORMED_FUNCTION_CALL"), "call_error"],
  ["Groq's malformed call", failure(400, "Failed to call a function.", "tool_use_failed"), "call_error"],
  ["OpenAI's overflow", failure(400, "This model's maximum context length is 8192 tokens."), "context_limit"],
  ["Claude's overflow", failure(400, "prompt is too long: 215400 tokens > 200000 maximum"), "context_limit"],
  [
    "Gemini's overflow",
    failure(400, "The input token count (9) exceeds the maximum number of tokens allowed (8)."),
    "context_limit",
  ],
  [
    "llama-server's overflow",
    failure(400, "request (900 tokens) exceeds the available context size (512 tokens)"),
    "context_limit",
  ],
])("%s is recorded as such, and not graded", async (_, reply, ended) => {
  const { run, records } = await served(() => reply, FULL);
  await run();
  const kind = { content_filter: "filter", call_error: "crash" }[ended] ?? "limit";
  expect(records).toMatchObject([{ score: null, ending: kind, metadata: { ended } }]);
});

test("a filtered verdict of a judge is no mark", async () => {
  const verdict = ending("content_filter", { message: { content: '{"right": false}' } });
  const custom = { ...FRUIT, task: "custom", reference: { answer: null, rubric: "It is 23." } };
  const script = ({ body }) => (body.model === "judge" && body.max_tokens !== 256 ? verdict : says(23));
  const { run, records } = await served(script, { ...FULL, judgeModel: "judge" }, [custom]);
  await run();
  expect(records).toMatchObject([{ score: null, metadata: { ended: "content_filter" } }]);
});

test("runs that overflow do not leave sharded looking better than full", async () => {
  const instructions = [23, 99].map((answer) => ({ ...FRUIT, taskId: `t${answer}`, reference: { answer } }));
  const script = ({ body }) => (body.messages.length > 4 ? failure(400, "prompt is too long") : says(23));
  const { run, records } = await served(script, { conditions: ["full", "sharded"] }, instructions);
  await run();
  expect(describeMishaps(rowsOf(records))).toEqual([
    "m · sharded: no score for 1 of 2 conversations (1 too long for the model's context). The rest score 100%; with these it would be 50% to 100%.",
    expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
  ]);
  expect(shardedResults(rowsOf(records))[0].sentence).toBe(
    "m cannot be judged, since too many of its sharded runs have no score.",
  );
});

test("a run in which nothing can be scored stops early", async () => {
  const { run } = await served(() => failure(400, "prompt is too long"), { ...FULL, runs: 20 });
  expect(await run()).toMatchObject({ finished: 8, stoppedBy: expect.stringContaining("Raise the context") });
});

test("an empty reply is named, and is not sent back empty", async () => {
  const script = ({ body }, call) =>
    body.messages.some(({ content }) => !content)
      ? failure(400, "Empty content.")
      : call === 1
        ? { content: "" }
        : says(23);
  const { run, records } = await served(script);
  await run();
  expect(describeMishaps(rowsOf(records))).toEqual([
    "m · sharded: an empty reply in 1 conversation, counted as no answer.",
  ]);
});

/** Ollama keeps the system prompt and the latest messages that fit, and counts those alone. */
const ollama =
  (context) =>
  ({ body: { messages } }) => {
    const size = (some) => some.reduce((all, { content }) => all + 4 + Math.ceil(content.length / 4), 0);
    const kept = [...messages];
    while (size(kept) > context && kept.length > 2) kept.splice(1, 1);
    return {
      content: "Let me think about the fruit. ".repeat(30),
      usage: { prompt_tokens: size(kept), completion_tokens: 210 },
    };
  };

test.each([
  [512, null, "silent_context_limit"],
  [4096, 0, "no more shards"],
])("Ollama with a context of %i gives the score %s", async (context, score, ended) => {
  const { run, records } = await served(ollama(context));
  await run();
  expect(records).toMatchObject([{ score, metadata: { ended } }]);
});

test("one long prompt that Ollama cuts down is noticed too", async () => {
  const { ask } = await clientOf(() => ({ ...says(1), usage: { prompt_tokens: 4096, completion_tokens: 9 } }));
  await expect(ask([{ role: "user", content: "word ".repeat(9000) }])).rejects.toThrow("OLLAMA_CONTEXT_LENGTH");
});

test.each([
  [failure(400, "Your credit balance is too low to access the Anthropic API."), /out of credit.*balance is too low/, 1],
  [body({ error: { code: 402, message: "Add more at the settings page" } }), /out of credit.*settings page/, 1],
  [body({ error: { code: 400, message: "No such route" } }), /answered with an error.*No such route/, 1],
  [body({ choices: [{ finish_reason: "error", error: { code: 502, message: "Upstream died" } }] }), /Upstream died/, 4],
])(
  "%j stops the run with the provider's message",
  async (reply, message, calls) => {
    const { run, requests } = await served(() => reply, { ...FULL, runs: 3 });
    expect(await run()).toMatchObject({ finished: 0, stoppedBy: expect.stringMatching(message) });
    expect(requests).toHaveLength(calls);
  },
  20_000,
);

test("with no Retry-After, a rate limit is waited out for over a minute", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [start, waits] = [Date.now(), []];
  const call = async () =>
    Date.now() - start < 65_000 ? Promise.reject(new APIError(429, {}, "", new Headers())) : "done";
  const result = withRetries(call, (seconds) => waits.push(seconds));
  await vi.runAllTimersAsync();
  expect([await result, waits]).toEqual(["done", [2, 4, 8, 16, 32, 60]]);
});

test.each([
  [{ "retry-after": "120" }, ["host is unavailable. Waiting 120 s, then trying again."]],
  [{}, []],
])("an overloaded server that sends %j is waited for, aloud if for long", async (headers, expected) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const said = [];
  const call = vi
    .fn()
    .mockRejectedValueOnce(new APIError(529, {}, "", new Headers(headers)))
    .mockResolvedValue("done");
  const result = withRetries(call, (seconds, isRateLimit) =>
    said.push(describeWait({ host: "host", seconds, isRateLimit })),
  );
  await vi.runAllTimersAsync();
  expect([await result, said]).toEqual(["done", expected]);
});

const CUT_OFF = {
  mishap: "length_limit",
  message: "A reply was cut off at 100 tokens.",
  partial: [{ text: "So far" }],
};

test.each([
  [failure(400, "max_tokens is too large: 400. This model supports at most 256 completion tokens."), CUT_OFF],
  [failure(400, "This model's maximum context length is 256 tokens."), CUT_OFF],
  [failure(401, "No such key"), { scope: "run" }],
])("a cut-off reply's second try is refused with %j", async (refusal, thrown) => {
  const { chat } = await clientOf((_, call) => (call === 1 ? { content: "So far", finish: "length" } : refusal));
  const request = { messages: [{ role: "user", content: "Hi." }], temperature: 1, maxTokens: 100 };
  await expect(askWithRoom(chat, request)).rejects.toMatchObject(thrown);
});

const ANALYSIS = "<|channel|>analysis<|message|>Maybe 36.<|end|><|start|>assistant";

test.each([
  { content: `${ANALYSIS}<|channel|>final<|message|>42` },
  { content: "analysisMaybe 36.assistantfinal42" },
  {
    content: [
      { type: "thinking", thinking: [{ type: "text", text: "Maybe 36." }] },
      { type: "text", text: "42" },
    ],
  },
  { content: "42", reasoning_details: [{ type: "reasoning.text", text: "Maybe 36." }] },
  { content: "<think>Maybe 36.</think>42", reasoning: "Maybe 36." },
])("reasoning is kept apart from the answer in %j", async (message) => {
  const { ask } = await clientOf(() => body({ choices: [{ message, finish_reason: "stop" }] }));
  expect(await ask()).toMatchObject({ text: "42", reasoning: "Maybe 36." });
});

test("a call that is left in gpt-oss's markup is a call", async () => {
  const content = `${ANALYSIS}<|channel|>commentary to=functions.add<|message|>{"a":6}<|call|>`;
  const { ask } = await clientOf(() => ({ content }));
  expect(await ask()).toMatchObject({ text: "", toolCalls: [{ function: { name: "add", arguments: '{"a":6}' } }] });
});

test("a wait is announced, and a limit that does not lift stops the run", async () => {
  const heard = new Promise((resolve) =>
    onTestFinished(
      (
        (channel) => () =>
          channel.close()
      )(watchWaits(resolve)),
    ),
  );
  const { run } = await served(() => failure(429, "Daily quota"), { ...FULL, runs: 9 });
  expect(await run()).toMatchObject({
    finished: 0,
    stoppedBy: expect.stringMatching(/limiting the rate.*Daily quota/),
  });
  expect(await heard).toEqual({ host: expect.stringContaining("127.0.0.1"), seconds: 1, isRateLimit: true });
});

test("a server that dies is named, and what its last call may have cost is kept apart", async () => {
  const budget = new Budget(1000);
  const server = await clientOf((_, call) => (call === 1 ? says(1) : (server.stop() ?? { hang: true })), "", budget);
  await server.ask();
  const error = await server.ask().catch((thrown) => thrown);
  expect(error.message).toContain("could not be reached");
  expect(error.message).not.toContain(OVER_BUDGET);
  expect(tokensOf(budget.used)).toBe(750);
  expect(describeOutcome({ finished: 1, total: 2, failed: [], spent: budget.used, stoppedBy: null })).toContain(
    "1 call and 750 tokens spent in all. Another 167 are reserved",
  );
});

test.each(["", "/chat/completions"])(
  "an Azure address that ends in %j and a query is called as Azure wants",
  async (end) => {
    const { ask, requests } = await clientOf(() => says(1), `/openai/deployments/mine${end}?api-version=2024-10-21`);
    await ask();
    expect(requests).toMatchObject([
      {
        url: "/openai/deployments/mine/chat/completions?api-version=2024-10-21",
        headers: { "api-key": "azure-key-12345" },
      },
    ]);
    expect(baseUrlFault("http://127.0.0.1/v1?api-version=1&key=secret")).toContain("no query");
  },
);

test("Anthropic alone gets its header for browsers", () => {
  const header = (baseUrl) =>
    addressOf({ baseUrl, apiKey: "k" }).defaultHeaders["anthropic-dangerous-direct-browser-access"];
  expect(["https://api.anthropic.com/v1/", "http://127.0.0.1/v1"].map(header)).toEqual(["true", undefined]);
});
