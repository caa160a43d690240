import { describe, expect, test } from "vitest";
import { reread } from "../../src/formats/read.ts";
import { annotate } from "../../src/index.ts";
import { assistant, exchange, user } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, readRecords, shared } from "../data.ts";

const first = async (record) => (await readRecords([record])).conversations[0];

test.each([
  [["cancel"], [{ name: "cancel" }]],
  ["cancel, refund", [{ name: "cancel" }, { name: "refund" }]],
  [[{ name: "cancel", arguments: { orderId: "A1" } }], [{ name: "cancel", arguments: '{"orderId":"A1"}' }]],
  [[{ function: { name: "cancel", arguments: '{"id": 1}' } }], [{ name: "cancel", arguments: '{"id": 1}' }]],
  ['[{"name": "cancel", "args": {"id": 1}}]', [{ name: "cancel", arguments: '{"id":1}' }]],
  [[], []],
])("the expected actions %j keep their arguments", async (given, actions) => {
  const { expectation } = await first({ messages: exchange, expected_actions: given });
  expect(expectation).toEqual({ actions, statements: [], checks: [] });
});

test("a record that says nothing of them has no expectation, ending or feedback", async () => {
  const { expectation, ending, messages } = await first({
    messages: [user("Hi"), { ...assistant("Hello"), feedback: null }],
  });
  expect([expectation, ending, messages[1].feedback]).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["thumbs_down", { positive: false }],
  [true, { positive: true }],
  [2, { positive: null, rating: 2 }],
  ["Too vague", { positive: null, comment: "Too vague" }],
  [
    { rating: "thumbsUp", text: "Thanks" },
    { positive: true, comment: "Thanks" },
  ],
])("the feedback %j is read", async (feedback, read) => {
  const { messages } = await first({ messages: [user("Hi"), { ...assistant("Hello"), feedback }] });
  expect(messages[1].feedback).toEqual(read);
});

test("expectation, ending and feedback come back from an annotated line", async () => {
  const original = await first({
    messages: [user("Hi"), { ...assistant("Hello"), feedback: "down" }],
    expected_actions: [{ name: "greet", arguments: { warmly: true } }],
    finish_reason: "length",
  });
  const { expectation, messages } = original;
  expect(await first(annotate(original))).toMatchObject({ expectation, messages, ending: "limit" });
});

describe.skipIf(!hasShared)(`real runs (${NEEDS_SHARED})`, () => {
  test("a stored tau-bench record gives its actions, statements and checks", async () => {
    const { conversations, sources } = await readPath(shared("data/formats/tau-bench/gpt-4o-airline.json"));
    const { expectation } = await reread(sources[0], conversations[0].key, "f");
    expect(JSON.parse(expectation.actions[0].arguments)).toMatchObject({ user_id: "mia_li_3668", total_baggages: 3 });
    expect(expectation.checks).toMatchObject([{ kind: "state", passed: false }]);
    const unsaid = conversations.filter((run) =>
      run.expectation?.checks.some((one) => one.kind === "statement" && !one.passed),
    );
    expect(unsaid.length).toBeGreaterThan(0);
    for (const run of unsaid) expect([run.score, run.expectation.statements.length > 0]).toEqual([0, true]);
  });

  test("in tau2-bench, a run that was graded passes just when all the checks that count do", async () => {
    const { conversations } = await readPath(shared("data/formats/tau2-bench/base-vs-finetune"));
    const graded = conversations.filter(({ expectation }) => expectation?.checks.some(({ counts }) => counts));
    expect(graded.length).toBeGreaterThan(200);
    expect(
      graded.map(({ expectation }) => Number(expectation.checks.every((one) => one.passed || !one.counts))),
    ).toEqual(graded.map(({ score }) => score));
    expect(conversations.some(({ ending }) => ending === "limit")).toBe(true);
    expect(graded.some(({ expectation }) => expectation.actions?.some(({ byUser }) => byUser))).toBe(true);
  });
});
