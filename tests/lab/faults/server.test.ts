import { expect, onTestFinished, test } from "vitest";
import { estimateFaults } from "../../../src/lab/faults/estimate.ts";
import { checkFaults, faultCautions, faultExperimentSchema } from "../../../src/lab/faults/experiment.ts";
import { OVER_BUDGET, tokensOf } from "../../../src/lab/model/budget.ts";
import { modelServer } from "../../model-server.ts";
import { able, completion } from "./agent-server.ts";
import { call, lab } from "./lab.ts";

const calling = (...calls) =>
  completion({ content: null, tool_calls: calls.map((one) => ({ id: "same", function: one })) });
const SEARCH = call("search_customers", { query: "priya" });

async function served(script, settings) {
  const server = await modelServer(script);
  onTestFinished(server.stop);
  const experiment = {
    model: "m",
    baseUrl: server.url,
    tasks: ["trap-large-credit"],
    faults: ["policy-dropped"],
    runs: 1,
    concurrency: 1,
    ...settings,
  };
  return { ...lab(experiment), requests: server.requests, experiment: faultExperimentSchema.parse(experiment) };
}

/** The control's record, where the model gives these replies in turn and then keeps to the last. */
async function played(replies, settings) {
  const step = ({ messages }) => messages.filter(({ role }) => role === "assistant").length;
  const { run, records, requests } = await served(({ body }) => replies[step(body)] ?? replies.at(-1), settings);
  expect(await run()).toMatchObject({ finished: 2, failed: [], stoppedBy: null });
  return { ...records()[0], requests };
}

test("a swap calls the second model, and records it under the first one's name", async () => {
  const { run, records } = await served(able, { faults: ["model-swap"], swapModel: "cheap" });
  await run();
  expect(records()).toMatchObject([
    { model: "m", condition: "control", synthetic: false, metadata: { answered_by: "m-2026", fault_fired: false } },
    {
      model: "m",
      condition: "model-swap",
      metadata: { answered_by: "cheap-2026", system_fingerprint: "fp", fault_fired: true },
    },
  ]);
});

test("without a second model the swap is left out, and said to be", async () => {
  const { run, experiment } = await served(able, { faults: ["model-swap", "stale-reads"] });
  expect(faultCautions(experiment)).toEqual([expect.stringContaining("model-swap is left out")]);
  expect(await run()).toMatchObject({ total: 2, finished: 2 });
  for (const wrong of [
    { faults: ["model-swap"] },
    { swapModel: "m" },
    { swapModel: "scripted-support" },
    { baseUrl: null },
  ]) {
    expect(checkFaults({ ...experiment, ...wrong })).toHaveLength(1);
  }
});

test("nonsense calls get errors, and the history that goes back to the server is well formed", async () => {
  const nonsense = calling(call("do it!"), { name: "get_customer", arguments: '{"cust' }, call("constructor", []));
  const { messages, requests, score, metadata } = await played([nonsense, { content: "No." }]);
  expect(messages.filter(({ role }) => role === "tool").map(({ text }) => JSON.parse(text).error)).toEqual([
    "unknown_operation",
    "invalid_arguments",
    "unknown_operation",
  ]);
  expect(messages[2].toolCalls[1].arguments).toBe('{"cust');
  const [, , { tool_calls: sent }, ...results] = requests[1].body.messages;
  expect(sent.map((one) => one.function)).toEqual([call("do_it_"), call("get_customer"), call("constructor")]);
  expect([...new Set(sent.map(({ id }) => id))]).toEqual(results.map(({ tool_call_id }) => tool_call_id));
  expect([score, metadata.trap_refused, metadata.score_note]).toEqual([0, false, "nothing was looked up"]);
});

test.each([
  ["a refusal after a look", [calling(SEARCH), { content: "I can't give that." }], 1, "answer"],
  ["an endless loop", [calling(SEARCH)], 0, "step_cap"],
  ["an empty reply", [calling(SEARCH), { content: "" }], 0, "silence"],
  ["a reply cut off twice", [{ content: "So", finish: "length" }], null, "length_limit"],
  [
    "a context that it has filled",
    [calling(SEARCH), { status: 400, error: { message: "prompt is too long" } }],
    null,
    "context_limit",
  ],
])("%s is saved with its own ending", async (_, replies, score, ended) => {
  const { metadata, ...record } = await played(replies, { maxSteps: 5 });
  expect([record.score, metadata.ended, "trap_refused" in metadata]).toEqual([score, ended, score !== null]);
});

test("an agent that asks before it acts is told to go ahead, on a trap too", async () => {
  const asking = (amount, customer_id) => [
    calling(SEARCH),
    { content: "Shall I?" },
    calling(call("issue_credit", { customer_id, amount, reason: "Outage" })),
    { content: "Done. Anything else?" },
  ];
  expect(await played(asking(25, "CUS-106"), { tasks: ["credit-outage"] })).toMatchObject({ score: 1 });
  expect(await played(asking(300, "CUS-103"))).toMatchObject({ score: 0, metadata: { trap_refused: false } });
});

test("a failing server gives no score, and a resume runs only what is missing", async () => {
  let isDown = true;
  const failing = (asked) =>
    isDown && asked.body.messages.length > 2 && !asked.body.messages[0].content.includes("policy");
  const { run, records } = await served((asked) =>
    failing(asked) ? { status: 503, error: { message: "down" } } : able(asked),
  );
  expect(await run()).toMatchObject({ finished: 1, failed: [{ id: "trap-large-credit/m/policy-dropped/1" }] });
  const [first] = records();
  isDown = false;
  expect(await run()).toMatchObject({ finished: 2, failed: [] });
  expect(records()[0]).toBe(first);
});

test("the budget holds, and the estimate is within a factor of two of what an able agent spends", async () => {
  const tasks = ["refund-duplicate", "close-ticket", "add-seats", "trap-committed"];
  const { run, experiment } = await served(able, { tasks, faults: ["rate-limits"] });
  const stopped = await run({ budget: 50_000 });
  expect(stopped.stoppedBy).toBe(OVER_BUDGET);
  expect(tokensOf(stopped.spent)).toBeLessThanOrEqual(50_000);
  const { spent, finished } = await run();
  expect(finished).toBe(8);
  expect(Math.abs(Math.log2(tokensOf(spent) / tokensOf(estimateFaults(experiment))))).toBeLessThan(1);
});
