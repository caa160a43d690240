import { beforeAll, describe, expect, test } from "vitest";
import { callRules, runnable } from "../../../src/lab/retest/test.ts";
import { hasShared, NEEDS_SHARED, readPath, shared } from "../../data.ts";
import { doesWhatIsExpected, neverActs, repeatsTheRecord } from "../../retest-mocks.ts";
import { verdictUnder, workspaceOf } from "./sets.ts";

describe.skipIf(!hasShared)(`tests from GPT-4o's airline runs (${NEEDS_SHARED})`, () => {
  let conversations, rows, setOf, tests;
  beforeAll(async () => {
    const read = await readPath(shared("data/formats/tau-bench/gpt-4o-airline.json"));
    ({ conversations, rows, setOf } = { ...read, ...workspaceOf(read) });
    tests = runnable(await setOf());
  }, 120_000);

  /** Those that do not end as `wanted` says. */
  async function unlike(some, play, wanted) {
    const verdicts = await Promise.all(some.map((one) => verdictUnder(one, () => play(one))));
    return some.flatMap((one, at) => (verdicts[at].passed === wanted(one) ? [] : `${one.id}: ${verdicts[at].reason}`));
  }

  test("nine in ten explained failures become tests", () => {
    expect(tests.filter(({ guard }) => !guard).length / rows.filter(({ cause }) => cause).length).toBeGreaterThan(0.9);
  });

  test("the recorded step fails every test and passes every guard", async () => {
    expect(await unlike(tests, repeatsTheRecord, ({ guard }) => guard)).toEqual([]);
  });

  test("a test that is cut at a proposal still checks the wrong value", () => {
    const wrong = new Map(
      rows.flatMap(({ key, cause }) => (cause?.kind === "wrong_argument" ? [[key, cause.detail]] : [])),
    );
    const early = tests.filter(({ from, recorded }) => wrong.has(from.key) && !recorded.at(-1).toolCalls);
    expect(early.length).toBeGreaterThan(0);
    expect(early.filter((one) => !(wrong.get(one.from.key) in one.rules[0].arguments)).map(({ id }) => id)).toEqual([]);
  });

  test("the expected action passes both", async () => {
    expect(await unlike(tests, doesWhatIsExpected(conversations), () => true)).toEqual([]);
  });

  test("never cancelling cannot win on the runs that cancel wrongly", async () => {
    const { tests: own } = await setOf(
      rows.filter(({ cause }) => cause?.kind === "wrong_action" && cause.tool === "cancel_reservation"),
    );
    const acting = own.filter(
      (one) => one.guard && callRules(one, "calls").some(({ tool }) => tool === "cancel_reservation"),
    );
    expect(acting.length).toBeGreaterThanOrEqual(5);
    const guards = [...own, ...tests].filter(({ guard }) => guard);
    expect(
      await unlike(guards, neverActs, ({ rules }) => rules.every(({ type }) => !["calls", "says"].includes(type))),
    ).toEqual([]);
  });

  test("a task is held back whole, and no guard is", () => {
    const held = new Set(tests.filter(({ heldBack }) => heldBack).map(({ task }) => task));
    expect(held.size).toBeGreaterThan(8);
    expect(tests.filter((one) => one.heldBack !== (!one.guard && held.has(one.task)))).toEqual([]);
  });
});
