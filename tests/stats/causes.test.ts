import { describe, expect, it } from "vitest";
import { alignedCalls } from "../../src/analysis/causes/side-by-side.ts";
import { applyFilter } from "../../src/query/filter.ts";
import { plainRow } from "../../src/query/plain-row.ts";
import { causes } from "../../src/stats/causes/causes.ts";
import { diagnosisOf } from "../../src/stats/causes/diagnosis.ts";
import { assistant, call, conversationOf, system, user } from "../analysis/chat.ts";
import { rowsOf } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, shared } from "../data.ts";

const POLICY = system("Be kind to everyone who writes. Only pending orders can be cancelled.");
const orders = call("list_orders", {}, '[{"id": "A100", "colour": "red"}, {"id": "B200", "colour": "blue"}]');
const cancels = (id, said = `I will cancel ${id}. Shall I proceed?`) => [
  POLICY,
  user("Cancel the red lamp."),
  orders,
  assistant(said),
  user("Yes."),
  call("cancel_order", { id }, '{"ok": true}'),
  assistant("Done."),
];
const expecting = (...ids) => ({
  actions: ids.map((id) => ({ name: "cancel_order", arguments: JSON.stringify({ id }) })),
  statements: [],
  checks: [],
});
const table = (...runs) =>
  rowsOf({
    conversations: runs.map(([messages, fields], at) =>
      conversationOf(messages, { key: `k${at}`, task: "shop", taskId: "1", labels: [], ...fields }),
    ),
  });
const causeOf = (messages, fields) => table([messages, { score: 0, ...fields }])[0].cause;

describe("a cause", () => {
  it("is placed where the wrong value entered, and says how the things differ", () => {
    const cause = causeOf(cancels("B200"), { expectation: expecting("A100") });
    expect(cause).toMatchObject({
      kind: "wrong_argument",
      basis: "expected",
      title: "Cancels the wrong order",
      turn: 1,
      step: 2,
    });
    expect(cause.reason).toContain("B200 has colour blue, and A100 has red");
  });

  it("is placed at the call where the reply before left the choice open", () => {
    expect(causeOf(cancels("B200", "Is it A100 or B200?"), { expectation: expecting("A100") })).toMatchObject({
      turn: 2,
      step: 1,
    });
  });

  it("tells a refusal, a rejected call and a broken tool apart", () => {
    const titleOf = (...rest) => causeOf([user("Cancel A100."), ...rest], { expectation: expecting("A100") }).title;
    const tried = (result) => titleOf(call("cancel_order", { id: "A100" }, result), assistant("Sorry."));
    expect(titleOf(assistant("I cannot cancel that order."))).toBe(
      "Declines to cancel orders when the task expects it",
    );
    expect(tried("Error: a reason is required")).toBe("Does not recover when cancel_order rejects its call");
    expect(tried("Error: 503 Service Unavailable")).toBe("cancel_order is broken");
  });

  it("keeps crashes and rate limits apart from the model's faults", () => {
    const groupOf = (error) =>
      causeOf([], { ending: "crash", metadata: { error }, expectation: expecting("A100") }).group;
    expect([groupOf("KeyError: 'x'"), groupOf("RateLimitError: slow down")]).toEqual([
      "cut_off.crash",
      "cut_off.rate_limit",
    ]);
  });

  it("comes from the grader's check, unless that only says that the run failed", () => {
    const graded = (kind, subject) => ({
      expectation: { ...expecting("A100"), checks: [{ kind, subject, passed: false, counts: true }] },
    });
    expect(causeOf(cancels("A100"), graded("assertion", "Offers a voucher"))).toMatchObject({
      basis: "grader",
      title: "Fails the check “Offers a voucher”",
    });
    expect(causeOf(cancels("A100"), graded("state", "The database ends as expected"))).toBeNull();
  });

  it("is given to an unscored run only by its expectation, and never to one that passed", () => {
    const expectation = expecting();
    const rows = table(
      [cancels("B200"), { expectation }],
      [cancels("B200"), { expectation, score: 1 }],
      [cancels("A100"), {}],
    );
    expect(rows.map(({ cause }) => cause?.kind)).toEqual(["wrong_action", undefined, undefined]);
  });
});

describe("siblings", () => {
  const rows = table([cancels("A100"), { score: 1 }], [cancels("B200"), { score: 0 }], [cancels("A100"), { score: 0 }]);

  it("explain a run that differs from the passing ones, whatever the filter", () => {
    const [differs, alike] = applyFilter(rows, { outcome: ["failed"] }).map(plainRow);
    expect(differs.cause).toMatchObject({
      basis: "siblings",
      group: "wrong_argument.cancel_order.id",
      sibling: "k0",
      turn: 2,
    });
    expect(alike.cause).toBeNull();
    expect(applyFilter(rows, { cause: ["unexplained"] }).map(({ key }) => key)).toEqual(["k2"]);
  });

  it("raise the risk of the run that disagrees, without their scores", () => {
    const unscored = table([cancels("A100"), {}], [cancels("B200"), {}], [cancels("A100"), {}]);
    expect(unscored.map(({ risk }) => risk)).toEqual(rows.map(({ risk }) => risk));
    expect(unscored[1].risk).toBeGreaterThan(unscored[0].risk);
    expect(unscored[1].riskReasons[0]).toBe("All other runs of this task made other changes");
  });

  it("are found across files that record no task, unless those call other tools", () => {
    const failing = [cancels("B200"), { score: 0, task: null, file: "a" }];
    const basisBeside = (messages) => table(failing, [messages, { score: 1, task: null, file: "b" }])[0].cause?.basis;
    expect(basisBeside(cancels("A100"))).toBe("siblings");
    expect(
      basisBeside([user("Book it."), call("book_flight", { id: "F1" }, "ok"), assistant("Done.")]),
    ).toBeUndefined();
  });

  it("line up with a run for Replay", () => {
    expect(alignedCalls(conversationOf(cancels("B200")), conversationOf(cancels("A100")))).toMatchObject([
      { status: "different", actual: { turn: 2 }, differences: [{ name: "id", expected: "A100", got: "B200" }] },
    ]);
  });
});

it("groups causes, with the passing runs that do the same, the gain and the policy", () => {
  const expectation = expecting();
  const rows = table(...[0, 0, 1].map((score, at) => [cancels("A100"), { score, expectation, taskId: `${at}` }]), [
    [user("Hi"), assistant("Hello")],
    { score: 0 },
  ]);
  const { groups, ...counts } = causes(rows);
  expect(counts).toMatchObject({ failed: 3, explained: 2, unexplained: { failed: 1 } });
  expect(groups).toMatchObject([
    {
      title: "Cancels orders that should stay",
      failed: 2,
      passed: 1,
      tasks: 2,
      gain: 0.5,
      policy: ["Only pending orders can be cancelled."],
    },
  ]);
  expect(applyFilter(rows, groups[0].pick).map(({ key }) => key)).toEqual(diagnosisOf(rows).groups[0].examples);
});

it("groups tool errors by their message, without its ids", () => {
  const fails = (id, error) => [[user("Look it up."), call("get_order", { id }, error), assistant("Sorry.")], {}];
  const rows = table(
    fails("A100", "Error: order A100 not found"),
    fails("B200", "Error: order B200 not found"),
    fails("A100", "Error: timed out"),
  );
  expect(causes(rows).toolErrors).toMatchObject([
    { message: "Order … not found", class: "rejected", calls: 2 },
    { message: "Timed out", class: "broken", calls: 1 },
  ]);
});

it.skipIf(!hasShared)(
  `explains the failures of real airline runs (${NEEDS_SHARED})`,
  async () => {
    const { failed, explained, groups } = causes(
      rowsOf(await readPath(shared("data/formats/tau-bench/gpt-4o-airline.json"))),
    );
    expect([failed, explained >= 112]).toEqual([116, true]);
    expect(groups[0]).toMatchObject({ title: "Cancels reservations that should stay", passed: 0 });
  },
  60_000,
);
