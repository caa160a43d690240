import { expect, test } from "vitest";
import { kappa, reviewFigures } from "../../src/stats/agreement.ts";
import { modeBits, rowsFrom } from "../build.ts";
import { vote } from "../labels.ts";

const P = modeBits(["premature_attempt"]);
const run = (labels) => ({ applies: [P, P, P, P], flagged: [P, P, 0, P], steps: [1, 1, 1, 1], labels });
const votes = [vote("Ana", 1, true), vote("Ana", 2, false), vote("Ana", 3, true), vote("Ana", 4, null)];

test("kappa matches a worked table, and is undefined without variation", () => {
  const table = [
    [true, true, 20],
    [true, false, 5],
    [false, true, 10],
    [false, false, 15],
  ];
  expect(kappa(table.flatMap(([a, b, count]) => Array(count).fill([a, b])))).toBeCloseTo(0.4);
  expect(kappa([[true, true]])).toBeNull();
});

test("precision and recall count only what was ruled on, and a copy counts once", () => {
  const [detector] = reviewFigures(
    rowsFrom([
      { key: "k", ...run(votes) },
      { key: "k", ...run(votes) },
    ]),
  ).detectors;
  expect(detector).toMatchObject({
    flags: 3,
    confirmed: 1,
    rejected: 1,
    missed: 1,
    precision: { value: 0.5 },
    recall: { value: 0.5 },
  });
});

test("a tie settles nothing, and is listed as a disagreement", () => {
  const { detectors, agreements } = reviewFigures(
    rowsFrom([run([vote("Ana", 1, true), vote("Bo", 1, false), vote("Bo", 2, true)])]),
  );
  expect(detectors[0]).toMatchObject({ confirmed: 1, rejected: 0 });
  expect(agreements).toMatchObject([
    { reviewers: ["Ana", "Bo"], shared: 1, disagreements: [{ turn: 1, sawIt: "Ana" }] },
  ]);
});

test.each([
  ["detected", [P, P, 0, P], [P, P, P, P]],
  ["both", [P, 0, P, P], [P, P, P, P]],
  ["reviewed", [P, 0, P, 0], [P, P, P, 0]],
])("charts can show what is %s", (reviews, flagged, applies) => {
  const [row] = rowsFrom([run(votes)], { reviews });
  const foundAt = (at) => row.findings.flatMap(({ kind, turn }) => (turn === at + 1 ? kind : []));
  expect(row.applies.map((_, at) => modeBits(foundAt(at)))).toEqual(flagged);
  expect(row.applies.map(modeBits)).toEqual(applies);
});

test("a conversation is reviewed only once all its flags are ruled on", () => {
  const reviewed = (labels) => reviewFigures(rowsFrom([run(labels)])).reviewed;
  expect([reviewed(votes), reviewed([...votes.slice(0, 3), vote("Ana", 4, false)])]).toEqual([0, 1]);
});

test("a verdict can serve as the score", () => {
  const runs = [true, null].map((passed) => ({ score: 0.5, labels: [{ kind: "verdict", reviewer: "Ana", passed }] }));
  expect(rowsFrom(runs, { score: "verdict" }).map(({ score }) => score)).toEqual([1, 0.5]);
});

test("opposite verdicts on a conversation are a disagreement", () => {
  const verdicts = (ana, bo) => [
    { kind: "verdict", reviewer: "Ana", passed: ana },
    { kind: "verdict", reviewer: "Bo", passed: bo },
  ];
  const runs = [verdicts(true, false), verdicts(true, true), verdicts(false, null)];
  expect(reviewFigures(rowsFrom(runs.map((labels, at) => ({ key: `k${at}`, labels })))).agreements).toMatchObject([
    { shared: 2, disagreements: [{ kind: null, sawIt: "Bo" }] },
  ]);
});
