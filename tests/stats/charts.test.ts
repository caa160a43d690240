import { describe, expect, test } from "vitest";
import { sampleFiles } from "../../src/lab/sample.ts";
import { countBin, fifthOf } from "../../src/query/bins.ts";
import { applyFilter } from "../../src/query/filter.ts";
import { kindFigures } from "../../src/stats/costs.ts";
import { choicesOf } from "../../src/stats/facets.ts";
import { FIGURES } from "../../src/stats/figures.ts";
import { percent, points } from "../../src/stats/wording.ts";
import { modeBits, rowsFrom, rowsOf } from "../build.ts";
import { hasShared, NEEDS_SHARED, readPath, readText, shared } from "../data.ts";

const P = modeBits(["premature_attempt"]);
const values = ({ series }) => series.map(({ marks }) => Object.fromEntries(marks.map(({ x, value }) => [x, value])));

test("bins", () => {
  expect([1, 10, 11, 15, 16, 100, 101, 515].map(countBin)).toEqual([
    "1",
    "10",
    "11–15",
    "11–15",
    "16–20",
    "51–100",
    "101–200",
    "501+",
  ]);
  expect([fifthOf(1, 5), fifthOf(2, 5), fifthOf(1, 2), fifthOf(7, 7)]).toEqual([
    "0–20%",
    "20–40%",
    "40–60%",
    "80–100%",
  ]);
});

test("a percent never hides a rare thing, or makes up an unknown one", () => {
  expect([0, 0.001, 0.999, 1, null].map((value) => percent(value))).toEqual(["0%", "<1%", ">99%", "100%", "–"]);
  expect([percent(23 / 40), percent(11 / 40), points(-0.325), points(0.325)]).toEqual(["58%", "28%", "−33", "+33"]);
});

describe("heatmap", () => {
  const rows = rowsFrom([
    {
      applies: [P, P, 0],
      steps: [2, 1, 1],
      findings: [{ kind: "premature_attempt", turn: 1, step: 2 }],
    },
    { applies: [P], flagged: [0], model: null },
  ]);
  const cells = (axis) =>
    FIGURES.heatmap(rows, axis).kinds[0].cells.map(({ column, flagged, applicable, rate }) => [
      column,
      flagged,
      applicable,
      rate?.value ?? null,
    ]);

  test("a cell is flagged turns over the turns where the mode applies", () => {
    expect(cells("turn")).toEqual([
      ["1", 1, 2, 0.5],
      ["2", 0, 1, 0],
      ["3", 0, 0, null],
    ]);
    expect(cells("model")).toEqual([
      ["m", 1, 2, 0.5],
      ["", 0, 1, 0],
    ]);
  });

  test("by step, a finding falls on its own step", () => {
    expect(cells("step").slice(0, 3)).toEqual([
      ["1", 0, 2, 0],
      ["2", 1, 1, 1],
      ["3", 0, 1, 0],
    ]);
  });

  test("fewer than ten turns are uncertain", () => {
    const uncertain = (count) =>
      FIGURES.heatmap(rowsFrom(Array(count).fill({ applies: [P] })), "turn").kinds[0].cells[0].uncertain;
    expect([uncertain(9), uncertain(10)]).toEqual([true, false]);
  });
});

test("an instruction that ran once does not hide its condition's pass^k", () => {
  const runs = (taskId, ...scores) => scores.map((score) => ({ taskId, score, condition: "sharded" }));
  const rows = rowsFrom([...runs("a", 1, 1), ...runs("b", 1, 0), ...runs("c", 0)]);
  expect(values(FIGURES.passCurves(rows, false))).toEqual([{ 1: 0.75, 2: 0.5 }]);
});

describe("what a mode costs", () => {
  const runs = (count, task, flagged, score) =>
    Array(count).fill({ task, score, textApplies: P, textFlagged: flagged ? P : 0 });

  test("a mode is not charged with the difficulty of the task where it is common", () => {
    const [{ cost }] = kindFigures(
      rowsFrom([
        ...runs(9, "hard", true, 0.2),
        ...runs(1, "hard", false, 0.2),
        ...runs(1, "easy", true, 0.9),
        ...runs(9, "easy", false, 0.9),
      ]),
    );
    expect(cost.difference.value).toBeCloseTo(0);
  });

  test("groups weigh by n1·n0/(n1+n0)", () => {
    const [{ cost }] = kindFigures(
      rowsFrom([
        ...runs(2, "a", true, 0),
        ...runs(2, "a", false, 1),
        ...runs(1, "b", true, 1),
        ...runs(1, "b", false, 1),
      ]),
    );
    expect([cost.with.accuracy, cost.without.accuracy]).toEqual([expect.closeTo(1 / 3), 1]);
  });

  test("one flagged conversation gives no interval", () => {
    const [{ cost }] = kindFigures(
      rowsFrom([...runs(1, "a", true, 1), ...runs(30, "a", false, 0), ...runs(30, "a", false, 1)]),
    );
    expect(cost.difference).toEqual({ value: 0.5, low: null, high: null });
  });

  test("findings that read marks do not count", () => {
    const fromLog = [0, 1].map((score) => ({ score, applies: [P], flagged: [score ? 0 : P], textApplies: P }));
    expect(kindFigures(rowsFrom(fromLog))[0]).toMatchObject({ share: { flagged: 1 }, cost: null });
  });
});

describe("the accuracy charts", () => {
  const turns = (count) => ({ applies: Array(count).fill(0) });

  test("solved by turn counts every run at every turn", () => {
    const rows = rowsFrom([
      { ...turns(3), firstRight: 2, score: 0 },
      { ...turns(3), score: 1 },
      { ...turns(1), score: 0 },
      { task: "bleu", score: 0.3 },
    ]);
    expect(values(FIGURES.solvedByTurn(rows, "none"))).toEqual([{ 1: 0, 2: 1 / 3, 3: 2 / 3 }]);
  });

  test("verbosity ranks runs inside one instruction", () => {
    const run = (taskId, base) =>
      [1, 1, 0.5, 0, 0].map((score, at) => ({ ...turns(2), taskId, score, replyLength: base + at }));
    expect(values(FIGURES.verbosity(rowsFrom([...run("a", 10), ...run("b", 900)]), "none"))).toEqual([
      { Shortest: 1, Short: 1, Middle: 0.5, Long: 0, Longest: 0 },
    ]);
  });

  test("middle turns averages each answer's own shares", () => {
    const rows = rowsFrom([{ factSources: [[], [], [1, 0, 1]] }, { factSources: [[], [], [10, 10, 0]] }]);
    expect(values(FIGURES.middleTurns(rows, "none"))).toEqual([{ 1: 0.5, 2: 0.25, 3: 0.25 }]);
  });

  test("answer bloat leaves out attempts with no extracted answer", () => {
    expect(
      values(FIGURES.answerBloat(rowsFrom([{ answerLengths: [10, null] }, { answerLengths: [30, 50] }]), "none")),
    ).toEqual([{ 1: 20, 2: 50 }]);
  });
});

test("a facet is counted under every clause but its own", () => {
  const rows = rowsFrom([{ model: "a" }, { model: "b" }, { model: "b", task: "u" }]);
  expect(choicesOf(rows, { model: ["a"], task: ["t"] }, "model")).toEqual([
    { value: "a", conversations: 1 },
    { value: "b", conversations: 1 },
  ]);
});

function expectMarksToListTheirConversations(rows) {
  const listed = (pick) => applyFilter(rows, pick).length;
  const plots = [
    "byTurnCount",
    "solvedByTurn",
    "byShardCount",
    "firstAttempt",
    "answerBloat",
    "middleTurns",
    "verbosity",
  ].flatMap((name) => ["condition", "none"].map((by) => FIGURES[name](rows, by)));
  const { models, retentions } = FIGURES.conditions(rows);
  for (const { series } of [
    ...plots,
    FIGURES.passCurves(rows, false),
    FIGURES.passCurves(rows, true),
    ...models.map(({ plot }) => plot),
  ]) {
    const marks = series.flatMap((one) => one.marks);
    expect(marks.length).toBeGreaterThan(0);
    expect(marks.map(({ pick }) => listed(pick))).toEqual(marks.map(({ n }) => n));
  }
  const sides = kindFigures(rows).flatMap(({ cost }) => [cost.with, cost.without]);
  const bars = [...retentions, ...FIGURES.spreads(rows, false).bars, ...sides];
  expect(bars.map(({ pick }) => listed(pick))).toEqual(bars.map(({ conversations }) => conversations));
  for (const axis of ["turn", "step", "position", "model"]) {
    for (const { flagged, applicable, pick } of FIGURES.heatmap(rows, axis).kinds.flatMap(({ cells }) => cells)) {
      expect(listed(pick) > 0).toBe(applicable > 0);
      expect(listed(pick)).toBeLessThanOrEqual(flagged || applicable);
    }
  }
  for (const { pick } of FIGURES.overview(rows).headlines) expect(listed(pick)).toBeGreaterThan(0);
}

test("the sample fills every chart, and every mark lists exactly its conversations", async () => {
  const [log, instructions] = await Promise.all((await sampleFiles()).map(({ text }) => readText(text)));
  expectMarksToListTheirConversations(rowsOf({ ...log, instructions: instructions.instructions }));
});

test.skipIf(!hasShared)(`so do the simulator's logs (${NEEDS_SHARED})`, async () => {
  const [logs, { instructions }] = await Promise.all(
    ["data/lic", "data/instructions"].map((path) => readPath(shared(path))),
  );
  expectMarksToListTheirConversations(rowsOf({ ...logs, instructions }));
});

test("a conversation that stands in two files is pointed out first", () => {
  expect(FIGURES.overview(rowsFrom([{ key: "k" }, { key: "k", file: "export" }])).headlines[0].claim).toBe(
    "1 conversation also stands in another file.",
  );
});
