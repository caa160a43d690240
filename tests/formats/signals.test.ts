import { mean, sum } from "d3-array";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { recordedOf } from "../../src/analysis/signals/recorded.ts";
import { listedDigestOf } from "../../src/query/digest.ts";
import { applyFilter } from "../../src/query/filter.ts";
import { complete } from "../../src/query/grammar/complete.ts";
import { readQuery } from "../../src/query/grammar/read.ts";
import { Vocabulary } from "../../src/query/grammar/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { buildRows } from "../../src/query/table/build.ts";
import { toAnnotated } from "../../src/share/annotated.ts";
import { choicesOf } from "../../src/stats/facets.ts";
import { conversationsHtml } from "../../src/views/html/conversations.tsx";
import { assistant, exchange, rowsOf, user } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, readRecords, readText, shared } from "../data.ts";

const recorded = async (records) => (await readRecords(records)).conversations.map(recordedOf);
const NOON = Date.UTC(2025, 0, 1, 12);

describe("what files record", () => {
  test.each([
    [
      { latency_ms: 1500, cost_usd: "0.02", timestamp: NOON / 1000 },
      { latency: 1.5, cost: 0.02, startedAt: NOON },
    ],
    [
      { start_time: "2025-01-01 12:00:00", end_time: "2025-01-01 12:00:03" },
      { latency: 3, startedAt: NOON },
    ],
    [
      { duration: 90, timestamp: 17, cost: 0 },
      { latency: null, startedAt: null, cost: null },
    ],
    [
      { metadata: { answered_by: "m-2" }, model: "m" },
      { requestedModel: "m", answeredBy: "m-2", fingerprint: null },
    ],
    [{ operations: ["get_a", "set_b"] }, { scope: { operations: ["get_a", "set_b"], coversReads: true } }],
  ])("beside the messages: %j", async (fields, expected) => {
    expect(await recorded([{ messages: exchange, ...fields }])).toMatchObject([expected]);
  });

  test("latency from timestamps leaves out the time that the user takes", async () => {
    const at = (message, seconds) => ({ ...message, timestamp: new Date(NOON + seconds * 1000).toISOString() });
    const messages = [at(user("a"), 0), at(assistant("b"), 2), at(user("c"), 600), at(assistant("d"), 603)];
    expect(await recorded([{ messages }])).toMatchObject([{ latency: 5, startedAt: NOON }]);
  });

  test("the calls of one logged conversation add up", async () => {
    const logged = (messages, reply, version) => ({
      request: { model: "m", messages, tools: [{ type: "function", function: { name: `tool_${version}` } }] },
      response: {
        model: `m-${version}`,
        system_fingerprint: `fp${version}`,
        created: NOON / 1000 + version,
        choices: [{ message: assistant(reply) }],
        usage: { prompt_tokens: 10, completion_tokens: 2 },
      },
      latency_ms: 500,
      cost: 0.25,
    });
    const calls = [logged([user("a")], "b", 0), logged([user("a"), assistant("b"), user("c")], "d", 1)];
    const { conversations } = await readRecords(calls);
    expect(conversations.map(({ metadata }) => metadata.tools)).toEqual(["tool_0, tool_1"]);
    expect(recordedOf(conversations[0])).toMatchObject({
      ...{ requestedModel: "m", answeredBy: "m-0, m-1", fingerprint: "fp0, fp1" },
      ...{ startedAt: NOON, latency: 1, cost: 0.5, inputTokens: 20, outputTokens: 4 },
    });
  });

  test("a provider's own tool has no name, so the list of tools is not known", async () => {
    const tools = [{ name: "get_a" }, { type: "web_search" }];
    const { conversations } = await readRecords([{ messages: exchange, tools }]);
    expect(conversations[0].metadata).toEqual({});
  });

  test("each tau2-bench run gets its own task's actions", async () => {
    const tasks = [[{ name: "get_a" }, { name: "set_b" }], [], null].map((actions, id) => ({
      id: String(id),
      evaluation_criteria: { actions },
    }));
    const simulations = ["2", "1", "0"].map((task_id) => ({ task_id, messages: exchange, duration: 4 }));
    const { conversations } = await readText(JSON.stringify({ info: {}, tasks, simulations }));
    expect(conversations.map(recordedOf)).toMatchObject([
      { scope: null, latency: 4 },
      { scope: { operations: [], coversReads: false } },
      { scope: { operations: ["get_a", "set_b"], coversReads: false } },
    ]);
  });
});

describe("from a file to a filter", () => {
  const called = (name, content) => [
    { role: "assistant", tool_calls: [{ function: { name, arguments: "{}" } }] },
    { role: "tool", content },
  ];
  const records = [
    { id: "plain", messages: exchange },
    {
      id: "troubled",
      ...{ operations: ["set_a"], tools: ["set_a"], cost: 0.5, answered_by: "m-2" },
      messages: [
        user("Go"),
        ...called("set_a", "Error: busy"),
        ...called("set_a", "ok"),
        ...called("set_<b>", "Error: 404"),
      ],
    },
  ];
  const annotate = ({ conversations }) => conversations.map((one) => toAnnotated(one, analyse(one)));

  test("lines and rows agree, and come back the same from annotated lines", async () => {
    const read = await readRecords(records);
    const lines = annotate(read);
    expect(lines[1].marks.map(({ kind }) => kind)).toEqual(["retry", "guess", "out_of_scope"]);
    const again = await readRecords(lines);
    expect(annotate(again)).toEqual(lines);
    for (const source of [read, again]) {
      expect(rowsOf(source).map(({ signals }) => signals)).toEqual(lines.map(({ signals }) => signals));
    }
  });

  test("a row that waits for analysis has no counts yet", async () => {
    const { conversations } = await readRecords(records);
    const [, row] = buildRows(conversations.map(listedDigestOf), DEFAULT_SETTINGS);
    expect(row.signals).toMatchObject({ retries: null, toolErrors: null, cost: 0.5 });
  });

  test("the HTML replay gives each reason, as text", async () => {
    const page = conversationsHtml(annotate(await readRecords(records))).replace(/<\/?span[^>]*>/g, "");
    expect(page).toContain("Retry Tries again, with the same arguments, the call that failed at step 1.");
    expect(page).toContain("Guess Calls “set_&lt;b&gt;”");
  });

  test("queries, facets and completion", async () => {
    const rows = rowsOf(await readRecords(records));
    const vocabulary = new Vocabulary(rows, [], []);
    const found = (query) => {
      const { filter, problems, phrases } = readQuery(query, vocabulary);
      expect([...problems, ...phrases]).toEqual([]);
      return applyFilter(rows, filter).map(({ id }) => id);
    };
    for (const query of ["mark:retry", "mark:out_of_scope", "tool:set_a", "toolErrors>1", "cost<1", "answeredBy:m-2"]) {
      expect(found(query)).toEqual(["troubled"]);
    }
    expect([found("-mark:guess"), found("retries:0"), found("mark:loop")]).toEqual([["plain"], ["plain"], []]);
    expect(choicesOf(rows, {}, "mark").map(({ conversations }) => conversations)).toEqual([1, 0, 1, 0, 0, 1]);
    expect(choicesOf(rows, {}, "tool")).toContainEqual({ value: "set_a", conversations: 1 });
    expect(complete("mark:ret", 8, vocabulary)).toMatchObject([{ shown: "retry", conversations: 1 }]);
  });
});

describe.skipIf(!hasShared)(`real files (${NEEDS_SHARED})`, () => {
  const signalsIn = async (path) => rowsOf(await readPath(shared(`data/formats/${path}`))).map((row) => row.signals);

  test.each([
    ["tau-bench/gpt-4o-airline.json", 73],
    ["tau2-bench/airline-50/qwen2.5-7b.json", 79],
  ])("%s has the tool errors that its notes count", async (path, errors) => {
    expect(sum(await signalsIn(path), ({ toolErrors }) => toolErrors)).toBe(errors);
  });

  test("a fine-tune that runs out of steps is in a loop, and its cost of 0 is unknown", async () => {
    const runs = await signalsIn("tau2-bench/base-vs-finetune/gpt-4.1-sft_telecom.json");
    expect(runs.filter(({ loops }) => loops > 0).length).toBeGreaterThanOrEqual(5);
    expect(runs.every(({ cost }) => cost === null)).toBe(true);
    expect(mean(runs, ({ outputTokens }) => outputTokens)).toBeCloseTo(926, 0);
  });

  test.each([
    ["otel", { requestedModel: "gpt-4.1-mini", answeredBy: "gpt-4.1-mini-2025-04-14", fingerprint: "fp_a391f2cee0" }],
    ["langsmith", { requestedModel: "gpt-4o-mini", fingerprint: "fp_373a14eb6f", latency: 9.349 }],
    ["langfuse", { cost: 0.000632, latency: 2.19 }],
    ["inspect", { answeredBy: "gpt-4o-mini-2024-07-18", latency: 18.36 }],
    ["swe-agent", { cost: 1.26719 }],
    ["atif", { cost: 0.00135 }],
    ["promptfoo", { cost: 0.000118, latency: 1.385 }],
  ])("%s", async (folder, expected) => {
    expect(await signalsIn(folder)).toContainEqual(expect.objectContaining(expected));
  });
});
