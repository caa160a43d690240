import type { ReactNode } from "react";
import type { SpreadBar } from "../../stats/consistency.ts";
import { count, counted, percent } from "../../stats/wording.ts";
import { IntervalChart, type IntervalRow } from "../../views/charts/IntervalChart.tsx";
import { Chart } from "../charts/Chart.tsx";
import { useFigure } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Segmented } from "../ui/controls.tsx";
import { NEEDS_REPEATS, useNeeds } from "./needs.tsx";
import { accuracyBy, PlotChart } from "./PlotChart.tsx";

const SPLITS = [
  ["together", "Tasks together"],
  ["task", "By task"],
] as const;

function useByTask(): boolean {
  return useView().option("split") === "task";
}

function runsText({ runs: [fewest, most] }: SpreadBar): string {
  return fewest === most ? String(most) : `${fewest}–${most}`;
}

function rangeOf(bar: SpreadBar): IntervalRow {
  const { name, pick, floor, aptitude, unreliability, performance, instructions } = bar;
  const spread = `${Math.round(100 * unreliability)} points`;
  return {
    name,
    cells: [[{ value: performance, low: floor, high: aptitude }]],
    notes: [`${spread} · ${counted(instructions, "instruction")} × ${runsText(bar)} runs`],
    mark: {
      pick,
      lines: [
        name,
        `Aptitude, a good run: ${percent(aptitude)}`,
        `Average: ${percent(performance)}. A bad run: ${percent(floor)}`,
        `Unreliability: ${spread}`,
        `${counted(instructions, "instruction")}, ${runsText(bar)} runs each`,
      ],
    },
  };
}

export function Spread(): ReactNode {
  const { update } = useView();
  const byTask = useByTask();
  const query = useFigure("spreads", byTask);
  const { bars, unevenRuns, unrepeated } = query.data ?? {};
  const shares = ["10th percentile", "Mean", "Aptitude (90th)", "Unreliability"].map((name) => ({
    name,
    format: (value: number) => percent(value, 1),
  }));
  const cautions = [
    unevenRuns &&
      "These groups differ in how often they ran each instruction, and the spread grows with the number of runs.",
    unrepeated && `Left out for running no instruction twice: ${counted(unrepeated, "group")}.`,
  ];
  return (
    <Chart
      title="Reliability spread"
      about="How far apart runs of one instruction land. The bar goes from a bad run (10th percentile) to a good one (90th, the aptitude), its length is the unreliability, and the dot is the mean."
      query={query}
      controls={
        <Segmented
          label="Rows"
          value={byTask ? "task" : "together"}
          options={SPLITS}
          onChange={(split) => update({ options: { split } })}
        />
      }
      figures={
        bars && {
          columns: [{ name: "Group" }, ...shares, { name: "Instructions", format: count }, { name: "Runs each" }],
          rows: bars.map((bar) => ({
            cells: [
              bar.name,
              bar.floor,
              bar.performance,
              bar.aptitude,
              bar.unreliability,
              bar.instructions,
              runsText(bar),
            ],
            pick: bar.pick,
          })),
        }
      }
      needs={useNeeds(NEEDS_REPEATS)}
      caution={cautions.filter(Boolean).join(" ")}
    >
      <IntervalChart label="Reliability spread" axes={[{ domain: [0, 1] }]} rows={bars?.map(rangeOf) ?? []} />
    </Chart>
  );
}

export function PassK(): ReactNode {
  return (
    <PlotChart
      title="Passing every time (pass^k)"
      about="The chance that k runs of one instruction all pass. A reliable assistant keeps a flat line."
      query={useFigure("passCurves", useByTask())}
      most={12}
      axes={{ ...accuracyBy("Runs, k"), y: "pass^k", format: (value) => value.toFixed(3) }}
      needs={useNeeds(NEEDS_REPEATS)}
      caution="A line ends at the fewest runs that any of its instructions has. Instructions that ran once, and tasks with partial credit, are left out."
    />
  );
}
