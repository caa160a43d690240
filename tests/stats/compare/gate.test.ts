import { expect, test } from "vitest";
import { plainRow } from "../../../src/query/plain-row.ts";
import { compare } from "../../../src/stats/compare/compare.ts";
import { answerOf, faultMatrices } from "../../../src/stats/faults/matrix.ts";
import { cohort, gateOf, signal } from "./cohorts.ts";

function gate({ tokens = 100, latency = 1, ...change }, limits = {}, tasks = 12) {
  const before = cohort("a", tasks, 1, () => ({ score: 1, signals: { outputTokens: 100, latency: 1 } }));
  const after = cohort("b", tasks, 1, () => ({ score: 1, signals: { outputTokens: tokens, latency }, ...change }));
  const { outcome, reasons } = gateOf(before, after, limits);
  return [outcome, ...reasons.map(({ name }) => name)].join(" ");
}

test("by default a cost, a fall in success or another model fails, and a saving passes", () => {
  expect(gate({})).toBe("passed");
  expect(gate({ tokens: 110 })).toBe("failed output_tokens");
  expect(gate({ tokens: 50 })).toBe("passed");
  expect(gate({ score: 0 })).toBe("failed success");
  expect(gate({ model: "other" })).toBe("failed model");
  expect(gate({ latency: 5 })).toBe("failed latency");
});

test("a limit lets a smaller rise through, gates another signal, or turns one off", () => {
  const limit = { output_tokens: { relative: 0.7 } };
  expect([gate({ tokens: 170 }, limit), gate({ tokens: 171 }, limit)]).toEqual(["passed", "failed output_tokens"]);
  expect(gate({ latency: 5 }, { latency: { absolute: 3 } })).toBe("failed latency");
  expect(gate({ score: 0.96 }, { success: { absolute: 0.05 } })).toBe("passed");
  expect(gate({ score: 0.9 }, { success: { absolute: 0.05 } })).toBe("failed success");
  expect(gate({ model: "other", tokens: 900 }, { model: "off", output_tokens: "off" })).toBe("passed");
});

test("too few runs, or a limit on what is not recorded, never pass", () => {
  expect(gate({ tokens: 900 }, {}, 3)).toBe("cannot tell runs");
  expect(gate({}, { cost: { relative: 0.1 } })).toBe("cannot tell cost");
});

test("a candidate that lost its scores does not pass", () => {
  expect(gate({ score: null })).toBe("cannot tell success");
  expect(gate({ score: null }, { success: "off" })).toBe("passed");
});

test("a fall in success that a plain test would find fails, though the correction would hide it", () => {
  const noise = (task) => ({
    toolCalls: task % 5,
    signals: { outputTokens: 100 + (task % 7), latency: 1 + (task % 3) },
  });
  const steady = cohort("a", 30, 1, (task) => ({ ...noise(task), score: 1 }));
  const worse = cohort("b", 30, 1, (task) => ({ ...noise(29 - task), score: Number(task >= 6) }));
  const fell = compare(steady, worse);
  // Six changes, all one way: 2 / 2^6.
  expect(signal(fell, "success")).toMatchObject({ changed: false, uncorrectedP: expect.closeTo(0.03125, 6) });
  expect(fell.verdict).toBe("Success may have fallen, from 100% to 80%; behaviour did not change detectably.");
  const marked = (rows, condition) =>
    rows.map((row) => ({ ...plainRow(row), condition, metadata: { fault_fired: true } }));
  const [{ faults }] = faultMatrices([...marked(steady, "control"), ...marked(worse, "slow")]);
  expect(answerOf(faults[0], "shownBySuccess")).toBe("Unclear");
  expect(gateOf(steady, worse).reasons).toEqual([
    { name: "success", sentence: "Success fell from 100% to 80% (p 0.031, tested alone)." },
  ]);
  expect(gateOf(steady, worse, { success: { absolute: 0.25 } }).outcome).toBe("passed");
  expect(gateOf(worse, steady).outcome).toBe("passed");
});

const outcomeOf = (before, after) => gateOf(before, after).outcome;
const passing = () => ({ score: 1 });

test("a candidate whose runs crashed unscored does not pass on the rest", () => {
  const losing = (lost) => cohort("b", 40, 1, (task) => ({ score: task < lost ? null : 1 }));
  const before = cohort("a", 40, 1, passing);
  expect([28, 1, 0].map((lost) => outcomeOf(before, losing(lost)))).toEqual(["cannot tell", "cannot tell", "passed"]);
  expect(gateOf(before, losing(2), { runs: { relative: 0.05 } }).outcome).toBe("passed");
  expect(compare(before, losing(4)).notes.join()).toContain("0 conversations of the baseline and 4 of the candidate");
});

test("runs that nobody scored pass on behaviour, and the gate says so", () => {
  const [before, after] = ["a", "b"].map((name) => cohort(name, 12, 1, () => ({ score: null })));
  expect(gateOf(before, after)).toMatchObject({
    outcome: "passed",
    remarks: ["Success is not recorded, so only behaviour was checked."],
  });
  expect(outcomeOf(before, cohort("b", 12, 1, passing))).toBe("cannot tell");
});

test("a large baseline does not make up for a candidate of a few runs", () => {
  const unnamed = (name, runs) => cohort(name, runs, 1, (at) => ({ id: name + at, taskId: null, score: 1 }));
  const outcomes = [5, 100, 170].map((runs) => outcomeOf(unnamed("a", 200), unnamed("b", runs)));
  expect(outcomes).toEqual(["cannot tell", "cannot tell", "passed"]);
});

test("a candidate that lacks the baseline's hard condition does not pass", () => {
  const before = cohort("a", 20, 2, (_, run) => ({ condition: run ? "sharded" : "full", score: run ? 0.5 : 1 }));
  const under = (condition) => cohort("b", 20, 1, () => ({ condition, score: 1 }));
  expect(gateOf(before, under("full"))).toMatchObject({
    outcome: "cannot tell",
    reasons: [{ name: "conditions", sentence: expect.stringContaining("only the baseline has sharded") }],
  });
  expect(outcomeOf(before, under("recap"))).toBe("cannot tell");
});

const said = ({ outcome, reasons }) => [outcome, ...reasons.map(({ sentence }) => sentence)].join(" ");

test("lost runs do not pass, while fewer trials of every task and new tasks do", () => {
  const before = cohort("a", 20, 4, passing);
  const after = cohort("b", 20, 4, passing);
  expect(said(gateOf(before, after.slice(8)))).toBe("cannot tell The candidate lacks 8 of the baseline's 80 runs.");
  expect(said(gateOf(before, after.slice(3)))).toBe("cannot tell The candidate lacks 3 of the baseline's 80 runs.");
  expect(gateOf(before, after.slice(3), { runs: { absolute: 3 } }).outcome).toBe("passed");
  expect(outcomeOf(before, cohort("b", 25, 1, passing))).toBe("passed");
  const byId = (name, runs) => cohort(name, runs, 1, (task) => ({ id: `r${task}`, taskId: null, score: 1 }));
  expect(said(gateOf(byId("a", 50), byId("b", 47)))).toContain("lacks 3 of");
});

test("runs that crashed or were cut off do not pass, even with their scores unchanged", () => {
  const ending = (runs, metadata) =>
    cohort("b", 60, 1, (task) => ({ score: 1, metadata: task < runs ? metadata : {} }));
  const before = cohort("a", 60, 1, passing);
  expect(said(gateOf(before, ending(20, { finish_reason: "length" })))).toMatch(
    /^failed Runs cut off rose from 0% to 33%/,
  );
  expect(outcomeOf(before, ending(4, { termination_reason: "max_steps" }))).toBe("cannot tell");
  expect(said(gateOf(before, ending(1, { error: "boom" })))).toContain("1 of the candidate's 60 runs crashed");
  expect(outcomeOf(ending(60, { error: "boom" }), ending(60, { error: "boom" }))).toBe("cannot tell");
  expect(outcomeOf(ending(3, { error: "boom" }), ending(2, { error: "boom" }))).toBe("passed");
});

test("a large move that is not significant is not let through", () => {
  const [before, after] = [0, 5].map((failed) => cohort(failed, 12, 1, (task) => ({ score: Number(task >= failed) })));
  expect(said(gateOf(before, after))).toMatch(/^cannot tell Success went from 100% to 58%/);
  expect(compare(before, after).verdict).toMatch(/^Success went from 100% to 58%, which may be chance/);
  expect(outcomeOf(after, before)).toBe("passed");
  const slow = (runs) => cohort(runs, 12, 1, (task) => ({ score: 1, signals: { latency: task < runs ? 20 : 1 } }));
  expect(said(gateOf(slow(0), slow(4)))).toMatch(/^cannot tell Latency went from 1 s to 7.33 s/);
});

test("a cost that the candidate no longer records is not passed", () => {
  expect(gate({ tokens: null })).toBe("cannot tell output_tokens");
  expect(gate({ tokens: null }, { output_tokens: "off" })).toBe("passed");
});

test("an outcome that was not read as the score is not passed on behaviour", () => {
  const judged = (verdict) => cohort(verdict, 12, 1, () => ({ score: null, metadata: { verdict } }));
  expect(said(gateOf(judged("good"), judged("bad")))).toContain('cannot tell The runs record "verdict"');
  expect(gateOf(judged("good"), judged("bad"), { success: "off" }).outcome).toBe("passed");
});

test("a task that broke does not pass, however small, nor does one instruction with many repeats", () => {
  const suite = (size, score) =>
    cohort(score, 100, 1, (task) => (task < size ? { task: "refunds", score } : { task: "other", score: 1 }));
  expect(said(gateOf(suite(3, 1), suite(3, 0)))).toMatch(/^cannot tell Within refunds: Success fell from 100% to 0%/);
  const repeats = (score) => cohort(score, 30, 10, (task) => ({ task: "math", score: task === 7 ? score : 1 }));
  expect(said(gateOf(repeats(1), repeats(0)))).toMatch(/^failed Within math 7: Success fell from 100% to 0%/);
});

test("a task that broke under one condition fails, though each task and each condition held", () => {
  const grid = (flip) =>
    cohort(flip, 20, 2, (task, run) => ({
      task: `t${task % 2}`,
      condition: `c${run}`,
      score: (task + run + flip) % 2,
    }));
  expect(said(gateOf(grid(0), grid(1)))).toMatch(/^failed Within t\d under c\d: Success fell/);
});

test("scores that both sides lose as often, on different tasks, are let through", () => {
  const lacking = (name, from, to) => cohort(name, 100, 1, (task) => ({ score: task >= from && task < to ? null : 1 }));
  const outcome = (before, after) => gateOf(lacking("a", ...before), lacking("b", ...after)).outcome;
  expect(outcome([0, 4], [50, 55])).toBe("passed");
  expect(outcome([0, 0], [50, 51])).toBe("cannot tell");
  expect(outcome([0, 1], [50, 59])).toBe("cannot tell");
  expect(outcome([0, 30], [50, 80])).toBe("cannot tell");
});

test("a result that is an answer is not taken for an outcome that was never read", () => {
  const side = (name, result) => cohort(name, 12, 1, () => ({ score: null, metadata: { result } }));
  const outcome = (result) => gateOf(side("a", result), side("b", result)).outcome;
  expect([outcome("The order was cancelled today."), outcome("win")]).toEqual(["passed", "cannot tell"]);
});
