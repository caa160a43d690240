import { range } from "d3-array";
import { randomLcg } from "d3-random";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyFilter } from "../../src/query/filter.ts";
import { ORDERS, ordered } from "../../src/query/order.ts";
import { plainRow } from "../../src/query/plain-row.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { rowsOfPacked } from "../../src/query/table/build.ts";
import { packDigests } from "../../src/query/table/packed.ts";
import { kindFigures } from "../../src/stats/costs.ts";
import { FIGURES } from "../../src/stats/figures.ts";
import { MOST_RESAMPLED } from "../../src/stats/intervals.ts";
import { estimate, scoresOf } from "../../src/stats/reliability.ts";
import { totalsOf } from "../../src/stats/totals.ts";
import { MODES } from "../../src/transcript/finding.ts";
import { digestsFrom, rowsFrom } from "../build.ts";
import { vote } from "../labels.ts";

const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.constant("\ufeffa"));
const fraction = fc.double({ min: 0, max: 1, noNaN: true });
const count = fc.oneof(fc.nat(9), fc.nat(20_000_000));
const anyRun = fc.nat(5).chain((turns) => {
  const byTurn = (value) => fc.array(value, { minLength: turns, maxLength: turns });
  return fc.record({
    ...{ id: text, title: text, model: fc.option(text), taskId: fc.option(text), limitation: fc.option(text) },
    ...{ score: fc.option(fraction), risk: fraction, toolCalls: count, synthetic: fc.boolean() },
    ...{ applies: byTurn(fc.nat(15)), steps: byTurn(count) },
    findings: fc.array(fc.record({ kind: fc.constantFrom(...MODES, "other"), turn: count, step: count })),
    toolErrors: fc.subarray(["recovered", "unrecovered", "silent"]),
    metadata: fc.dictionary(fc.constantFrom("a", "b", "__proto__"), fc.constantFrom(1, "1", true, "", 0)),
    answerLengths: fc.array(fc.option(count)),
    factSources: byTurn(fc.array(count)),
  });
});

test("digests come back exactly from packed blocks that were sent to another thread", () => {
  fc.assert(
    fc.property(fc.array(anyRun, { maxLength: 6 }), fc.nat(6), (runs, cut) => {
      const digests = digestsFrom(runs);
      const blocks = [digests.slice(0, cut), digests.slice(cut)].map(packDigests);
      const sent = blocks.map((block) => structuredClone(block));
      const back = rowsOfPacked(sent, DEFAULT_SETTINGS).map(plainRow);
      expect(back).toMatchObject(digests);
      expect(back.map(({ metadata }) => Object.entries(metadata))).toEqual(
        runs.map(({ metadata }) => Object.entries(metadata)),
      );
    }),
    { seed: 6, numRuns: 60 },
  );
});

test.each(Object.keys(ORDERS).filter((name) => name !== "mixed"))(
  "the order %s is that of a plain stable sort",
  (order) => {
    const run = fc.record({
      key: fc.oneof(text, fc.constantFrom("00ff12a7", "00ff12a3", "-1", "e", "9:", "9f", "9a", "z", "fg", "")),
      risk: fc.constantFrom(0, 0.5, 0.5 + 1e-12, 1),
      score: fc.constantFrom(null, -1, 0, 1e-12, 1, 7),
      flagged: fc.constantFrom([0], [1]),
      applies: fc.constantFrom([1], [1, 1]),
    });
    fc.assert(
      fc.property(fc.array(run), (runs) => {
        const rows = rowsFrom(runs);
        const positions = (sorted) => sorted.map(({ position }) => position);
        const plainly = positions(rows.toSorted(ORDERS[order].compare));
        expect(positions(ordered(rows, order))).toEqual(plainly);
        expect(positions(ordered(rows, order, 3))).toEqual(plainly.slice(0, 3));
      }),
      { seed: 6, numRuns: 40 },
    );
  },
);

test("a file's model goes to the runs that record none, and can be renamed like any other", () => {
  const settings = { fileModels: new Map([["f", "x"]]), modelNames: new Map([["x", "y"]]) };
  const rows = rowsFrom([{ model: null }, { model: "m" }, { model: null, file: "g" }], settings);
  expect(rows.map(({ model }) => model)).toEqual(["y", "m", null]);
});

test("a waiting conversation is neither clean nor flagged, whatever a reviewer said", () => {
  const analysed = [...Array(10).fill({ applies: [1], flagged: [1] }), ...Array(10).fill({ applies: [1] })];
  const waiting = [{ waiting: true, labels: [vote("Ana", 1, true)] }, ...Array(29).fill({ waiting: true })];
  const rows = rowsFrom([...analysed, ...waiting]);
  expect(totalsOf(rows)).toMatchObject({ conversations: 50, waiting: 30, flagged: 10 });
  expect(applyFilter(rows, { clean: ["yes"] })).toHaveLength(10);
  expect(FIGURES.overview(rows).headlines[0].claim).toMatch(/^In 10 of 20 conversations \(50%\)/);
  expect(FIGURES.overview(rowsFrom(waiting)).headlines).toEqual([]);
  expect(FIGURES.review(rows).detectors[0].missed).toBe(0);
});

describe("beyond the size that is resampled", () => {
  const random = randomLcg(0.3);
  const runs = range(MOST_RESAMPLED + 1).map((at) => {
    const flagged = Number(random() < (at % 2 ? 0.2 : 0.6));
    return {
      task: `t${at % 2}`,
      textApplies: 1,
      textFlagged: flagged,
      score: random() * (flagged && at % 2 ? 0.3 : 1),
    };
  });
  const width = ({ low, high }) => high - low;

  test("a mean has the textbook interval", () => {
    const even = range(5000).map((at) => ({ score: at % 2 ? 0.25 : 0.75 }));
    expect(width(estimate(scoresOf(rowsFrom(even))))).toBeCloseTo((2 * 1.96 * 0.25) / Math.sqrt(5000), 5);
  });

  test("a cost has nearly the interval that resampling gives with one run fewer", () => {
    const [normal, resampled] = [runs, runs.slice(1)].map((own) => kindFigures(rowsFrom(own))[0].cost.difference);
    expect(Math.abs(width(normal) / width(resampled) - 1)).toBeLessThan(0.15);
  });
});
