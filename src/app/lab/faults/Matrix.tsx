import type { ReactNode } from "react";
import { amount, pValue } from "../../../stats/compare/wording.ts";
import { CONTROL } from "../../../stats/faults/marks.ts";
import type { FaultMatrix } from "../../../stats/faults/matrix.ts";
import { listed } from "../../../stats/wording.ts";
import { Chart, type ChartProps } from "../../charts/Chart.tsx";
import type { Figures } from "../../charts/FigureTable.tsx";
import { Swatch } from "../../charts/plots.tsx";
import { useView } from "../../state/view.ts";
import { Segmented } from "../../ui/controls.tsx";
import { SyntheticBadge } from "../../ui/states.tsx";
import { pickOf, wordsFor } from "./conditions.ts";
import { type Grid, gridOf } from "./grid.ts";
import { CHANGES, MatrixDrawing } from "./MatrixDrawing.tsx";

const OPENS = [
  ["conversations", "Conversations"],
  ["compare", "Compare"],
] as const;

export function Matrix({ matrix, query }: { matrix: FaultMatrix; query: ChartProps["query"] }): ReactNode {
  const { option, update } = useView();
  const opens = option("opens") === "compare" ? "compare" : "conversations";
  const grid = gridOf(matrix);
  return (
    <Chart
      title="Faults against signals"
      about="Each cell is the mean for a conversation. A coloured one differs from the control by more than chance would explain, on the same tasks and allowing for the number of signals."
      controls={
        <>
          {matrix.synthetic && <SyntheticBadge />}
          <span className="muted opens">A cell opens</span>
          <Segmented
            label="A cell opens"
            value={opens}
            options={OPENS}
            onChange={(to) => update({ options: { opens: to } }, true)}
          />
        </>
      }
      query={query}
      figures={figuresOf(matrix, grid)}
      needs={{ title: "No fault has been run", how: "These conversations are all of the control." }}
      caution={
        grid.silent.length > 0 &&
        `Left out, as they are 0 or not recorded under every condition: ${listed(grid.silent).toLowerCase()}.`
      }
    >
      <MatrixDrawing matrix={matrix} grid={grid} opensCompare={opens === "compare"} />
      <div className="legend">
        {Object.values(CHANGES).map(({ sign, colour, meaning }) => (
          <span key={sign}>
            <Swatch colour={colour} />
            {sign} {meaning}
          </span>
        ))}
      </div>
    </Chart>
  );
}

function figuresOf(matrix: FaultMatrix, { success, signals }: Grid): Figures {
  const mean = (value: number): string => amount(value, "count");
  return {
    columns: [
      { name: "Fault" },
      { name: "Signal" },
      { name: wordsFor(CONTROL).label, format: mean },
      { name: "With the fault", format: mean },
      { name: "Corrected p", format: pValue },
      { name: "Change" },
    ],
    rows: matrix.faults.flatMap(({ condition }, at) =>
      [...success, ...signals].map(({ label, control, cells: { [at]: cell } }) => ({
        cells: [wordsFor(condition).label, label, control, cell?.value ?? null, cell?.p ?? null, cell?.change ?? null],
        pick: pickOf(matrix, condition),
      })),
    ),
  };
}
