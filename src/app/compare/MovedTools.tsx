import { max } from "d3-array";
import type { ReactNode } from "react";
import { amount, pValue, signedAmount } from "../../stats/compare/wording.ts";
import { counted, percent } from "../../stats/wording.ts";
import { IntervalChart } from "../../views/charts/IntervalChart.tsx";
import { Chart } from "../charts/Chart.tsx";
import type { Figures } from "../charts/FigureTable.tsx";
import { SIDES } from "./address.ts";
import { COMPUTED, decimal } from "./figures.ts";
import { Legend } from "./Legend.tsx";
import type { Compared } from "./selection.ts";

const MOST_DRAWN = 10;

export function MovedTools({ result: { tools, toolMix }, select, chosen, synthetic }: Compared): ReactNode {
  const figures: Figures = {
    columns: [
      { name: "Tool" },
      { name: "Kind" },
      { name: "Baseline", format: decimal },
      { name: "Candidate", format: decimal },
      { name: "Corrected p", format: pValue },
    ],
    rows: tools.map(({ name, writes, baseline, candidate, p }) => ({
      cells: [name, writes ? "writes" : "reads", baseline, candidate, p],
      ...select(candidate > 0 ? "candidate" : "baseline", { tool: [name] }),
    })),
  };
  const drawn = tools.slice(0, MOST_DRAWN);
  const longest = max(drawn, ({ baseline, candidate }) => Math.max(baseline, candidate)) || 1;
  const rows = drawn.map((tool) => {
    const { name, writes, baseline, candidate, changed, p } = tool;
    const bars = SIDES.map((side) => {
      const label = amount(tool[side], "count");
      const lines = [`${name}, ${side}`, `${label} calls in a conversation`];
      return {
        value: tool[side],
        label,
        look: side,
        fill: "var(--side)",
        mark: { ...select(side, { tool: [name] }), lines },
      };
    });
    const note = [
      writes && "Write tool",
      signedAmount(candidate - baseline, "count"),
      changed && `changed, p ${pValue(p)}`,
    ];
    return { name, look: changed ? "moved" : undefined, cells: [bars], notes: [note.filter(Boolean).join(" · ")] };
  });
  const mix = {
    changed: `The mix of tools changed (p ${pValue(toolMix.p)}): ${percent(toolMix.distance)} of the calls went to other tools.`,
    steady: "No change was found in the mix of tools.",
    "too few": "There are too few runs to judge the mix of tools.",
    "not recorded": "One side calls no tool.",
  }[toolMix.state];
  return (
    <Chart
      title="Tools that moved"
      about={`Calls in a conversation, on average, with the largest move first. ${mix}`}
      query={COMPUTED}
      figures={figures}
      needs={{ title: "No tool was called", how: "This needs transcripts with tool calls." }}
      caution={tools.length > drawn.length && `The table has ${counted(tools.length - drawn.length, "more tool")}.`}
      synthetic={synthetic}
    >
      <IntervalChart label="Tools that moved" axes={[{ domain: [0, longest], format: null }]} rows={rows} />
      <Legend chosen={chosen} />
    </Chart>
  );
}
