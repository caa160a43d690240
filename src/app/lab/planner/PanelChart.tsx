import { extent, nice } from "d3-array";
import type { ReactNode } from "react";
import type { Filter } from "../../../query/filter.ts";
import type { Estimate } from "../../../stats/intervals.ts";
import { interval } from "../../../stats/wording.ts";
import { type Axis, IntervalChart } from "../../../views/charts/IntervalChart.tsx";
import { Chart, type ChartProps } from "../../charts/Chart.tsx";
import type { Figures } from "../../charts/FigureTable.tsx";
import { SyntheticBadge } from "../../ui/states.tsx";

export interface Point extends Estimate {
  pick: Filter;
  /** What it rests on, as in "40 dialogues". */
  basis: string;
  /** Drawn in the accent colour, or as an outline. */
  look?: "own" | "hollow";
}

interface Panel {
  title: string;
  /** Under the title: which way is better. */
  hint?: string;
  format(value: number): string;
  /** The axis holds these, and every interval. */
  spans: number[];
  /** Draws a line at 0. */
  isDifference?: boolean;
  /** By row. */
  points: (Point | undefined)[];
}

interface Props extends Omit<ChartProps, "figures" | "controls" | "children"> {
  rowsAre: string;
  rows: { name: string; pick: Filter }[];
  panels: Panel[];
}

/** Rows of dots with their 95% intervals, in panels side by side that each have their own axis. */
export function PanelChart({ rowsAre, rows, panels, ...frame }: Props): ReactNode {
  const drawn = rows.map(({ name }, at) => ({
    name,
    cells: panels.map(({ title, format, points: { [at]: point } }) => {
      if (!point) return [];
      const { value, pick, basis, look = "other" } = point;
      const lines = [`${name} · ${title}`, `${format(value)} (95% interval: ${interval(point, format)})`, basis];
      return [{ ...point, look, label: format(value), mark: { pick, lines } }];
    }),
  }));
  return (
    <Chart {...frame} controls={frame.synthetic && <SyntheticBadge />} figures={figuresOf({ rowsAre, rows, panels })}>
      <IntervalChart label={frame.title} axes={panels.map(axisOf)} rows={drawn} />
    </Chart>
  );
}

function axisOf({ spans, isDifference, points, ...named }: Panel): Axis {
  const ends = points.flatMap((one) => (one ? [one.low ?? one.value, one.high ?? one.value] : []));
  const [least = 0, most = 1] = extent([...spans, ...ends]);
  return { ...named, domain: nice(least, most, 10), references: isDifference ? [{ value: 0 }] : [] };
}

function figuresOf({ rowsAre, rows, panels }: Pick<Props, "rowsAre" | "rows" | "panels">): Figures {
  return {
    columns: [
      { name: rowsAre },
      ...panels.flatMap(({ title, format }) =>
        [title, `${title}, 95% low`, `${title}, 95% high`].map((name) => ({ name, format })),
      ),
    ],
    rows: rows.map(({ name, pick }, at) => ({
      cells: [
        name,
        ...panels.flatMap(({ points: { [at]: point } }) => [
          point?.value ?? null,
          point?.low ?? null,
          point?.high ?? null,
        ]),
      ],
      pick,
    })),
  };
}
