import { describe, expect, test } from "vitest";
import { splitReasoning } from "../../src/formats/reply-markup.ts";
import { readUsage } from "../../src/formats/usage.ts";
import { jsonl, readRecords, readText, readTogether } from "../data.ts";
import { checked, outline } from "./agents/outline.ts";

const user = (content, more) => ({ role: "user", content, ...more });
const reply = (content, more) => ({ role: "assistant", content, ...more });
const HELLO = [user("Hello"), reply("Hi")];
const read = async (messages) => (await checked(readRecords([{ messages }])))[0].outline;

async function doubted(reading) {
  const { conversations, problems } = await reading;
  return {
    outlines: conversations.map(({ messages }) => outline(messages)),
    problems: problems.map(({ kind, cause, remedy }) => [kind, cause, remedy]),
  };
}

describe("any list of messages", () => {
  test("sets aside the branches that its links show", async () => {
    const link = (message, id, parentId) => ({ ...message, id, parentId });
    const [prompt, first] = [link(user("A"), 1, null), link(reply("B"), 2, 1)];
    expect(await read([prompt, first, link(reply("C"), 3, 1), link(user("D"), 4, 3)])).toEqual([
      "user: A",
      { branch: ["assistant: B"] },
      "assistant: C",
      "user: D",
    ]);
    // Replies that only name their prompts make no tree.
    expect(await read([prompt, first, link(user("C"), 3, null), link(reply("D"), 4, 3)])).toEqual([
      "user: A",
      "assistant: B",
      "user: C",
      "assistant: D",
    ]);
  });

  test("has a reply that grew under its id once, and two that share an id twice", async () => {
    const own = (words) => reply(words, { id: "r" });
    expect(await read([user("A"), own("It is"), own("It is late.")])).toEqual(["user: A", "assistant: It is late."]);
    expect(await read([user("A"), own("One."), own("Two.")])).toHaveLength(3);
    expect(await read([user("A", { id: "r" }), own("Yes"), own("Yes, it is.")])).toHaveLength(3);
  });

  test("keeps each call and thought of a reply that is logged piece by piece under one id", async () => {
    const [a, b] = ["a", "b"].map((name) => ({ id: name, function: { name, arguments: "{}" } }));
    const calling = (...tool_calls) => reply(null, { id: "r", tool_calls });
    expect(await read([user("A"), calling(a), calling(b)])).toEqual(["user: A", "assistant: <a>", "assistant: <b>"]);
    expect(await read([user("A"), calling(a), calling(a, b)])).toEqual(["user: A", "assistant: <a> <b>"]);
    const messages = [user("A"), reply(null, { id: "r", reasoning_content: "Hm." }), reply("B", { id: "r" })];
    expect((await checked(readRecords([{ messages }])))[0].messages[1].reasoning).toBe("Hm.");
  });

  test("has the results that are inside its calls, before the answer that they led to", async () => {
    const tool_calls = [
      { name: "hours", args: {}, result: { until: 6 } },
      { name: "book", args: {}, status: "failed", error: "Full" },
    ];
    expect(await read([user("A"), reply("It is full.", { tool_calls })])).toEqual([
      "user: A",
      "assistant: <hours> <book>",
      'tool: {"until":6}',
      "tool failed: Full",
      "assistant: It is full.",
    ]);
  });

  test.each([
    ["a wrapper", { message: reply("Hi") }],
    ["content with parts", reply({ content_type: "text", parts: ["Hi"] })],
    ["parts as JSON text", reply('[{"type":"text","text":"Hi"}]')],
    ["text beside empty content", reply("", { text: "Hi" })],
    ["a part with a field that is new", { role: "model", parts: [{ text: "Hi", partMetadata: { id: 1 } }] }],
    ["a spoken part", reply([{ type: "output_audio", transcript: "Hi" }])],
    ["Harmony without its tokens", reply("analysisGreet them.assistantfinalHi")],
  ])("finds the words in %s", async (_, message) => {
    expect(await read([user("Hello"), message])).toEqual(["user: Hello", "assistant: Hi"]);
  });

  test("reads a call in Harmony's commentary channel", async () => {
    const written =
      '<|channel|>analysis<|message|>Look.<|end|><|start|>assistant<|channel|>commentary to=functions.hours <|constrain|>json<|message|>{"day":1}<|call|>';
    const [{ messages }] = await checked(readRecords([{ messages: [user("A"), reply(written)] }]));
    expect(messages[1]).toEqual({
      role: "assistant",
      text: "",
      reasoning: "Look.",
      toolCalls: [{ name: "hours", arguments: '{"day":1}' }],
    });
  });

  test.each([
    { success: false },
    { status: "failed" },
    { exit_code: 2 },
    { isError: true },
    { metadata: { is_error: true } },
  ])("takes %j for a failed call", async (mark) => {
    expect((await read([...HELLO, { role: "tool", content: "No", ...mark }])).at(-1)).toBe("tool failed: No");
  });

  test("goes under the model that its replies name, with the key that it has without", async () => {
    const {
      conversations: [named, bare],
    } = await readTogether({
      a: jsonl([{ messages: [user("Hello"), reply("Hi", { model: "m" })] }]),
      b: jsonl([{ messages: HELLO }]),
    });
    expect([named.model, named.key]).toEqual(["m", bare.key]);
  });
});

test.each([
  ["<thinking>Hm</thinking>Hi", "Hi"],
  ["[THINK]Hm[/THINK]Hi", "Hi"],
  ["◁think▷Hm◁/think▷Hi", "Hi"],
  ["Hm. </think> Hi", "Hi"],
  ["</think><thinking>Hm</thinking>Hi", "Hi"],
  ["Close it with `</think>`, then answer.", null],
  ["The </think> tag closes it.", null],
  ["<reasoning> is a tag that prompts use.", null],
])("of %j the reply is %j", (written, said) => {
  expect(splitReasoning(written).text).toBe(said ?? written);
});

test.each([
  [{ input_tokens: 2, cache_read_input_tokens: 7, output_tokens: 4 }],
  [{ input_tokens: 9, cache_read_input_tokens: 7, output_tokens: 4, total_tokens: 13 }],
  [{ inputTokens: 2, cacheWriteInputTokens: 7, outputTokens: 4, totalTokens: 13 }],
  [{ prompt_tokens: 9, cache_read_input_tokens: 7, completion_tokens: 4 }],
])("%j counts cached tokens once", (usage) => {
  expect(readUsage(usage)).toEqual({ inputTokens: 9, outputTokens: 4 });
});

describe("what is not understood", () => {
  test("costs only itself, and is reported once for its file", async () => {
    const messages = [
      user("Hello"),
      { role: "critic", content: "Too slow" },
      { type: "ping" },
      reply([{ type: "text", text: "Hi" }, { type: "widget" }]),
    ];
    const expected = [
      "user: Hello",
      '(unknown role "critic"): Too slow',
      '(unknown entry "ping"): {"type":"ping"}',
      "assistant: Hi",
      '(unknown part "widget"): {"type":"widget"}',
    ];
    const warning = ["warning", expect.stringContaining('entry "ping", part "widget", role "critic"'), undefined];
    expect(await doubted(readRecords([{ messages }, { messages }]))).toEqual({
      outlines: [expected, expected],
      problems: [warning],
    });
    expect(await doubted(readText(JSON.stringify(messages)))).toEqual({ outlines: [expected], problems: [warning] });
  });

  test("is reported in an agent's log too", async () => {
    const line = { type: "user", uuid: "1", sessionId: "s", message: user("Hello") };
    expect((await doubted(readRecords([line, { type: "novel" }]))).problems).toEqual([
      ["warning", expect.stringContaining('event "novel"'), undefined],
    ]);
  });

  test.each([
    [[user({ body: "How are you?" }), reply("Well")], "raw JSON"],
    [[user("Hello"), reply("", { final_answer: "Good day to you" })], '"final_answer" holds words'],
  ])("%j leads to the mapping", async (messages, cause) => {
    expect((await doubted(readRecords([{ messages }]))).problems).toEqual([
      ["warning", expect.stringContaining(cause), "mapping"],
    ]);
  });

  test("a model's answer in JSON is no fault", async () => {
    expect(await read([user("Hello"), reply('{"message":"Good day to you"}')])).toHaveLength(2);
  });
});

describe("a chat as text", () => {
  const CHAT = [
    "user: Is it open, or not?",
    "assistant: Yes, it is.\n\nNote: until six.",
    "user: Thanks",
    "assistant: Bye",
  ];
  const written = (person, assistant, between = "\n") =>
    CHAT.map((line) => line.replace("user: ", person).replace("assistant: ", assistant)).join(between);

  test.each([
    ["plain labels", written("User: ", "Assistant: ")],
    ["Windows' line ends and mark", `\ufeff${written("Human: ", "AI: ").replaceAll("\n", "\r\n")}`],
    ["brackets", written("[user] ", "[assistant] ")],
    ["times", written("[10:01] Customer: ", "[10:02 PM] Agent: ")],
    ["ChatGPT's page", written("You said:\n", "ChatGPT said:\n")],
    ["bold labels and rules", written("**User:**\n\n", "**Assistant:**\n\n", "\n\n---\n\n")],
    ["Cursor's export", written("**User**\n\n", "**Cursor**\n\n", "\n\n---\n\n")],
    ["headings", written("## 🧑 User\n\n", "## Claude\n\n", "\n\n")],
    ["VS Code's copy", written("ann-dev: ", "GitHub Copilot: ", "\n\n")],
    ["a bot's own name", written("User: ", "Clara: ")],
    ["LibreChat's export", written(">> User:\n", ">> GPT-4o:\n")],
  ])("with %s", async (_, text) => {
    expect((await checked(readText(text, "chat.md"))).map((run) => run.outline)).toEqual([CHAT]);
  });

  test.each([
    "Customer: Hi|Bot: Hello|Customer: A person|Bot: One moment|Customer: Well?|Agent: Sam here",
    "Customer: A person|Bot: One moment|Agent: Sam here|Customer: Hi|Agent: Hello",
    "User: Hi|Bot: Hello|User: A person|Sam: Here I am|User: Thanks|Sam: Bye",
  ])("has everyone who answers: %s", async (chat) => {
    const lines = chat.split("|");
    const [run] = await checked(readText(lines.join("\n"), "chat.txt"));
    expect(run.outline).toEqual(
      lines.map((line) => line.replace(/^\w+/, /^(Customer|User)/.test(line) ? "user" : "assistant")),
    );
  });

  test("takes no choice in a question for a speaker", async () => {
    const [run] = await checked(readText("User: Which?\nA: red\nB: blue\nAssistant: Red"));
    expect(run.outline).toEqual(["user: Which?\nA: red\nB: blue", "assistant: Red"]);
  });

  test("keeps its title, and labels that are quoted in it", async () => {
    const script = "Here:\n```\nUser: Hi\n```\nCustomer: My order is late.";
    const [run] = await checked(readText(`# A script\n\nSystem: Be brief.\nUser: Write one\nAssistant: ${script}\n`));
    expect([run.metadata.title, run.outline]).toEqual([
      "A script",
      ["(heading): # A script", "system: Be brief.", "user: Write one", `assistant: ${script}`],
    ]);
  });

  test.each([
    ["settings", "user: root\nmodel: small\n", "config.yaml"],
    [
      "a document that quotes one",
      `${"Some words on the matter.\n".repeat(5)}User: Hi\nAssistant: Hello\n`,
      "notes.md",
    ],
    ["a list of accounts", "user: ann\nshell: bash\nuser: bob\nshell: zsh\n", "accounts.txt"],
    ["one side alone", "User: Hi\nUser: Hello\n", "notes.txt"],
  ])("%s is none", async (_, text, name) => {
    expect((await readText(text, name)).conversations).toEqual([]);
  });

  test("Aider's history has a conversation for each session", async () => {
    const session = (time, lines) =>
      `\n# aider chat started at 2026-03-02 ${time}\n\n> Model: m with diff edit format  \n${lines}`;
    const talk =
      "\n#### /add shop.py  \n\n> Added shop.py  \n\n#### /ask Is it open?  \n#### Be brief.  \n\n#### Hours\n\nYes.\n\n> Tokens: 2.1k sent, 45 received.  \n";
    const runs = await checked(
      readText(
        session("09:00:00", talk) + session("10:00:00", "") + session("11:00:00", talk),
        ".aider.chat.history.md",
      ),
    );
    expect(runs.map(({ model, outputTokens }) => [model, outputTokens])).toEqual([
      ["m", 45],
      ["m", 45],
    ]);
    expect(runs[0].outline.filter((line) => !line.startsWith("(output)"))).toEqual([
      "(command): /add shop.py",
      "user: Is it open?\nBe brief.",
      "assistant: #### Hours\n\nYes.",
    ]);
  });
});

describe("evaluation tools", () => {
  test("tau2's folder gives what its single file gives", async () => {
    const header = {
      info: {
        agent_info: { implementation: "llm_agent", llm: "m" },
        environment_info: { domain_name: "shop", policy: "Be kind." },
      },
      tasks: [{ id: "7", evaluation_criteria: { actions: [] } }],
    };
    const run = { id: "a", task_id: "7", reward_info: { reward: 1 }, messages: HELLO };
    const folder = (listed) => ({
      "x/results.json": JSON.stringify({ ...header, simulation_index: listed.map((id) => ({ id })) }),
      "x/simulations/a.json": JSON.stringify(run),
    });
    const [whole] = await checked(readRecords([{ ...header, simulations: [run] }]));
    expect(await checked(readTogether(folder(["a"])))).toEqual([{ ...whole, file: "x/simulations/a.json" }]);
    expect((await doubted(readTogether(folder(["a", "b"])))).problems).toEqual([
      ["warning", expect.stringContaining("1 of its 2 runs are missing"), undefined],
    ]);
  });

  test("a spoken run of tau2 is put together from its ticks", async () => {
    const tick = (heard, spoken) => ({ user_chunk: { content: heard }, agent_chunk: { content: spoken } });
    const ticks = [
      tick("Is it", null),
      tick(null, null),
      tick(" open?", null),
      tick(null, "Yes"),
      tick(null, ", it is."),
      tick("Thanks", null),
    ];
    const [run] = await checked(readRecords([{ id: "a", reward_info: { reward: 1 }, messages: null, ticks }]));
    expect(run.outline).toEqual(["user: Is it open?", "assistant: Yes, it is.", "user: Thanks"]);
  });

  test("lm-evaluation-harness: a target that was missed, or a choice scored without its prompt, is not the reply", async () => {
    const runs = await checked(
      readRecords([
        { doc_id: 0, arguments: [["The sky is", " blue"]], resps: [[["-9", "False"]]], acc: 0 },
        {
          doc_id: 1,
          arguments: [
            ["Sky?", " blue"],
            ["Sky?", " red"],
            ["", " blue"],
            ["", " red"],
          ],
          resps: [-2, -3, -4, -1].map((value) => [[value, false]]),
          acc: 1,
        },
      ]),
    );
    expect(runs.map((run) => run.outline[1])).toEqual([expect.stringContaining("[Not the target"), "assistant: blue"]);
  });

  test("lm-evaluation-harness: a sample counts once for all its filters, and a multiple choice has its likeliest answer", async () => {
    const sample = {
      doc_id: 0,
      arguments: { gen_args_0: { arg_1: {}, arg_0: [JSON.stringify([user("6 x 7?")])] } },
      resps: [["It is 42"]],
      metrics: ["exact_match"],
    };
    const choices = {
      doc_id: 0,
      arguments: [
        ["The sky is", " red"],
        ["The sky is", " blue"],
      ],
      resps: [[["-3.5", "False"]], [["-0.5", "True"]]],
      acc: 1,
    };
    const runs = await checked(
      readTogether({
        "results_2026-03-02T09-00-00.1.json": JSON.stringify({
          results: {},
          configs: {},
          versions: {},
          model_name: "m",
        }),
        "samples_gsm8k_2026-03-02T09-00-00.1.jsonl": jsonl([
          { ...sample, filter: "strict", exact_match: 0 },
          { ...sample, filter: "flexible", exact_match: 1 },
        ]),
        "samples_arc_easy_2026-03-02T09-00-00.1.jsonl": jsonl([choices]),
      }),
    );
    expect(runs.map(({ model, task, score, outline: own }) => [model, task, score, own.slice(0, 2)])).toEqual([
      ["m", "gsm8k", 0, ["user: 6 x 7?", "assistant: It is 42"]],
      ["m", "arc_easy", 1, ["user: The sky is", "assistant: blue"]],
    ]);
    expect(runs[0].metadata["scores.exact_match,flexible"]).toBe(1);
  });
});

describe("spans", () => {
  const span = (id, attributes, more) => ({
    name: "span",
    context: { trace_id: "t", span_id: `${id}` },
    start_time: `2026-01-01T00:00:0${id}Z`,
    attributes,
    ...more,
  });

  test("a reply whose question was cut off by the limit on attributes is not put under an earlier one", async () => {
    const listed = [user("A"), reply("B"), { role: "user" }].flatMap((message, at) =>
      Object.entries(message).map(([name, value]) => [`llm.input_messages.${at}.message.${name}`, value]),
    );
    const cut = span(
      1,
      { "openinference.span.kind": "LLM", "output.value": "D", ...Object.fromEntries(listed) },
      { droppedAttributesCount: 1 },
    );
    expect(await doubted(readRecords([cut]))).toEqual({
      outlines: [["user: A", "assistant: B", expect.stringMatching(/^user: \(Another question/), "assistant: D"]],
      problems: [["warning", expect.stringContaining("limit on attributes"), undefined]],
    });
  });

  test("LiveKit's pipeline, with a tool", async () => {
    const items = [{ type: "message", role: "user", content: ["Is it open?"] }];
    const call = { call_id: "c", name: "hours", arguments: "{}" };
    const later = [
      ...items,
      { type: "function_call", ...call },
      { type: "function_call_output", call_id: "c", output: "No such shop" },
    ];
    const [run] = await checked(
      readRecords([
        span(1, { "lk.pii.user_transcript": "Is it open?" }),
        span(2, { "lk.pii.user_input": "Is it open?", "lk.pii.response.text": "I cannot tell." }),
        span(
          3,
          { "lk.pii.chat_ctx": JSON.stringify({ items }), "lk.pii.response.function_calls": JSON.stringify([call]) },
          { parent_id: "2" },
        ),
        span(
          4,
          {
            "lk.function_tool.name": "hours",
            "lk.function_tool.id": "c",
            "lk.function_tool.is_error": true,
            "lk.pii.function_tool.output": "No such shop",
          },
          { parent_id: "2" },
        ),
        span(
          5,
          { "lk.pii.chat_ctx": JSON.stringify({ items: later }), "lk.pii.response.text": "I cannot tell." },
          { parent_id: "2" },
        ),
      ]),
    );
    expect(run.outline).toEqual([
      "user: Is it open?",
      "assistant: <hours>",
      "tool failed: No such shop",
      "assistant: I cannot tell.",
    ]);
  });

  test("Pipecat's", async () => {
    const llm = (id, input, output) =>
      span(id, { "gen_ai.operation.name": "chat", input: JSON.stringify(input), output });
    const [run] = await checked(
      readRecords([
        span(1, { "conversation.id": "c" }),
        span(2, { "gen_ai.operation.name": "stt", "gen_ai.request.model": "ears", transcript: "Hello" }),
        llm(3, HELLO.slice(0, 1), "Hi"),
        llm(4, [...HELLO, user("Bye")], "Bye"),
      ]),
    );
    expect([run.id, run.outline]).toEqual(["c", ["user: Hello", "assistant: Hi", "user: Bye", "assistant: Bye"]]);
  });

  test("a row of MLflow's table of traces, with its assessments", async () => {
    const attributes = {
      "mlflow.spanType": '"LLM"',
      "mlflow.traceRequestId": '"tr-1"',
      "mlflow.spanInputs": JSON.stringify({ messages: HELLO.slice(0, 1) }),
      "mlflow.spanOutputs": '"Hi"',
    };
    const assessments = [{ assessment_name: "correctness", feedback: { value: "no" } }];
    const [run] = await checked(
      readRecords([
        { trace_id: "tr-1", trace_metadata: {}, tags: { team: "shop" }, assessments, spans: [span(1, attributes)] },
      ]),
    );
    expect([run.id, run.score, run.metadata.team, run.outline]).toEqual([
      "tr-1",
      0,
      "shop",
      ["user: Hello", "assistant: Hi"],
    ]);
  });
});
