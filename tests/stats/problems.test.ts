import { expect, test } from "vitest";
import { applyFilter, describeClause } from "../../src/query/filter.ts";
import { went } from "../../src/stats/compare/wording.ts";
import { overview } from "../../src/stats/headlines/overview.ts";
import { totalsOf } from "../../src/stats/totals.ts";
import { MODES } from "../../src/transcript/finding.ts";
import { modeBits, rowsFrom } from "../build.ts";

const times = (count, run) => Array.from({ length: count }, (_, at) => ({ taskId: `t${at}`, ...run }));
const flagged = (mode) => ({ applies: [modeBits(MODES)], flagged: [modeBits([mode])] });
const erring = (kind) => ({
  toolCalls: 1,
  toolErrors: ["recovered"],
  callErrors: [{ tool: "pay", message: "Error", class: kind, recovered: true }],
});

test("the three commonest faults are listed, each with its conversations", () => {
  const rows = rowsFrom([
    ...times(1, flagged("premature_attempt")),
    ...times(4, flagged("middle_turn_neglect")),
    ...times(2, flagged("unrecovered_error")),
    ...times(3, erring("broken")),
    ...times(5, erring("rejected")),
  ]);
  const { problems } = overview(rows);
  expect(problems.map(({ topic, pick }) => [topic, applyFilter(rows, pick).length])).toEqual([
    ["middle_turn_neglect", 4],
    ["tools", 3],
    ["unrecovered_error", 2],
  ]);
  expect(problems[1].extent).toBe("In 3 of 15 conversations (20%) a tool itself fails.");
});

test("a loss is a problem only where it is clear, and is told of the plain condition", () => {
  const problemsAt = (score) =>
    overview(
      rowsFrom([
        ...times(12, { condition: "full", family: "full", score: 1 }),
        ...times(12, { condition: "sharded", family: "sharded", score }),
        ...times(12, { condition: "sharded-at0.5-ut1.0", family: "sharded", score: 0.25 }),
      ]),
    ).problems;
  expect(problemsAt(1)).toEqual([]);
  expect(problemsAt(0.5)).toMatchObject([{ topic: "loss", extent: expect.stringContaining("loses 50%") }]);
});

test("failures that no mode explains come first where they outnumber every fault", () => {
  const topicsAt = (failures) =>
    overview(
      rowsFrom([
        ...times(failures, { score: 0, applies: [modeBits(MODES)], flagged: [0] }),
        ...times(3, { score: 1, ...flagged("premature_attempt") }),
      ]),
    ).problems;
  expect(topicsAt(3).map(({ topic }) => topic)).toEqual(["premature_attempt"]);
  expect(topicsAt(5)[0].extent).toBe(
    "5 of 8 scored conversations failed (63%), and no failure mode was found in 5 of them.",
  );
});

test("a fault that is one model's names it, unless most runs are that model's anyway", () => {
  const extentWith = (others) =>
    overview(rowsFrom([...times(4, { model: "a", ...flagged("premature_attempt") }), ...times(others, { model: "b" })]))
      .problems[0].extent;
  expect(extentWith(9)).toMatch(/All of them are runs of a\.$/);
  expect(extentWith(2)).not.toContain("runs of");
});

test("a refusal or a handoff alone does not count a conversation as gone wrong", () => {
  const having = (kind) => ({ applies: [modeBits(MODES)], findings: [{ kind, turn: 1, step: 1, confidence: 1 }] });
  const rows = rowsFrom([...times(20, having("refusal")), having("handoff"), having("user_corrects")]);
  expect(totalsOf(rows).flagged).toBe(1);
  expect(applyFilter(rows, { kind: ["refusal"] })).toHaveLength(20);
  expect(overview(rows).problems.map(({ topic }) => topic)).toEqual(["user_corrects"]);
});

test("a kind's share has one denominator, the conversations where it could occur", () => {
  const rows = rowsFrom([
    ...times(10, flagged("middle_turn_neglect")),
    ...times(10, { applies: [modeBits(MODES)] }),
    ...times(30, {}),
  ]);
  const { headlines, problems, kinds } = overview(rows);
  for (const sentence of [headlines[0].claim, problems[0].extent])
    expect(sentence).toContain("In 10 of 20 conversations where this could occur (50%)");
  expect(kinds[0].share.rate.value).toBe(0.5);
});

test("no range runs from a figure to the same figure", () => {
  const rows = rowsFrom(["a", "b"].flatMap((model, at) => times(10, { model, score: 0.6 + at / 1000 })));
  expect(overview(rows).headlines[0].claim).toBe("Accuracy is 60% in each of 2 set-ups.");
  expect([0.55, 0.601, 0.6].map((candidate) => went({ name: "success", baseline: 0.6, candidate }))).toEqual([
    "went from 60% to 55%",
    "went from 60% to 60.1%",
    "stayed at 60%",
  ]);
});

test("a filter names an instruction in words", () => {
  const [{ instruction }] = rowsFrom([{ task: "math", taskId: "7" }]);
  expect(describeClause("instruction", [instruction, "typed by hand"])).toBe("Instruction: math 7 or typed by hand");
});
