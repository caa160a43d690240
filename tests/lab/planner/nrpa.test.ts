import { mean, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { chanceFor } from "../../../src/lab/chance.ts";
import { bestOfN, nrpa } from "../../../src/lab/planner/search/nrpa.ts";
import { adapt, drawAct } from "../../../src/lab/planner/search/policy.ts";
import { meanDifference } from "../../../src/stats/remedies/differences.ts";

const CODE = "cabdbadccabddbca";

/** A combination lock. The reward is the number of right letters, so the optimum is 16. */
const lock = {
  start: "",
  legal: (typed) => (typed.length < CODE.length ? ["a", "b", "c", "d"] : []),
  phase: (typed) => String(typed.length),
  step: (typed, letter) => typed + letter,
  reward: (typed) => [...typed].filter((letter, at) => letter === CODE[at]).length,
};

const options = (level, iterations, seed = 1) => ({ level, iterations, chance: chanceFor(seed, "lock") });

describe("adapt", () => {
  const move = { phase: "start", act: "a", legal: ["a", "b", "c"] };
  const closeTo = (a, b, c) => ({
    start: { a: expect.closeTo(a, 12), b: expect.closeTo(b, 12), c: expect.closeTo(c, 12) },
  });

  test("takes three zero weights to 2/3, -1/3, -1/3", () => {
    expect(adapt({}, [move])).toEqual(closeTo(2 / 3, -1 / 3, -1 / 3));
  });

  test("uses the old weights for every move, and leaves them as they were", () => {
    const old = { start: { a: Math.log(2), b: 0, c: 0 } };
    expect(adapt(old, [move, move])).toEqual(closeTo(Math.log(2) + 1, -0.5, -0.5));
    expect(old).toEqual({ start: { a: Math.log(2), b: 0, c: 0 } });
  });
});

test("draws only legal acts, by softmax", () => {
  const chance = chanceFor(1, "draws");
  const draws = range(4000).map(() =>
    drawAct({ p: { a: Math.log(3), z: 50 } }, { phase: "p", legal: ["a", "b"] }, chance),
  );
  expect(new Set(draws)).toEqual(new Set(["a", "b"]));
  expect(mean(draws, (act) => Number(act === "a"))).toBeCloseTo(0.75, 1);
});

test("with 144 playouts each, level 2 beats level 1, which beats random search", async () => {
  const overSeeds = async (search, level, iterations) => {
    const found = await Promise.all(range(16).map((seed) => search(lock, options(level, iterations, seed))));
    expect(new Set(found.map(({ rollouts }) => rollouts.length))).toEqual(new Set([144]));
    return found.map(({ best }) => best.reward);
  };
  const two = await overSeeds(nrpa, 2, 12);
  const one = await overSeeds(nrpa, 1, 144);
  const random = await overSeeds(bestOfN, 1, 144);
  expect(meanDifference(two.map((reward, at) => reward - one[at])).low).toBeGreaterThan(0);
  expect(meanDifference(one.map((reward, at) => reward - random[at])).low).toBeGreaterThan(0);
});

test("one seed gives one search, and the trace follows the top level", async () => {
  const search = await nrpa(lock, options(2, 3));
  expect(await nrpa(lock, options(2, 3))).toEqual(search);
  expect(search.trace.map(({ rollouts }) => rollouts)).toEqual([0, 3, 6, 9]);
  expect(search.trace[0].first.map(({ probability }) => probability)).toEqual([0.25, 0.25, 0.25, 0.25]);
  expect(search.trace.at(-1).bestReward).toBe(search.best.reward);
  expect(search.ranked[0].bestReward).toBe(search.best.reward);
});

test("a bias leans the draws, and is no part of the adapted weights", async () => {
  const move = { phase: "p", act: "a", legal: ["a", "b"], biases: [Math.log(3), 0] };
  expect(adapt({}, [move])).toEqual({ p: { a: expect.closeTo(0.25), b: expect.closeTo(-0.25) } });
  const { best } = await nrpa({ ...lock, bias: (_, letter) => (letter === "d" ? 50 : 0) }, options(1, 2));
  expect(best.end).toBe("d".repeat(CODE.length));
});

test("the first move can be kept open while the rest adapt", async () => {
  const { policy } = await nrpa(lock, { ...options(2, 3), keepFirstOpen: true });
  expect([policy[0], policy[1]]).toEqual([undefined, expect.any(Object)]);
});

test("a search goes on from an earlier one's plan and weights, but draws its first move afresh", async () => {
  const policy = { 0: { a: 50 }, 1: { d: 50 } };
  const { rollouts } = await nrpa(lock, { ...options(1, 9), keepFirstOpen: true, policy, plan: ["b", "x", "c"] });
  expect(rollouts[0].end).toMatch(/^bdc/);
  expect(new Set(rollouts.slice(1).map(({ end }) => end[0])).size).toBeGreaterThan(1);
});

describe.each([nrpa, bestOfN])("%o", (search) => {
  test("keeps to its calls, and keeps the best of the rollouts that ended", async () => {
    let steps = 0;
    const step = async (typed, letter) => {
      steps++;
      return typed + letter;
    };
    const found = await search({ ...lock, step }, { ...options(2, 5), calls: 40 });
    expect([steps, found.calls, found.rollouts.length, found.stopped]).toEqual([40, 40, 2, "budget"]);
    expect(found.best.reward).toBe(Math.max(...found.rollouts.map(({ reward }) => reward)));
  });

  test("makes no call once cancelled", async () => {
    const control = new AbortController();
    const found = await search(lock, { ...options(2, 5), signal: control.signal, onRollout: () => control.abort() });
    expect([found.calls, found.stopped]).toEqual([CODE.length, "cancelled"]);
  });
});
