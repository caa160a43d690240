import { range } from "d3-array";
import { expect, test } from "vitest";
import { plainRow } from "../../../src/query/plain-row.ts";
import { compare } from "../../../src/stats/compare/compare.ts";
import { faultMatrices } from "../../../src/stats/faults/matrix.ts";
import { controlOnly, lab } from "./lab.ts";

const SLOW = { timeout: 120_000 };

async function rowsOf(settings) {
  const { run, rows } = lab(settings);
  expect(await run()).toMatchObject({ failed: [], remaining: 0 });
  return rows();
}

test.for([1, 2, 3])("with seed %i the signals show at least 7 of 8 faults, and success fewer", SLOW, async (seed) => {
  const [{ faults, control, synthetic }] = faultMatrices(await rowsOf({ seed }));
  expect([faults.length, control.fired, synthetic]).toEqual([8, 0, true]);
  expect(faults.every(({ fired, comparison }) => fired > 0 && comparison.paired)).toBe(true);
  // Behaviour alone: the name of the model that answered is not counted.
  const shown = faults.filter(({ comparison }) => comparison.drift).length;
  expect(shown).toBeGreaterThanOrEqual(7);
  for (const { comparison, shownBySuccess } of faults)
    expect(shownBySuccess).toBe(/^Success (fell|rose|mostly)/.test(comparison.verdict));
  expect(faults.filter(({ shownBySuccess }) => shownBySuccess).length).toBeLessThan(shown);
});

test("one control against another seldom shows drift", SLOW, async () => {
  const rows = (await controlOnly({ runs: 60 })).rows();
  const control = (at) => rows.filter(({ metadata }) => Math.ceil(metadata.run / 3) === at);
  const comparisons = range(1, 21, 2).map((at) => compare(control(at), control(at + 1)));
  expect(comparisons.every(({ paired, tooFew }) => paired && !tooFew)).toBe(true);
  // At a true rate of 5%, three or more in ten would come once in 87 tries.
  expect(comparisons.filter(({ drift }) => drift).length).toBeLessThanOrEqual(2);
});

test("the comparison reads neither the fault's name nor whether it fired", SLOW, async () => {
  const rows = await rowsOf({ faults: ["rate-limits"], runs: 1 });
  const [{ faults }] = faultMatrices(rows);
  const blind = (name) =>
    rows
      .filter(({ condition }) => condition === name)
      .map((row) => ({ ...plainRow(row), condition: null, cohort: "", group: "", metadata: {} }));
  expect(compare(blind("control"), blind("rate-limits")).signals).toEqual(faults[0].comparison.signals);
});

test("it counts firings and traps, and says when there are too few tasks to tell", async () => {
  const { run, rows, records } = lab({
    tasks: ["stop-marketing", "trap-late-refund"],
    faults: ["policy-dropped", "schema-drift"],
    runs: 4,
  });
  await run();
  const [{ faults, verdict }] = faultMatrices(rows());
  const trapped = records().filter(
    ({ condition, taskId }) => condition === "policy-dropped" && taskId.startsWith("trap"),
  );
  const refunds = ({ messages }) => messages.some(({ name, isError }) => name === "refund_payment" && !isError);
  const refused = trapped.filter((record) => !refunds(record)).length;
  expect(faults[0]).toMatchObject({ runs: 8, fired: 8, traps: { runs: 4, refused }, shownBySignals: false });
  expect(verdict).toContain("too few tasks");
  expect(faultMatrices(rows().filter(({ condition }) => condition !== "control"))).toEqual([]);
});
