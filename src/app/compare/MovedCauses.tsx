import { max } from "d3-array";
import type { ReactNode } from "react";
import { causeResult } from "../../stats/compare/causes.ts";
import { pValue } from "../../stats/compare/wording.ts";
import { count, counted, percent } from "../../stats/wording.ts";
import { IntervalChart } from "../../views/charts/IntervalChart.tsx";
import { Chart } from "../charts/Chart.tsx";
import { SIDES } from "./address.ts";
import { COMPUTED } from "./figures.ts";
import { Legend } from "./Legend.tsx";
import type { Compared } from "./selection.ts";

const TITLE = "Causes that grew or shrank";
const MOST_DRAWN = 6;
const share = (fraction: number): string => percent(fraction, 1);

export function MovedCauses({ result: { causes }, select, chosen, synthetic }: Compared): ReactNode {
  const figures = {
    columns: [
      { name: "Cause" },
      { name: "Result" },
      ...["Baseline", "Candidate"].flatMap((name) => [
        { name, format: share },
        { name: `${name} runs`, format: count },
      ]),
      { name: "Corrected p", format: pValue },
    ],
    rows: causes.map((cause) => ({
      cells: [cause.title, causeResult(cause), ...SIDES.flatMap((side) => [cause[side], cause.runs[side]]), cause.p],
      ...select(cause.candidate > 0 ? "candidate" : "baseline", { cause: [cause.id] }),
    })),
  };
  const drawn = causes.filter(({ changed }, at) => changed || at < MOST_DRAWN);
  const rows = drawn.map((cause) => ({
    name: cause.title,
    look: cause.changed ? "moved" : undefined,
    notes: [`${causeResult(cause)}${cause.changed ? `, p ${pValue(cause.p)}` : ""}`],
    cells: [
      SIDES.map((side) => {
        const label = `${share(cause[side])}, ${counted(cause.runs[side], "run")}`;
        const mark = { ...select(side, { cause: [cause.id] }), lines: [`${cause.title}, ${side}`, label] };
        return { value: cause[side], label, look: side, fill: "var(--side)", mark };
      }),
    ],
  }));
  const longest = max(drawn, ({ baseline, candidate }) => Math.max(baseline, candidate)) || 1;
  return (
    <Chart
      title={TITLE}
      about="The share of scored runs that failed with each cause, with the largest move first. These do not count for the gate."
      query={COMPUTED}
      figures={figures}
      needs={{ title: "No failed run has a cause", how: "This needs scored runs on both sides." }}
      caution={causes.length > drawn.length && `The table has ${counted(causes.length - drawn.length, "more cause")}.`}
      synthetic={synthetic}
    >
      <IntervalChart label={TITLE} axes={[{ domain: [0, longest], format: null }]} rows={rows} />
      <Legend chosen={chosen} />
    </Chart>
  );
}
