import { type ReactNode, useMemo } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import { AXES } from "../../query/axes.ts";
import { fieldNamed, shownValue } from "../../query/fields.ts";
import { type Heatmap as HeatmapData, withFindings } from "../../stats/heatmap.ts";
import { count, percent } from "../../stats/wording.ts";
import { HeatGrid } from "../../views/charts/HeatGrid.tsx";
import { Chart } from "../charts/Chart.tsx";
import type { Figures } from "../charts/FigureTable.tsx";
import { useFigure, useGroupable } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Segmented, Select } from "../ui/controls.tsx";

export function Heatmap(): ReactNode {
  const { option, update } = useView();
  const names = [...AXES.keys(), "model", "task", "topic", "condition", "outcome", "file", ...useGroupable()];
  const asked = names.find((name) => name === option("axis")) ?? null;
  const per = option("per") === "conversations" ? "conversations" : "turns";
  const query = useFigure("heatmap", asked, per === "conversations");
  const data = useMemo(() => query.data && withFindings(query.data), [query.data]);
  const axis = asked ?? data?.axis ?? "turn";
  const grid = useMemo(() => data && <HeatGrid data={data} />, [data]);
  const unit = data?.unit ?? "turns";
  // The main findings say what was checked.
  if (data?.kinds.length === 0 && AXES.has(axis)) return null;
  return (
    <Chart
      title="Failure heatmap"
      about={`Each cell is the share of ${unit} with a finding, among those where that kind could occur. Click a cell to read its conversations.`}
      controls={
        <>
          {!AXES.has(axis) && (
            <Segmented
              label="Share of"
              value={per}
              options={[
                ["turns", "Turns"],
                ["conversations", "Conversations"],
              ]}
              onChange={(value) => update({ options: { per: value } })}
            />
          )}
          <Select
            label="By"
            value={axis}
            options={names.map((name) => [name, (AXES.get(name) ?? fieldNamed(name))?.label ?? name])}
            onChange={(value) => update({ options: { axis: value } })}
          />
        </>
      }
      query={query}
      figures={data && figuresOf(data)}
      needs={{ title: "Nothing to draw", how: "None of these conversations has a finding." }}
      caution={data?.omitted ? `${count(data.omitted)} rarer values are left out. Filter to see them.` : undefined}
    >
      {grid}
    </Chart>
  );
}

function figuresOf({ label, unit, kinds }: HeatmapData): Figures {
  const shares = ["Share", "95% low", "95% high"].map((name) => ({ name, format: percent }));
  return {
    columns: [
      { name: "Finding" },
      { name: label },
      { name: `Flagged ${unit}`, format: count },
      { name: `Checked ${unit}`, format: count },
      ...shares,
    ],
    rows: kinds.flatMap(({ kind, cells }) =>
      cells.map(({ column, flagged, applicable, rate, pick }) => ({
        cells: [
          kindNamed(kind).title,
          shownValue(column),
          flagged,
          applicable,
          rate?.value ?? null,
          rate?.low ?? null,
          rate?.high ?? null,
        ],
        pick,
      })),
    ),
  };
}
