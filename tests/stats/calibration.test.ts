import { range } from "d3-array";
import { expect, test } from "vitest";
import { annotate } from "../../src/index.ts";
import { ordered } from "../../src/query/order.ts";
import { isReviewed } from "../../src/query/reviews.ts";
import { reviewFigures } from "../../src/stats/agreement.ts";
import { rowsFrom } from "../build.ts";
import { readRecords } from "../data.ts";
import { vote } from "../labels.ts";
import { failedCancellations } from "../support-chats.ts";

const KIND = "premature_attempt";
const found = (confidence, kind = KIND, turn = 1) => ({ kind, turn, step: 1, confidence });

/** 100 conversations, of which 40 are flagged. Of those ruled on, the ones from a confidence of 0.7 are right. */
function calibrationAfter(ruled) {
  const rows = rowsFrom(
    range(100).map((at) => ({
      applies: [15],
      findings: at < 40 ? [found(at % 2 ? 0.734 : 0.6)] : [],
      labels: at < ruled ? [vote("Ana", 1, at % 2 === 1)] : [],
    })),
  );
  return reviewFigures(rows).detectors.find(({ kind }) => kind === KIND).calibration;
}

test("a rate is corrected by the precision, and the threshold that fits is offered", () => {
  expect(calibrationAfter(9)).toBeNull();
  // Wilson's interval for 10 of 20 is 0.2993 to 0.7007. It bears on the 20 that are open, beside the 10 confirmed.
  expect(calibrationAfter(20)).toEqual({
    detected: 0.4,
    corrected: { value: 0.2, low: expect.closeTo(0.1599, 3), high: expect.closeTo(0.2401, 3) },
    threshold: { value: 0.73, right: 10, kept: 10, lost: 0 },
  });
  expect(calibrationAfter(40).corrected).toEqual({ value: 0.2, low: 0.2, high: 0.2 });
});

test("a kind's own threshold leaves out its findings alone", async () => {
  const [conversation] = (await readRecords(failedCancellations(1))).conversations;
  const findings = (kindConfidence) => annotate(conversation, { thresholds: { kindConfidence } }).turns[0].findings;
  expect(findings({ verbosity_growth: 1 })).toMatchObject([{ mode: "unrecovered_error" }]);
  expect(findings({ unrecovered_error: 1 })).toEqual([]);
  expect(() => findings({ unrecovered_error: 2 })).toThrow("cannot be 2");
  expect(() => findings({ unrecovered: 1 })).toThrow('has no "unrecovered"');
});

test("the mixed queue takes the kinds in turn, and the unflagged last", () => {
  const kinds = [null, KIND, KIND, KIND, "verbosity_growth", "verbosity_growth", "unrecovered_error"];
  const rows = rowsFrom(kinds.map((kind) => ({ applies: [15], findings: kind ? [found(1, kind)] : [] })));
  expect(ordered(rows, "mixed").map(({ id }) => id)).toEqual(["k1", "k6", "k4", "k2", "k5", "k3", "k0"]);
});

test("three rulings finish a loop of twenty findings", () => {
  const loop = (ruled) => ({
    applies: range(20).map(() => 15),
    findings: range(1, 21).map((turn) => found(1, KIND, turn)),
    labels: range(1, ruled + 1).map((turn) => vote("Ana", turn, true)),
  });
  expect(rowsFrom([loop(2), loop(3)]).map((row) => isReviewed(row))).toEqual([false, true]);
});
