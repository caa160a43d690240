import { describe, expect, test } from "vitest";
import { annotate } from "../../src/index.ts";
import { applyFilter } from "../../src/query/filter.ts";
import { DEFAULT_SETTINGS } from "../../src/query/settings.ts";
import { sectionsOf } from "../../src/share/comparison/sections.ts";
import { reportData, reportSchema } from "../../src/share/html/report-data.ts";
import { outgoingReport } from "../../src/share/outgoing-report.ts";
import { DEFAULT_REDACTION } from "../../src/share/secrets.ts";
import { compare } from "../../src/stats/compare/compare.ts";
import { reportExamples } from "../../src/stats/examples.ts";
import { overview } from "../../src/stats/headlines/overview.ts";
import { heatmap } from "../../src/stats/heatmap.ts";
import { MODES } from "../../src/transcript/finding.ts";
import { cleared } from "../../src/transcript/label.ts";
import { reportHtml } from "../../src/views/html/files.ts";
import { modeBits, rowsFrom, rowsOf } from "../build.ts";
import { readRecords } from "../data.ts";
import { ORDERS, orderRun } from "../orders.ts";

const conversationsOf = async (records) => (await readRecords(records)).conversations;

describe("the overview", () => {
  test("counts the tasks of pass/fail data, and each count lists its runs", () => {
    const scores = [[0, 0], [0, 0], [0, 0], [0, 1], [1, 1], [1, 1], [0]];
    const rows = rowsFrom(scores.flatMap((own, task) => own.map((score) => ({ taskId: `t${task}`, score }))));
    const { claim, parts } = overview(rows).headlines.find(({ topic }) => topic === "spread");
    expect(claim).toBe("3 tasks always fail, 1 is flaky, 2 always pass.");
    expect(parts.map(({ pick }) => applyFilter(rows, pick).length)).toEqual([6, 2, 4]);
  });

  test("has a row only for what was found, and names what was checked", () => {
    const rows = rowsFrom([{ applies: [modeBits(MODES.slice(0, 2))], flagged: [modeBits([MODES[0]])] }]);
    const { kinds, notFound } = overview(rows);
    expect([kinds.map(({ kind }) => kind), notFound]).toEqual([[MODES[0]], [MODES[1]]]);
  });

  test("runs along steps where runs have one turn", () => {
    const axisOf = (run) => heatmap(rowsFrom([run]), null).axis;
    expect([axisOf({ steps: [9] }), axisOf({ steps: [1] }), axisOf({ applies: [0, 0], steps: [9, 9] })]).toEqual([
      "step",
      "turn",
      "turn",
    ]);
  });
});

describe("a reviewer's cause", () => {
  const named = (reviewer, detail, at) => ({
    kind: "cause",
    mode: "own_words",
    tool: null,
    detail,
    turn: 1,
    step: 1,
    text: "",
    reviewer,
    at,
  });
  const causeWith = async (labels, order = "B200") => {
    const [run] = await conversationsOf([orderRun("a", "t", order)]);
    const line = annotate({ ...run, labels: labels.map((label) => ({ ...label, key: run.key })) });
    return rowsOf(await readRecords([line]))[0].cause;
  };

  test("survives export, and goes by the majority, then the latest", async () => {
    const [ada, bo, cy] = [named("Ada", "Guesses", 1), named("Bo", "Hurries", 3), named("Cy", "Guesses", 2)];
    expect(await causeWith([ada, bo])).toMatchObject({ title: "Hurries", basis: "reviewer" });
    expect(await causeWith([ada, bo, cy])).toMatchObject({ title: "Guesses", basis: "reviewer" });
  });

  test("can be taken back, and gives a passing run none", async () => {
    expect(await causeWith([cleared(named("Ada", "Guesses", 1))])).toMatchObject({ basis: "expected" });
    expect(await causeWith([named("Ada", "Guesses", 1)], "A100")).toBeNull();
  });
});

describe("a comparison", () => {
  const side = async (wrong) =>
    rowsOf(
      await readRecords(
        Array.from({ length: 20 }, (_, at) => orderRun(`r${at}`, `t${at}`, at < wrong ? "B200" : "A100")),
      ),
    );

  test("says that a cause grew, outside the tests that the gate reads", async () => {
    const [before, after] = [await side(2), await side(12)];
    const result = compare(before, after);
    // Ten tasks moved one way, and none the other.
    expect(result.causes).toMatchObject([
      { baseline: 0.1, candidate: 0.6, runs: { baseline: 2, candidate: 12 }, changed: true },
    ]);
    expect(result.causes[0].p).toBeCloseTo(2 / 2 ** 10, 4);
    const table = sectionsOf(result, null).find(({ header }) => header?.[0] === "Cause of failure");
    expect(table.rows[0].slice(1, 4)).toEqual(["grew", "10.0% (2)", "60.0% (12)"]);
    const { causes: _, ...rest } = result;
    const hidden = (rows) => rows.map((row) => Object.create(row, { cause: { value: null } }));
    expect(compare(hidden(before), hidden(after))).toEqual({ ...rest, causes: [] });
  });

  test("does not take a small move for a change", async () => {
    expect(compare(await side(5), await side(7)).causes).toMatchObject([{ changed: false }]);
  });
});

test("the report leads with causes and masks their text, and its link holds none of the transcript", async () => {
  const address = "ada@example.com";
  const conversations = await conversationsOf(JSON.parse(JSON.stringify(ORDERS).replaceAll("B200", address)));
  const rows = rowsOf({ conversations });
  const about = { title: "Orders", scope: "" };
  const data = reportData(rows, DEFAULT_SETTINGS, about);
  expect(reportSchema.parse(data).causes).toMatchObject({ failed: 4, explained: 3, groups: [{ failed: 3, tasks: 3 }] });
  expect(JSON.stringify(data)).not.toMatch(/example\.com|A100|only for the order/);
  const examples = reportExamples(rows).map(({ row, illustrates }) => ({
    ...annotate(conversations[row.position]),
    illustrates,
  }));
  const html = async (emails) =>
    reportHtml(
      ...(await outgoingReport({ data, rows, about }, examples, { ...DEFAULT_REDACTION, emails, notes: false })),
    );
  const [figures] = (await html(false)).split("Main findings");
  expect(figures).toContain(address);
  expect(await html(true)).not.toContain("example.com");
});
