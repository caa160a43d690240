import { sort } from "d3-array";
import type { ReactNode } from "react";
import type { SignalChange } from "../../../stats/compare/result.ts";
import { signalNamed } from "../../../stats/compare/signals.ts";
import { pValue } from "../../../stats/compare/wording.ts";
import { listed } from "../../../stats/wording.ts";
import { Chart } from "../../charts/Chart.tsx";
import type { Figures } from "../../charts/FigureTable.tsx";
import { COMPUTED, decimal } from "../figures.ts";
import { Legend } from "../Legend.tsx";
import type { Compared } from "../selection.ts";
import { havingSignal } from "../selection.ts";
import { SignalRows } from "./SignalRows.tsx";
import { hasMoved, isAbsent, outcomeOf } from "./wording.ts";

const NUMBERS: [name: string, of: (signal: SignalChange) => number | null | undefined, format?: typeof decimal][] = [
  ["Baseline", ({ baseline }) => baseline],
  ["Candidate", ({ candidate }) => candidate],
  ["Difference", ({ difference }) => difference?.value],
  ["Low", ({ difference }) => difference?.low],
  ["High", ({ difference }) => difference?.high],
  ["Ratio", ({ ratio }) => ratio?.value],
  ["Rank effect", ({ rankEffect }) => rankEffect],
  ["Corrected p", ({ p }) => p, pValue],
  ["Corrected p of spread", ({ spread }) => spread?.p, pValue],
];

export function Signals(compared: Compared): ReactNode {
  const { result, select, chosen, synthetic } = compared;
  const signals = sort(
    result.signals,
    ({ changed }) => !changed,
    (one) => !hasMoved(one),
    ({ state }) => state === "not recorded",
  );
  const figures: Figures = {
    columns: [
      { name: "Signal" },
      { name: "Result" },
      ...NUMBERS.map(([name, , format = decimal]) => ({ name, format })),
    ],
    rows: signals.map((signal) => ({
      cells: [signalNamed(signal.name).label, outcomeOf(signal), ...NUMBERS.map(([, of]) => of(signal) ?? null)],
      ...select("candidate", havingSignal(signal.name) ?? {}),
    })),
  };
  const unrecorded = signals.filter(({ state }) => state === "not recorded");
  const absent = signals.filter(isAbsent);
  const sentence = (start: string, some: SignalChange[]): string =>
    some.length > 0 ? `${start}: ${listed(some.map(({ name }) => signalNamed(name).label.toLowerCase()))}. ` : "";
  const rest = sentence("Zero in every run", absent) + sentence("Not recorded, on one side or on both", unrecorded);
  return (
    <Chart
      title="Signals"
      about={`What changed comes first. The bars show how the runs are spread, the baseline's above the line and the candidate's below. p is how often chance alone would give such a difference, corrected for the number of tests: up to 0.05 counts as a change. The intervals are not corrected, so one can miss zero where no change is found.`}
      query={COMPUTED}
      figures={figures}
      needs={{ title: "No signal is recorded", how: "Choose other cohorts." }}
      caution={rest.trim()}
      synthetic={synthetic}
    >
      <SignalRows
        signals={signals.filter((one) => !unrecorded.includes(one) && !absent.includes(one))}
        select={select}
      />
      <Legend chosen={chosen} />
    </Chart>
  );
}
