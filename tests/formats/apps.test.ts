// Written for the tests from each tool's own source or documentation.

import { describe, expect, test } from "vitest";
import { assistantTokens } from "../../src/transcript/conversation.ts";
import { jsonl, readRecords, readText, readTogether } from "../data.ts";
import { checked, outline } from "./agents/outline.ts";

const json = (value) => JSON.stringify(value, null, 1);
const files = (all) =>
  readTogether(Object.fromEntries(Object.entries(all).map(([name, value]) => [name, json(value)])));
const text = (words) => ({ type: "text", text: words });
const tokens = ({ messages }) => ["inputTokens", "outputTokens"].map((side) => assistantTokens(messages, side));

async function only(reading) {
  const lines = await checked(reading);
  expect(lines).toHaveLength(1);
  return lines[0];
}
const one = (record) => only(readText(json(record)));
const log = (lines) => only(readRecords(lines));

/** What most of these files hold. */
const LOOKUP = ["user: Is it open?", "assistant: <hours>", "tool: Until six", "assistant: Yes, until six."];
const FAILED = LOOKUP.with(2, "tool failed: No such shop");

describe("chat apps", () => {
  const webUi = (reply) => ({
    history: {
      currentId: "b",
      messages: {
        a: { parentId: null, role: "user", content: "Is it open?", timestamp: 1772442000 },
        b: { parentId: "a", role: "assistant", model: "m", content: "", ...reply },
        c: { parentId: "a", role: "assistant", model: "other", content: "No." },
      },
    },
  });

  test("Open WebUI's export of ratings, with a reply kept as items", async () => {
    const output = [
      { type: "function_call", call_id: "1", name: "hours", arguments: "{}" },
      { type: "function_call_output", call_id: "1", output: [{ type: "input_text", text: "Until six" }] },
      { type: "message", role: "assistant", content: [{ type: "output_text", text: "Yes, until six." }] },
    ];
    const chat = webUi({
      output,
      annotation: { rating: -1, reason: "too_verbose" },
      usage: { prompt_eval_count: 9, eval_count: 4 },
    });
    const run = await one([{ id: "f", type: "rating", snapshot: { chat: { id: "c", chat } } }]);
    expect(run.outline).toEqual(LOOKUP.toSpliced(1, 0, { branch: ["assistant: No."] }));
    expect([run.id, run.model, tokens(run)]).toEqual(["c", "m", [9, 4]]);
    expect(run.messages.at(-1).feedback).toEqual({ positive: false, comment: "too_verbose" });
    expect(run.messages[0].timestamp).toBe("2026-03-02T09:00:00.000Z");
  });

  test("an error in the place of a reply is a turn with nothing said", async () => {
    const run = await one({ chat: webUi({ error: { content: "The model is not loaded" } }) });
    expect(run.outline.slice(-2)).toEqual(["assistant:", "(error): The model is not loaded"]);
  });

  const libre = (messageId, parentMessageId, words, more) => ({
    messageId,
    parentMessageId,
    conversationId: "c",
    isCreatedByUser: !parentMessageId,
    text: words,
    ...more,
  });
  const REGENERATED = ["user: Hello", { branch: ["assistant: First"] }, "assistant: Second"];

  test("LibreChat's nested export, its CSV, and the rows of its database", async () => {
    const [prompt, ...replies] = [libre("1", null, "Hello"), libre("2", "1", "First"), libre("3", "1", "Second")];
    expect((await one({ conversationId: "c", messagesTree: [{ ...prompt, children: replies }] })).outline).toEqual(
      REGENERATED,
    );
    const csv =
      "sender,text,isCreatedByUser,error,messageId,parentMessageId\nAnn,Hello,true,false,1,0\nBot,First,false,false,2,1\nBot,Second,false,false,3,1\n";
    expect((await only(readText(csv))).outline).toEqual(REGENERATED);
    const rows = await checked(readRecords([prompt, libre("9", null, "Other", { conversationId: "d" }), ...replies]));
    expect(rows.map(({ id, outline }) => [id, outline])).toEqual([
      ["c", REGENERATED],
      ["d", ["user: Other"]],
    ]);
  });

  test("LibreChat's rows without their links are read in the order of their times", async () => {
    const row = (second, words) => ({
      messageId: `${second}`,
      conversationId: "c",
      isCreatedByUser: second % 2 === 1,
      text: words,
      createdAt: `2026-05-04T09:00:0${second}Z`,
    });
    expect((await log([row(3, "Bye"), row(2, "Hi"), row(1, "Hello")])).outline).toEqual([
      "user: Hello",
      "assistant: Hi",
      "user: Bye",
    ]);
  });

  test("Mastra's signals are the user's words or its own reminders", async () => {
    const said = (role, words, type) => ({
      threadId: "a",
      role,
      content: { format: 2, parts: [text(words)], metadata: { signal: { type } } },
    });
    const messages = [
      said("signal", "Hello", "user"),
      said("signal", "Be brief.", "reactive"),
      said("assistant", "Hi"),
    ];
    expect((await one({ messages })).outline).toEqual(["user: Hello", "(reactive): Be brief.", "assistant: Hi"]);
  });

  test("AI Studio's thoughts and code, among its parts and beside them", async () => {
    const code = { executableCode: { code: "hours()" } };
    const result = { codeExecutionResult: { outcome: "OUTCOME_OK", output: "Until six" } };
    const thought = { text: "Look.", thought: true };
    for (const replies of [
      [{ parts: [thought] }, { text: "", ...code }, { text: "", ...result }, { text: "Yes, until six." }],
      [{ text: "Yes, until six.", parts: [thought, code, result, { text: "Yes, un" }, { text: "til six." }] }],
    ]) {
      const chunks = [{ role: "user", text: "Is it open?" }, ...replies.map((reply) => ({ role: "model", ...reply }))];
      const run = await one({ chunkedPrompt: { chunks } });
      expect([run.outline, run.messages[1].reasoning]).toEqual([
        LOOKUP.with(1, "assistant: <code_execution>"),
        "Look.",
      ]);
    }
  });

  test("Mastra's threads, newest first, and its table with content as JSON text", async () => {
    const said = (threadId, role, second, words) => ({
      threadId,
      role,
      createdAt: `2026-05-04T09:00:0${second}Z`,
      content: { format: 2, parts: [text(words)] },
    });
    const messages = [said("a", "assistant", 2, "Hi"), said("b", "user", 3, "Other"), said("a", "user", 1, "Hello")];
    const expected = [
      ["a", ["user: Hello", "assistant: Hi"]],
      ["b", ["user: Other"]],
    ];
    const rows = messages.map((message) => ({ ...message, content: JSON.stringify(message.content) }));
    for (const records of [[{ messages }], rows]) {
      const { conversations } = await readRecords(records);
      expect(conversations.map(({ id, messages: own }) => [id, outline(own)]).sort()).toEqual(expected);
    }
  });

  test("AI Studio's instructions, files and streamed parts", async () => {
    const chunks = [
      { role: "user", driveImage: { id: "x" } },
      { role: "user", text: "What is it?" },
      { role: "model", text: "A fern.", parts: [{ text: "A " }, { text: "fern." }], finishReason: "MAX_TOKENS" },
    ];
    const run = await one({
      systemInstruction: { text: "Be brief." },
      chunkedPrompt: { chunks, pendingInputs: [{ text: "", role: "user" }] },
    });
    expect(run.outline).toEqual(["system: Be brief.", "user:", "user: What is it?", "assistant: A fern."]);
    expect([run.messages[1].attachments, run.ending]).toEqual([["image"], "limit"]);
  });
});

describe("frameworks", () => {
  const event = (author, parts, more) => ({ invocationId: "1", author, content: { parts }, ...more });
  const events = [
    event("user", [{ text: "Is it open?" }]),
    event("desk", [{ functionCall: { name: "hours", args: {} } }]),
    event("desk", [{ functionResponse: { name: "hours", response: { result: "six" } } }]),
    event("desk", [{ text: "Yes, " }], { partial: true }),
    event("desk", [{ text: "Yes, until six." }], {
      modelVersion: "g",
      usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 4, thoughtsTokenCount: 2 },
    }),
  ];
  const ADK = LOOKUP.with(2, 'tool: {"result":"six"}');

  test("ADK's events as a list, as lines and inside an application's own record", async () => {
    for (const run of [
      await one(events),
      await log(events),
      await one({ ok: true, data: { session: { id: "s", events } } }),
    ]) {
      expect([run.outline, run.model, tokens(run)]).toEqual([ADK, "g", [9, 6]]);
    }
    const keyed = await checked(readText(json({ first: { events }, second: { events } })));
    expect(keyed.map(({ id }) => id)).toEqual(["first", "second"]);
  });

  test("ADK's rewinds, spoken turns and evaluations", async () => {
    const spoken = [
      { invocationId: "2", author: "user", actions: { rewindBeforeInvocationId: "1" } },
      { invocationId: "3", author: "user", inputTranscription: { text: "Hello" } },
      { invocationId: "3", author: "desk", outputTranscription: { text: "Hi" } },
    ];
    expect((await one([...events, ...spoken])).outline).toEqual([{ branch: ADK }, "user: Hello", "assistant: Hi"]);
    const results = [1, 2].map((status) => ({
      eval_set_id: "shop",
      eval_id: `case ${status}`,
      final_eval_status: status,
      session_details: { events },
    }));
    const runs = await checked(readText(json({ eval_set_result_id: "r", eval_case_results: results })));
    expect(runs.map(({ task, taskId, score }) => [task, taskId, score])).toEqual([
      ["shop", "case 1", 1],
      ["shop", "case 2", 0],
    ]);
    const invocation = {
      invocation_id: "1",
      user_content: events[0].content,
      final_response: events[4].content,
      intermediate_data: { tool_uses: [{ name: "hours" }] },
    };
    const recorded = await one({ eval_set_id: "shop", eval_cases: [{ eval_id: "a", conversation: [invocation] }] });
    expect(recorded.outline).toEqual(["user: Is it open?", "assistant: Yes, until six. <hours>"]);
  });

  test("Pydantic AI's retries and structured answers, a run to a line", async () => {
    const part = (part_kind, more) => ({ part_kind, tool_name: "hours", tool_call_id: "1", ...more });
    const run = [
      {
        kind: "request",
        instructions: "Be brief.",
        parts: [
          {
            part_kind: "user-prompt",
            content: ["Is it open?", { kind: "image-url", url: "u", media_type: "image/png" }],
          },
        ],
      },
      {
        kind: "response",
        usage: { request_tokens: 9, response_tokens: 4 },
        parts: [{ part_kind: "thinking", content: "Look." }, part("tool-call", { args: {} })],
      },
      { kind: "request", parts: [part("retry-prompt", { content: "No such shop" })] },
      {
        kind: "response",
        parts: [part("tool-call", { tool_name: "final_result", tool_call_id: "2", args: { open: true } })],
      },
      { kind: "request", parts: [part("tool-return", { tool_call_id: "2", content: "Final result processed." })] },
    ];
    const runs = await checked(readText(jsonl([run, run])));
    expect(runs).toHaveLength(2);
    expect(runs[0].outline).toEqual(["system: Be brief.", ...FAILED.with(3, 'assistant: {"open":true}')]);
    expect([tokens(runs[0]), runs[0].messages[1].attachments, runs[0].messages[2].reasoning]).toEqual([
      [9, 4],
      ["image"],
      "Look.",
    ]);
  });

  test("AutoGen's task result and an agent's own state", async () => {
    const [call, result] = [
      [{ id: "1", name: "hours", arguments: "{}" }],
      [{ call_id: "1", content: "No such shop", is_error: true }],
    ];
    const messages = [
      { type: "TextMessage", source: "user", content: "Is it open?" },
      { type: "ThoughtEvent", source: "desk", content: "Look." },
      { type: "ToolCallRequestEvent", source: "desk", content: call },
      { type: "ToolCallExecutionEvent", source: "desk", content: result },
      { type: "TextMessage", source: "desk", content: "Yes, until six." },
      { type: "UserInputRequestedEvent", source: "ann", content: "" },
      { type: "TextMessage", source: "ann", content: "Thanks" },
    ];
    expect((await one({ messages, stop_reason: null })).outline).toEqual([...FAILED, "user: Thanks"]);
    const context = [
      { type: "UserMessage", source: "user", content: "Is it open?" },
      { type: "AssistantMessage", source: "desk", content: call },
      { type: "FunctionExecutionResultMessage", content: result },
      { type: "AssistantMessage", source: "desk", content: "Yes, until six." },
    ];
    expect((await one({ type: "AssistantAgentState", llm_context: { messages: context } })).outline).toEqual(FAILED);
  });

  test("the table of Rasa's tracker store, with a handover to a person", async () => {
    const rows = [
      { event: "session_started" },
      { event: "user", text: "A person, please", parse_data: {} },
      { event: "agent", text: "Sam here." },
    ].map((event) => ({
      sender_id: "a",
      type_name: event.event,
      data: JSON.stringify({ ...event, timestamp: 1772442000 }),
    }));
    const csv = rows.map(({ type_name, data }) => `a,${type_name},"${data.replaceAll('"', '""')}"`);
    for (const reading of [readRecords(rows), readText(["sender_id,type_name,data", ...csv].join("\n"))]) {
      const run = await only(reading);
      expect([run.id, run.outline]).toEqual(["a", ["user: A person, please", "assistant: Sam here."]]);
    }
  });

  test("Rasa's stream of events from two senders", async () => {
    const by = (sender_id, event, more) => ({ sender_id, event, timestamp: 1772442000, ...more });
    const runs = await checked(
      readRecords([
        by("a", "session_started"),
        by("a", "user", { text: "Is it open?", parse_data: {} }),
        by("b", "user", { text: "Hello", parse_data: {} }),
        by("a", "action", { name: "action_hours" }),
        by("a", "bot", { text: "Which shop?", data: { buttons: [{ title: "North" }] } }),
      ]),
    );
    expect(runs.map(({ outline }) => outline)).toEqual([
      ["user: Is it open?", "(action): action_hours", "assistant: Which shop?\n\n[North]"],
      ["user: Hello"],
    ]);
  });
});

describe("coding agents", () => {
  const answer = (response) => ({ functionResponse: { id: "1", name: "hours", response } });

  test("Gemini CLI's log: a message written again, a result written twice and a rewind", async () => {
    const reply = {
      id: "b",
      type: "gemini",
      content: "",
      model: "g",
      tokens: { input: 9, output: 4, cached: 5, total: 13 },
    };
    const run = await log([
      { sessionId: "s", projectHash: "p" },
      {
        id: "a",
        type: "user",
        content: [{ text: "Is it open?" }, { text: "--- Content from referenced files ---" }],
        displayContent: [{ text: "Is it open?" }],
      },
      reply,
      { $set: { lastUpdated: "now" } },
      {
        ...reply,
        toolCalls: [{ id: "1", name: "hours", args: {}, status: "success", result: [answer({ output: "Until six" })] }],
      },
      { id: "c", type: "user", content: [answer({ output: "Until six" })] },
      { id: "d", type: "gemini", content: "Yes, until six." },
      { id: "e", type: "user", content: "Oops" },
      { $rewindTo: "e" },
    ]);
    expect([run.id, run.outline, tokens(run)]).toEqual(["s", [...LOOKUP, { branch: ["user: Oops"] }], [9, 4]]);
  });

  test("Gemini CLI's scripted thanks are left out, and the model's own are not", async () => {
    const said = ["Got it. Thanks for the additional context!", "Got it. Thanks for the clarification."];
    const messages = [
      { id: "a", type: "user", content: "Hello" },
      ...said.map((content, id) => ({ id, type: "gemini", content })),
    ];
    expect((await one({ sessionId: "s", projectHash: "p", messages })).outline).toEqual([
      "user: Hello",
      `assistant: ${said[1]}`,
    ]);
  });

  test("Gemini CLI's saved chat and its printed stream", async () => {
    const content = (role, words) => ({ role, parts: [{ text: words }] });
    const setUp = "This is the Gemini CLI. We are setting up the context for our chat.";
    const history = [
      content("user", setUp),
      content("model", "Got it. Thanks for the context!"),
      content("user", "Hello"),
      content("model", "Hi"),
    ];
    for (const saved of [history, { history }])
      expect((await one(saved)).outline).toEqual([`(context): ${setUp}`, "user: Hello", "assistant: Hi"]);
    const run = await log([
      { type: "init", session_id: "s", model: "g" },
      { type: "message", role: "user", content: "Is it open?" },
      { type: "tool_use", tool_name: "hours", tool_id: "1", parameters: {} },
      { type: "tool_result", tool_id: "1", status: "error", error: { message: "No such shop" } },
      ...["Yes, un", "til six."].map((words) => ({ type: "message", role: "assistant", content: words, delta: true })),
      { type: "result", status: "success", stats: { input_tokens: 9, output_tokens: 4 } },
    ]);
    expect([run.outline, run.model, tokens(run)]).toEqual([FAILED, "g", [9, 4]]);
  });

  test("Qwen Code", async () => {
    const line = (uuid, type, role, parts, more) => ({
      uuid: `${uuid}`,
      parentUuid: uuid > 1 ? `${uuid - 1}` : null,
      sessionId: "s",
      type,
      ...(role && { message: { role, parts } }),
      ...more,
    });
    const run = await log([
      line(1, "user", "user", [{ text: "Is it open?" }]),
      line(2, "system", null, null, { subtype: "ui_telemetry", systemPayload: {} }),
      line(3, "assistant", "model", [{ text: "Look.", thought: true }, { functionCall: { id: "1", name: "hours" } }], {
        model: "q",
        usageMetadata: { promptTokenCount: 9, candidatesTokenCount: 4, thoughtsTokenCount: 2, totalTokenCount: 13 },
      }),
      line(4, "tool_result", "user", [answer({ error: "No such shop" })]),
      line(5, "assistant", "model", [{ text: "Yes, until six." }]),
    ]);
    expect([run.id, run.outline, run.model, tokens(run)]).toEqual(["s", FAILED, "q", [9, 4]]);
  });

  test("pi's tree of entries", async () => {
    const entry = (id, parentId, message) => ({ type: "message", id, parentId, message });
    const run = await log([
      { type: "session", version: 3, id: "s", cwd: "/shop" },
      entry("a", null, { role: "user", content: "Is it open?" }),
      entry("x", "a", { role: "assistant", content: [text("No.")] }),
      entry("b", "a", {
        role: "assistant",
        model: "m",
        content: [{ type: "toolCall", id: "1", name: "hours", arguments: {} }],
        usage: { input: 2, cacheRead: 7, output: 4, totalTokens: 13 },
      }),
      entry("c", "b", { role: "toolResult", toolCallId: "1", content: [text("No such shop")], isError: true }),
      { type: "thinking_level_change", id: "d", parentId: "c" },
      entry("e", "d", { role: "assistant", content: [text("Yes, until six.")] }),
    ]);
    expect([run.id, run.outline, tokens(run)]).toEqual([
      "s",
      FAILED.toSpliced(1, 0, { branch: ["assistant: No."] }),
      [9, 4],
    ]);
  });

  test("Goose's export and its older log", async () => {
    const forEach = ["assistant", "user"].map((audience) => ({
      ...text("Until six"),
      annotations: { audience: [audience] },
    }));
    const conversation = [
      ["user", text("Is it open?")],
      [
        "assistant",
        { type: "toolRequest", id: "1", toolCall: { status: "success", value: { name: "hours", arguments: {} } } },
      ],
      [
        "user",
        {
          type: "toolResponse",
          id: "1",
          toolResult: { status: "success", value: { content: forEach, isError: false } },
        },
      ],
      ["assistant", text("Yes, until six.")],
    ].map(([role, part]) => ({ role, created: 1772442000, content: [part] }));
    const header = {
      id: "s",
      working_dir: "/shop",
      message_count: 4,
      accumulated_input_tokens: 9,
      accumulated_output_tokens: 4,
    };
    for (const run of [await one({ ...header, conversation }), await log([header, ...conversation])]) {
      expect([run.id, run.outline, tokens(run)]).toEqual(["s", LOOKUP, [9, 4]]);
    }
  });

  test("Continue", async () => {
    const toolCall = { id: "1", type: "function", function: { name: "hours", arguments: "{}" } };
    const history = [
      { message: { role: "user", content: [text("Is it open?")] } },
      { message: { role: "thinking", content: "Look." } },
      {
        message: { role: "assistant", content: "", toolCalls: [toolCall] },
        toolCallStates: [{ toolCall, status: "errored", output: [{ content: "No such shop" }] }],
      },
      { message: { role: "tool", toolCallId: "1", content: "No such shop" } },
      { message: { role: "assistant", content: "Yes, until six." }, promptLogs: [{ modelTitle: "m" }] },
    ];
    const run = await one({ sessionId: "s", workspaceDirectory: "/shop", history });
    expect([run.id, run.model, run.outline, run.messages[1].reasoning]).toEqual(["s", "m", FAILED, "Look."]);
  });

  test("Copilot CLI's sub-agents, failed calls and closing totals", async () => {
    const event = (type, data) => ({ type, data, parentId: null });
    const run = await log([
      event("session.start", { sessionId: "s", selectedModel: "m" }),
      event("user.message", { content: "Is it open?" }),
      event("assistant.message", { content: "", toolRequests: [{ toolCallId: "1", name: "hours" }], outputTokens: 3 }),
      event("subagent.started", { toolCallId: "1", agentDisplayName: "Explore" }),
      event("assistant.message", { content: "Nothing.", parentToolCallId: "1", outputTokens: 1 }),
      event("tool.execution_complete", { toolCallId: "1", success: false, error: { message: "No such shop" } }),
      event("assistant.message", { content: "Yes, until six." }),
      event("session.shutdown", { modelMetrics: { m: { usage: { inputTokens: 9, outputTokens: 4 } } } }),
    ]);
    expect([run.outline, run.model, tokens(run)]).toEqual([
      FAILED.toSpliced(2, 0, { "sub-agent": ["assistant: Nothing."] }),
      "m",
      [9, 4],
    ]);
  });

  test("Copilot CLI's older history", async () => {
    const chatMessages = [
      { role: "user", content: "Hello" },
      { role: "assistant", content: "Hi" },
    ];
    const run = await one({
      sessionId: "s",
      chatMessages,
      timeline: [
        { type: "user", text: "Hello" },
        { type: "copilot", text: "Hi" },
      ],
    });
    expect([run.id, run.outline]).toEqual(["s", ["user: Hello", "assistant: Hi"]]);
  });

  test("VS Code's export, with the model's own rounds and without", async () => {
    const toolCallRounds = [
      { response: "", toolCalls: [{ id: "callA", name: "hours", arguments: "{}" }] },
      { response: "Yes, until six.", toolCalls: [] },
    ];
    const toolCallResults = {
      callA: { content: [{ value: { node: { children: [{ text: "Until " }, { children: [{ text: "six" }] }] } } }] },
    };
    const response = [
      { kind: "progressTaskSerialized" },
      {
        kind: "toolInvocationSerialized",
        toolId: "run",
        toolCallId: "2",
        toolSpecificData: {
          commandLine: { original: "make" },
          terminalCommandOutput: { text: "No rule" },
          terminalCommandState: { exitCode: 2 },
        },
      },
      { value: "See " },
      { kind: "inlineReference", inlineReference: { path: "/shop/Makefile" } },
      { value: " first." },
    ];
    const requests = [
      { message: { text: "Is it open?" }, response: [], result: { metadata: { toolCallRounds, toolCallResults } } },
      { message: { text: "Build it" }, response, vote: 0 },
    ];
    const run = await one({ responderUsername: "GitHub Copilot", requests });
    expect(run.outline).toEqual([
      ...LOOKUP,
      "user: Build it",
      "assistant: <run>",
      "tool failed: No rule",
      "assistant: See `Makefile` first.",
    ]);
    expect(run.messages.at(-1).feedback).toEqual({ positive: false });
  });

  test("a session of VS Code in which nothing was said is no lost record", async () => {
    const { problems } = await readRecords([{ kind: 0, v: { sessionId: "s", requests: [] } }]);
    expect(problems).toMatchObject([{ kind: "warning", cause: expect.stringContaining("no messages") }]);
  });

  test("OpenCode's storage folder and its printed parts", async () => {
    const part = (id, message, more) => ({ id: `prt_${id}`, sessionID: "ses_1", messageID: `msg_${message}`, ...more });
    const parts = [
      part(2, 2, {
        type: "tool",
        callID: "1",
        tool: "hours",
        state: { status: "completed", input: {}, output: "No such shop", metadata: { exit: 1 } },
      }),
      part(3, 2, { type: "step-finish", tokens: { input: 2, output: 3, reasoning: 1, cache: { read: 7, write: 0 } } }),
      part(4, 3, text("Yes, until six.")),
    ];
    const stored = await only(
      files({
        ...Object.fromEntries(
          [part(1, 1, text("Is it open?")), ...parts].map((own) => [`part/${own.messageID}/${own.id}.json`, own]),
        ),
        ...Object.fromEntries(
          ["user", "assistant", "assistant"].map((role, at) => [
            `message/ses_1/msg_${at + 1}.json`,
            { id: `msg_${at + 1}`, sessionID: "ses_1", role },
          ]),
        ),
        "session/shop/ses_1.json": { id: "ses_1", title: "Hours", time: {} },
      }),
    );
    expect([stored.id, stored.metadata.title, stored.outline, tokens(stored)]).toEqual([
      "ses_1",
      "Hours",
      FAILED,
      [9, 4],
    ]);
    expect((await log(parts.map((own) => ({ type: own.type, sessionID: "ses_1", part: own })))).outline).toEqual(
      FAILED.slice(1),
    );
  });

  test("OpenHands' evaluation output, with tokens as a running total", async () => {
    const event = (id, source, more) => ({ id, source, timestamp: "2026-03-02T09:00:00", ...more });
    const total = (prompt_tokens, completion_tokens) => ({
      llm_metrics: { accumulated_token_usage: { prompt_tokens, completion_tokens } },
    });
    const history = [
      event(1, "user", { action: "message", args: { content: "Is it open?" } }),
      event(2, "agent", { action: "hours", args: {}, ...total(4, 1) }),
      event(9, "agent", {
        observation: "run",
        cause: 2,
        content: "No such shop",
        extras: { metadata: { exit_code: 1 } },
      }),
      event(10, "agent", { action: "finish", args: { final_thought: "Yes, until six." }, ...total(9, 4) }),
    ];
    const run = await one({
      instance_id: "shop-1",
      test_result: {},
      metadata: { llm_config: { model: "m" } },
      history,
      report: { resolved: false },
    });
    expect([run.taskId, run.model, run.score, run.outline, tokens(run)]).toEqual(["shop-1", "m", 0, FAILED, [9, 4]]);
    const folder = Object.fromEntries(history.map((own) => [`events/${own.id}.json`, own]).sort());
    expect((await only(files(folder))).outline).toEqual(FAILED);
  });

  test("OpenHands' parallel actions keep their reply's tokens", async () => {
    const llm_metrics = { accumulated_token_usage: { prompt_tokens: 9, completion_tokens: 4 } };
    const run = await log(
      [
        { source: "user", action: "message", args: { content: "Is it open?" } },
        { source: "agent", action: "hours", args: { reasoning_content: "Look." }, llm_metrics },
        { source: "agent", action: "days", args: {}, llm_metrics },
      ].map((event, id) => ({ id, timestamp: "2026-03-02T09:00:00", ...event })),
    );
    expect([run.outline[1], run.messages[1].reasoning, tokens(run)]).toEqual([
      "assistant: <hours> <days>",
      "Look.",
      [9, 4],
    ]);
  });

  test("the branches of OpenHands' SDK, and the calls of an agent that it drives", async () => {
    const said = (source, words, more) => ({
      kind: "MessageEvent",
      source,
      llm_message: { content: [text(words)] },
      ...more,
    });
    const call = { kind: "ACPToolCallEvent", source: "agent", tool_call_id: "1", title: "hours", is_error: false };
    const run = await log(
      [
        said("user", "Is it open?"),
        said("agent", "No."),
        { ...call, status: "pending", parent_id: "e0" },
        { ...call, status: "completed", raw_output: "Until six", parent_id: "e2" },
        { kind: "HookExecutionEvent", source: "hook", parent_id: "e3" },
        said("agent", "Yes, until six.", { parent_id: "e4" }),
      ].map((event, at) => ({ id: `e${at}`, timestamp: "2026-03-02T09:00:00", ...event })),
    );
    expect(run.outline).toEqual(LOOKUP.toSpliced(1, 0, { branch: ["assistant: No."] }));
  });

  test("the events of OpenHands' SDK, a file each", async () => {
    const events = [
      { kind: "MessageEvent", source: "user", llm_message: { role: "user", content: [text("Is it open?")] } },
      { kind: "ConversationStateUpdateEvent", source: "environment", key: "status" },
      { kind: "ActionEvent", source: "agent", thought: [], tool_call: { id: "1", name: "hours", arguments: "{}" } },
      {
        kind: "ObservationEvent",
        source: "environment",
        tool_call_id: "1",
        observation: { content: [text("No such shop")], is_error: false, exit_code: 1 },
      },
      {
        kind: "ActionEvent",
        source: "agent",
        thought: [],
        tool_call: { id: "2", name: "finish", arguments: '{"message":"Yes, until six."}' },
      },
      {
        kind: "ObservationEvent",
        source: "environment",
        tool_call_id: "2",
        observation: { content: [text("Yes, until six.")] },
      },
    ];
    const run = await only(
      files(
        Object.fromEntries(
          events.map((event, at) => [`events/event-0000${at}.json`, { timestamp: "2026-03-02T09:00:00", ...event }]),
        ),
      ),
    );
    expect(run.outline).toEqual(FAILED);
  });

  const context = text("<environment_details>\n<model>m</model>\n</environment_details>");
  const sent = [
    { role: "user", content: [text("<task>\nIs it open?\n</task>"), context] },
    {
      role: "assistant",
      content: [text("<thinking>Look.</thinking>\n\n<read_file>\n<path>hours.md</path>\n</read_file>")],
    },
    { role: "user", content: [text("[read_file for 'hours.md'] Result:"), text("<answer>six</answer>"), context] },
    {
      role: "assistant",
      content: [text("<attempt_completion>\n<result>\nYes, until six.\n</result>\n</attempt_completion>")],
    },
    {
      role: "user",
      content: [
        text("[attempt_completion] Result:"),
        text("The user has provided feedback on the results.\n<feedback>\nAnd Sunday?\n</feedback>"),
        context,
      ],
    },
    { role: "assistant", content: [text("Closed.")] },
    { role: "user", content: [text("[ERROR] You did not use a tool in your previous response!"), context] },
  ];
  const SENT = [
    "user: Is it open?",
    "assistant: <read_file>",
    "tool: <answer>six</answer>",
    "assistant: Yes, until six.",
    "user: And Sunday?",
    "assistant: Closed.",
  ];
  const said = ({ outline }) => outline.filter((line) => !line.startsWith("(context)"));
  const shown = [
    { say: "text", text: "Is it open?" },
    {
      say: "api_req_started",
      text: JSON.stringify({ request: "…", tokensIn: 2, cacheReads: 7, tokensOut: 4, cost: 0.5 }),
    },
    { ask: "tool", text: JSON.stringify({ tool: "hours", content: "Until six" }) },
    { say: "completion_result", text: "Yes, until six." },
  ].map((entry) => ({ ts: 1772442000000, type: entry.say ? "say" : "ask", ...entry }));

  test("a task of Cline is one conversation in its two files, and either can be read alone", async () => {
    const run = await only(files({ "1/api_conversation_history.json": sent, "1/ui_messages.json": shown }));
    expect([said(run), run.model, tokens(run), run.metadata.cost]).toEqual([SENT, "m", [9, 4], 0.5]);
    expect(run.messages[2]).toMatchObject({ reasoning: "Look.", toolCalls: [{ arguments: '{"path":"hours.md"}' }] });
    expect((await one(sent)).key).toBe(run.key);
    const note = { ts: 1772442000000, type: "say", say: "subtask_result", text: "All done" };
    expect((await one([...shown, note])).outline).toEqual([...LOOKUP, "(subtask result): All done"]);
  });

  test("Cline's requests are read alike in a proxy's log, and Roo Code's own calls too", async () => {
    const response = { choices: [{ message: { role: "assistant", content: "Closed." } }] };
    expect(said(await one({ request: { model: "m", messages: sent.slice(0, 5) }, response }))).toEqual(SENT);
    const run = await one([
      { role: "user", content: [text("<user_message>\nIs it open?\n</user_message>"), context] },
      {
        role: "assistant",
        content: [{ type: "tool_use", id: "1", name: "ask_followup_question", input: { question: "Which shop?" } }],
      },
      {
        role: "user",
        content: [
          { type: "tool_result", tool_use_id: "1", content: "<user_message>\nNorth\n</user_message>" },
          context,
        ],
      },
    ]);
    expect(said(run)).toEqual(["user: Is it open?", "assistant: Which shop?", "user: North"]);
  });
});

describe("voice platforms", () => {
  test("Vapi's list of calls, with its verdict, usage and ending", async () => {
    const messages = [
      ["system", "Be brief."],
      ["user", "Hello"],
      ["bot", "Hi"],
    ].map(([role, message]) => ({ role, message, secondsFromStart: 0 }));
    const call = (id, endedReason, successEvaluation) => ({
      id,
      orgId: "o",
      endedReason,
      messages,
      artifact: { messages },
      analysis: { successEvaluation },
      costBreakdown: { llmPromptTokens: 9, llmCompletionTokens: 4 },
      costs: [{ type: "model", model: { model: "m" } }],
    });
    const runs = await checked(
      readText(json([call("a", "silence-timed-out", "true"), call("b", "exceeded-max-duration", "false")])),
    );
    expect(runs.map((run) => [run.id, run.model, run.score, run.ending ?? null, tokens(run)])).toEqual([
      ["a", "m", 1, null, [9, 4]],
      ["b", "m", 0, "limit", [9, 4]],
    ]);
  });

  test("a log of Retell's webhooks has each call once", async () => {
    const transcript_with_tool_calls = [
      { role: "user", content: "Is it open?", words: [] },
      { role: "tool_call_invocation", tool_call_id: "1", name: "hours", arguments: "{}" },
      { role: "tool_call_result", tool_call_id: "1", content: "No such shop", successful: false },
      { role: "agent", content: "Yes, until six." },
    ];
    const call = {
      call_id: "c",
      transcript: "User: Is it open?\nAgent: Yes, until six.",
      transcript_object: [],
      transcript_with_tool_calls,
    };
    const ended = [
      { event: "call_ended", call },
      { event: "call_analyzed", call: { ...call, call_analysis: { call_successful: false } } },
    ];
    const run = await log(ended);
    expect([run.id, run.score, run.outline]).toEqual(["c", 0, FAILED]);
    const { problems } = await readRecords([{ event: "call_started", call: { call_id: "c" } }, ...ended]);
    expect(problems).toMatchObject([{ kind: "warning", line: 1, cause: expect.stringContaining("no transcript") }]);
  });

  test("ElevenLabs", async () => {
    const llm_usage = {
      model_usage: { "gpt-4o": { input: { tokens: 2 }, input_cache_read: { tokens: 7 }, output_total: { tokens: 4 } } },
    };
    const transcript = [
      { role: "user", message: "Is it open?" },
      { role: "agent", tool_calls: [{ request_id: "1", tool_name: "hours", params_as_json: "{}" }], llm_usage },
      { role: "agent", tool_results: [{ request_id: "1", result_value: "No such shop", is_error: true }] },
      { role: "agent", message: "Yes, until six.", feedback: { score: "dislike" } },
    ].map((entry) => ({ message: null, tool_calls: [], tool_results: [], time_in_call_secs: 1, ...entry }));
    const run = await one({
      type: "post_call_transcription",
      data: { conversation_id: "c", transcript, metadata: { cost: 300 }, analysis: { call_successful: "success" } },
    });
    expect([run.id, run.model, run.score, run.outline, tokens(run), run.signals.cost]).toEqual([
      "c",
      "gpt-4o",
      1,
      FAILED,
      [9, 4],
      null,
    ]);
    expect(run.messages.at(-1).feedback).toEqual({ positive: false });
  });

  test("the events of OpenAI's Realtime API, where the user's words come after the reply", async () => {
    const spoken = {
      id: "b",
      type: "message",
      role: "assistant",
      content: [{ type: "output_audio", transcript: "Hi" }],
    };
    const events = [
      { type: "session.created", session: { id: "s", model: "m" } },
      {
        type: "conversation.item.added",
        item: { id: "a", type: "message", role: "user", content: [{ type: "input_audio" }] },
      },
      { type: "response.output_audio_transcript.delta", delta: "H" },
      { type: "response.done", response: { output: [spoken], usage: { input_tokens: 9, output_tokens: 4 } } },
      { type: "conversation.item.input_audio_transcription.completed", item_id: "a", transcript: "Hello" },
      { type: "rate_limits.updated" },
    ];
    const run = await log(events.map((event, at) => ({ event_id: `event_${at}`, ...event })));
    expect([run.id, run.model, run.outline, tokens(run)]).toEqual(["s", "m", ["user: Hello", "assistant: Hi"], [9, 4]]);
  });

  test("Bland", async () => {
    const transcripts = [
      ["user", "Hello"],
      ["assistant", "Hi"],
      ["agent-action", "Ended call"],
    ].map(([user, words]) => ({ user, text: words }));
    const run = await one({ call_id: "c", transcripts, concatenated_transcript: "user: Hello\nassistant: Hi" });
    expect(run.outline).toEqual(["user: Hello", "assistant: Hi", "(action): Ended call"]);
    const named = ["alice", "helper"].map((user) => ({ user, text: "Good morning to you" }));
    const { problems } = await readRecords([{ transcripts: named }]);
    expect(problems).toMatchObject([{ cause: expect.stringContaining("unknown format"), remedy: "mapping" }]);
  });

  test("LiveKit's report of a session", async () => {
    const items = [
      { type: "agent_handoff", new_agent_id: "desk" },
      { type: "message", role: "user", content: ["Is it open?"], interrupted: false },
      { type: "function_call", call_id: "1", name: "hours", arguments: "{}" },
      { type: "function_call_output", call_id: "1", output: "No such shop", is_error: true },
      { type: "message", role: "assistant", content: ["Yes, until six."], interrupted: false },
    ];
    const run = await one({ job_id: "j", events: [{ type: "close" }], chat_history: { items } });
    expect([run.id, run.outline]).toEqual(["j", ["(agent): desk", ...FAILED]]);
  });
});
