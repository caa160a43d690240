import { greatest, groups } from "d3-array";
import type { ReactNode } from "react";
import { CartesianGrid, ReferenceLine, Scatter, ScatterChart, type ScatterShapeProps, XAxis, YAxis } from "recharts";
import { MISSING, shownValue } from "../../query/fields.ts";
import type { Filter } from "../../query/filter.ts";
import type { Pair, Retention } from "../../stats/retained.ts";
import { counted, percent } from "../../stats/wording.ts";
import { isSingleTurn } from "../../transcript/family.ts";
import { Chart } from "../charts/Chart.tsx";
import { MarkLink } from "../charts/MarkLink.tsx";
import { AXIS_STYLE, AXIS_TITLE } from "../charts/plots.tsx";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { retentionName, useConditions } from "./Conditions.tsx";
import { NEEDS_BASELINE, useNeeds } from "./needs.tsx";

/** Both sides' runs of these instructions. */
function pickOf({ model, condition, baseline }: Retention, pairs: Pair[]): Filter {
  return {
    model: [model ?? MISSING],
    condition: [baseline, condition],
    instruction: pairs.map(({ instruction }) => instruction),
  };
}

export function Paired(): ReactNode {
  const { option, update } = useView();
  const query = useConditions();
  const all = query.data?.retentions;
  const chosen =
    all?.find((one) => retentionName(one) === option("paired")) ??
    greatest(all ?? [], ({ family, pairs }) =>
      isSingleTurn(family) ? 0 : pairs.filter((pair) => pair.variant < pair.baseline).length + 1,
    );
  const pairs = chosen?.pairs ?? [];
  const tally = (sign: number): number =>
    pairs.filter(({ variant, baseline }) => Math.sign(variant - baseline) === sign).length;
  return (
    <Chart
      title="Paired by instruction"
      about={
        chosen
          ? `Of ${counted(pairs.length, "instruction")}, ${tally(-1)} scored lower under ${chosen.condition} (below the line), ${tally(0)} the same and ${tally(1)} higher. A larger circle holds several.`
          : "Each instruction's accuracy over several turns, against its accuracy in one."
      }
      query={query}
      controls={
        chosen &&
        all &&
        all.length > 1 && (
          <Select
            label="Comparison"
            hideLabel
            value={retentionName(chosen)}
            options={all.map(retentionName).map((name) => [name, name])}
            onChange={(paired) => update({ options: { paired } })}
          />
        )
      }
      figures={
        all && {
          columns: [
            { name: "Task id" },
            { name: "Task" },
            { name: chosen?.baseline ?? "", format: percent },
            { name: chosen?.condition ?? "", format: percent },
          ],
          rows: chosen
            ? pairs.map((pair) => ({
                cells: [pair.taskId, shownValue(pair.task), pair.baseline, pair.variant],
                pick: pickOf(chosen, [pair]),
              }))
            : [],
        }
      }
      needs={useNeeds(NEEDS_BASELINE)}
    >
      {chosen && <Pairs retention={chosen} />}
    </Chart>
  );
}

interface Point {
  x: number;
  y: number;
  pairs: Pair[];
}

const SHARE_AXIS = {
  type: "number" as const,
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormatter: (value: number) => percent(value),
  ...AXIS_STYLE,
};

function Pairs({ retention }: { retention: Retention }): ReactNode {
  const { baseline, condition } = retention;
  const points = groups(retention.pairs, (pair) => `${pair.baseline.toFixed(2)} ${pair.variant.toFixed(2)}`).map(
    ([, pairs]): Point => ({ x: pairs[0]?.baseline ?? 0, y: pairs[0]?.variant ?? 0, pairs }),
  );
  const circle = ({ cx, cy, payload }: ScatterShapeProps): ReactNode => {
    const { x, y, pairs }: Point = payload;
    const lines = [
      pairs.length > 1 ? counted(pairs.length, "instruction") : `${pairs[0]?.taskId}`,
      `${baseline}: ${percent(x)}`,
      `${condition}: ${percent(y)}`,
    ];
    return (
      <MarkLink pick={pickOf(retention, pairs)} lines={lines}>
        <circle
          className={y < x ? "pair-point lower" : "pair-point"}
          cx={cx}
          cy={cy}
          r={pairs.length > 1 ? Math.min(16, 6 + 2 * Math.sqrt(pairs.length)) : 5}
        />
        {pairs.length > 1 && (
          <text className="label" x={cx} y={cy} textAnchor="middle" dominantBaseline="central">
            {pairs.length}
          </text>
        )}
      </MarkLink>
    );
  };
  return (
    <ScatterChart
      responsive
      width="100%"
      height={290}
      accessibilityLayer={false}
      margin={{ top: 4, right: 8, bottom: 14, left: 0 }}
    >
      <CartesianGrid stroke="var(--line)" />
      <XAxis
        dataKey="x"
        {...SHARE_AXIS}
        padding={{ left: 18, right: 18 }}
        label={{ value: `Accuracy under ${baseline}`, position: "insideBottom", offset: -10, ...AXIS_TITLE }}
      />
      <YAxis
        dataKey="y"
        {...SHARE_AXIS}
        padding={{ top: 18, bottom: 18 }}
        width={58}
        label={{
          value: `Under ${condition}`,
          angle: -90,
          position: "insideLeft",
          offset: 6,
          textAnchor: "middle",
          ...AXIS_TITLE,
        }}
      />
      <ReferenceLine
        segment={[
          { x: 0, y: 0 },
          { x: 1, y: 1 },
        ]}
        stroke="var(--muted)"
        strokeDasharray="5 4"
      />
      <Scatter data={points} shape={circle} isAnimationActive={false} />
    </ScatterChart>
  );
}
