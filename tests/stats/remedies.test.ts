import { randomLcg } from "d3-random";
import { describe, expect, test } from "vitest";
import { applyFilter } from "../../src/query/filter.ts";
import { chanceOfLead } from "../../src/stats/remedies/differences.ts";
import { PUBLISHED_CLOSURES } from "../../src/stats/remedies/published.ts";
import { remedies } from "../../src/stats/remedies/remedies.ts";
import { shardedResults } from "../../src/stats/remedies/result.ts";
import { guessFamily } from "../../src/transcript/family.ts";
import { rowsFrom } from "../build.ts";

/** An entry for each instruction: a score, the scores of several runs, or null where it was not run. */
const arm = (condition, scores, rest = {}) =>
  scores.flatMap((own, at) =>
    [own ?? []]
      .flat()
      .map((score) => ({ condition, family: guessFamily(condition), taskId: `i${at}`, score, ...rest })),
  );
const times = (length, value) => Array.from({ length }, (_, at) => (typeof value === "function" ? value(at) : value));
const of = (runs, chosen) => remedies(rowsFrom(runs), chosen);
const near = (value, digits = 6) => expect.closeTo(value, digits);
const pointsOf = ({ series }) =>
  Object.fromEntries(series.map(({ name, marks }) => [name, Object.fromEntries(marks.map((m) => [m.x, m.value]))]));

describe("the share of the gap closed", () => {
  const runs = [
    ...arm("full", [...times(10, 1), 1, null]),
    ...arm("sharded", [...times(8, 0), [1, 0], [1, 1, 1, 0], null, 0], { metadata: { total_tokens: 100 } }),
    ...arm("recap", [...times(4, 1), ...times(4, 0), [1, 1, 1], 1, 1, 1], { metadata: { total_tokens: "160" } }),
  ];

  test("averages runs within an instruction, on the instructions that all three ran", () => {
    const rows = rowsFrom(runs);
    const [one] = remedies(rows).closures;
    expect(one).toMatchObject({
      accuracy: { baseline: 1, sharded: 0.125, remedy: 0.6 },
      closed: { value: near(0.475 / 0.875) },
      tokens: { extra: { value: 60 }, sharded: 100 },
      instructions: 10,
      conversations: 12,
    });
    expect(applyFilter(rows, one.pick)).toHaveLength(12);
  });

  test("does not depend on the order of the runs", () => {
    expect(of(runs.toReversed()).closures).toEqual(of(runs).closures);
  });

  test.each([400, 4000])("has the binomial's interval where the gap is 1 on all %i instructions", (size) => {
    const [{ closed }] = of([
      ...arm("full", times(size, 1)),
      ...arm("sharded", times(size, 0)),
      ...arm(
        "snowball",
        times(size, (at) => Number(at % 4 === 0)),
      ),
    ]).closures;
    const margin = 1.96 * Math.sqrt((0.25 * 0.75) / size);
    expect(closed).toEqual({ value: 0.25, low: near(0.25 - margin, 2), high: near(0.25 + margin, 2) });
  });

  test("has an interval that holds the true share about 95 times in 100", () => {
    const random = randomLcg(0.1);
    const draw = (chance) => times(40, () => times(3, () => Number(random() < chance)));
    const shares = times(200, () =>
      of([...arm("full", draw(0.9)), ...arm("sharded", draw(0.4)), ...arm("recap", draw(0.6))]),
    );
    const held = shares.filter(({ closures: [{ closed }] }) => closed.low <= 0.4 && closed.high >= 0.4).length;
    expect(held).toBeGreaterThanOrEqual(180);
    expect(held).toBeLessThan(199);
  });

  test.each([
    ["is lost in noise", [1, 0, 1, 0, 1, 1, 0, 1], [0, 1, 0, 1, 0, 1, 0, 1]],
    ["is zero", times(8, 1), times(8, 1)],
    ["is reversed", times(8, 0), times(8, 1)],
    ["rests on five instructions", times(5, 1), times(5, 0)],
  ])("is withheld where the gap %s", (_, full, sharded) => {
    const [one] = of([...arm("full", full), ...arm("sharded", sharded), ...arm("recap", times(8, 1))]).closures;
    expect(one).toMatchObject({ closed: null, tokens: null, instructions: full.length });
  });

  test("sets each temperature against its own, and takes gradual for no remedy", () => {
    const names = ["full", "full-t0.0", "sharded", "sharded-at0.0-ut1.0", "gradual-2", "recap", "recap-at0.0-ut1.0"];
    const { closures } = of(names.flatMap((name) => arm(name, [1])));
    expect(closures.map(({ remedy, baseline, sharded }) => [remedy, baseline, sharded])).toEqual([
      ["recap", "full", "sharded"],
      ["recap-at0.0-ut1.0", "full-t0.0", "sharded-at0.0-ut1.0"],
    ]);
  });

  test("says what a model lacks, and lets another condition stand for sharded", () => {
    const own = ["concat", "mine", "mine-fixed"].flatMap((name) => arm(name, [1]));
    expect(of(own)).toMatchObject({ closures: [], lacking: [{ model: "m", lacks: ["sharded"] }] });
    expect(of(own, { sharded: "mine" }).closures).toMatchObject([{ remedy: "mine-fixed", sharded: "mine" }]);
  });

  test("is 44, 31, 52 and 18% in the paper", () => {
    expect(PUBLISHED_CLOSURES.map(({ closed }) => Math.round(closed * 100))).toEqual([44, 31, 52, 18]);
  });
});

describe("loss", () => {
  test("by shards keeps gradual apart from the instructions' own counts", () => {
    const rows = rowsFrom([
      ...arm("full", [1, 1, 0.5, 1]),
      ...arm("sharded", [[1, 0], 1], { metadata: { shards: 3 } }),
      ...arm("sharded", [null, null, 0, 0, 0], { metadata: { shards: 12 } }),
      ...arm("gradual-2", [1, 1, 1, 1], { metadata: { shards: 12 } }),
      ...arm("gradual-4", [0, 1, 0, 1]),
    ]);
    const { byShards } = remedies(rows);
    expect(byShards.xs).toEqual(["2", "3", "4", "11–15"]);
    expect(pointsOf(byShards)).toEqual({
      "m · gradual-N / full": { 2: -0.125, 4: 0.375 },
      "m · sharded / full": { 3: 0.25, "11–15": 0.75 },
    });
    for (const { pick, n } of byShards.series.flatMap(({ marks }) => marks)) {
      expect(applyFilter(rows, pick)).toHaveLength(n);
    }
  });

  test("by temperature reads the condition's name, and keeps the user's temperatures apart", () => {
    const { byTemperature } = of([
      ...arm("full-t0.0", [1, 1]),
      ...arm("full-t1.0", [1, 0.5]),
      ...arm("sharded-at0.0-ut1.0", [1, 0]),
      ...arm("sharded-at1.0-ut1.0", [0, 0]),
      ...arm("sharded-at0.0-ut0.0", [1, 1]),
    ]);
    expect(pointsOf(byTemperature)).toEqual({
      "m · sharded, user at 0.0 / full": { "0.0": 0 },
      "m · sharded, user at 1.0 / full": { "0.0": 0.5, "1.0": 0.75 },
    });
  });

  test("by temperature reads metadata, and needs two temperatures", () => {
    const at = (temperature, full, sharded) => [
      ...arm("full", full, { metadata: { temperature } }),
      ...arm("sharded", sharded, { metadata: { temperature } }),
    ];
    const rows = rowsFrom([
      ...at(0, [1, 1], [1, 0]),
      ...at(0.7, [1, 0], [0, 0.5]),
      ...arm("gradual-2", [1], { metadata: { temperature: 0 } }),
    ]);
    const { byTemperature } = remedies(rows);
    expect(pointsOf(byTemperature)).toEqual({ "m · sharded / full": { "0.0": 0.5, 0.7: 0.25 } });
    expect(applyFilter(rows, byTemperature.series[0].marks[0].pick)).toHaveLength(2);
    expect(of(at(0, [1], [0])).byTemperature.series).toEqual([]);
  });
});

describe("the routing table", () => {
  // Binomial tails: 176/1024, 1/64, and for 170 of 300 the normal tail at 40/sqrt(300).
  test.each([
    [7, 3, 0.1719, 0.015],
    [6, 0, 0.0156, 0.005],
    [0, 0, 1, 1e-9],
    [170, 130, 0.01046, 1e-4],
  ])("gives %i wins against %i the chance %d", (wins, losses, chance, within) => {
    expect(Math.abs(chanceOfLead([...times(wins, 1), ...times(losses, -1), 0, 0]) - chance)).toBeLessThan(within);
  });

  /** Each task is one trial. Instructions differ in how hard they are. */
  function winners(edges, instructions, runs, trials) {
    const random = randomLcg(0.3);
    const all = times(trials, (task) => {
      const ease = times(instructions, () => 0.15 + 0.5 * random());
      return edges.flatMap((edge, model) => {
        const scores = ease.map((chance) => times(runs, () => Number(random() < chance + edge)));
        return arm("sharded", scores, { model: `m${model}`, task: `t${task}` });
      });
    });
    const { routes } = of(all.flat());
    expect(routes).toHaveLength(trials);
    return routes.filter(({ decided }) => decided).map(({ contenders }) => contenders[0].model);
  }

  test.each([
    [2, 8, 4],
    [2, 30, 3],
    [5, 20, 1],
  ])("seldom names one of %i equal models, on %i instructions run %i times", (models, instructions, runs) => {
    expect(winners(times(models, 0), instructions, runs, 300).length / 300).toBeLessThanOrEqual(0.05);
  });

  test("names a model that is clearly better", () => {
    const named = winners([0, 0.3, 0], 30, 5, 40);
    expect(new Set(named)).toEqual(new Set(["m1"]));
    expect(named.length).toBeGreaterThanOrEqual(36);
  });

  test("asks more of the best of several than of the better of two", () => {
    const models = (size) =>
      times(size, (at) => arm("sharded", times(6, Number(at === 0)), { model: `m${at}` })).flat();
    expect([2, 6].map((size) => of(models(size)).routes[0].decided)).toEqual([true, false]);
  });

  test("compares on shared instructions, without scripts or a model that ran few", () => {
    const rows = rowsFrom([
      ...arm("full", times(8, 1), { model: "a" }),
      ...arm("sharded", [...times(8, 0.5), ...times(20, 1)], { model: "a" }),
      ...arm("sharded", times(8, 0.75), { model: "b" }),
      ...arm("sharded", [1], { model: "few" }),
      ...arm("sharded", times(8, 1), { model: "script", synthetic: true }),
    ]);
    const { routes } = remedies(rows);
    expect(routes).toMatchObject([{ decided: true, leftOut: ["few"], instructions: 8, lead: { value: 0.25 } }]);
    expect(routes[0].contenders).toEqual([
      { model: "b", accuracy: 0.75, loss: null, beaten: false },
      { model: "a", accuracy: 0.5, loss: 0.5, beaten: true },
    ]);
    expect(applyFilter(rows, routes[0].pick)).toHaveLength(16);
  });
});

test("a gain that passes its interval and not its test is neither claimed nor denied", () => {
  const runs = [...arm("full", times(20, 1)), ...arm("sharded", times(20, 0))];
  const sentence = (mended) =>
    shardedResults(
      rowsFrom([
        ...runs,
        ...arm(
          "recap",
          times(20, (at) => Number(at < mended)),
        ),
      ]),
    )[0].sentence;
  expect(sentence(1)).toContain("no remedy clearly helps");
  expect(sentence(5)).toContain("recap may help (+25 points");
  expect(sentence(10)).toContain("recap brings it back to 50%");
});
