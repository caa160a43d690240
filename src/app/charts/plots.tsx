import type { ReactNode } from "react";
import { shownValue } from "../../query/fields.ts";
import { UNCERTAIN_BELOW } from "../../stats/heatmap.ts";
import type { Mark, Plot, Series } from "../../stats/plot.ts";
import { count, counted, interval } from "../../stats/wording.ts";
import type { Figures } from "./FigureTable.tsx";

/** What a plot's axes mean. */
export interface Axes {
  x: string;
  y: string;
  format(value: number): string;
  /** A share, drawn from 0 to 100%. */
  fullScale?: boolean;
}

const COLOURS = 12;

export function seriesColour({ rank }: Pick<Series, "rank">): string {
  return `var(--series-${rank % COLOURS})`;
}

export function isUncertain(mark: Mark): boolean {
  return (mark.of ?? mark.n) < UNCERTAIN_BELOW;
}

export function markLines(series: Series, mark: Mark, { x, y, format }: Axes): string[] {
  return [
    `${series.name} · ${x}: ${shownValue(mark.x)}`,
    `${y}: ${format(mark.value)} (95% interval: ${interval(mark, format)})`,
    mark.of === undefined ? counted(mark.n, "conversation") : `${count(mark.n)} of ${counted(mark.of, "conversation")}`,
  ];
}

export function plotFigures({ xs, series }: Plot, { x, y, format }: Axes): Figures {
  return {
    columns: [
      { name: "Series" },
      { name: x },
      { name: y, format },
      { name: "95% low", format },
      { name: "95% high", format },
      { name: "Conversations", format: count },
    ],
    rows: series.flatMap(({ name, marks }) =>
      marks
        .toSorted((a, b) => xs.indexOf(a.x) - xs.indexOf(b.x))
        .map((mark) => ({
          cells: [name, shownValue(mark.x), mark.value, mark.low, mark.high, mark.of ?? mark.n],
          pick: mark.pick,
        })),
    ),
  };
}

/** Recharts takes a datum for each x. Each holds that x's marks, by series. */
export interface Datum {
  x: string;
  at: number;
  marks: (Mark | undefined)[];
}

export function dataOf(xs: string[], series: Series[]): Datum[] {
  return xs.map((x, at) => ({
    x: shownValue(x),
    at,
    marks: series.map(({ marks }) => marks.find((mark) => mark.x === x)),
  }));
}

export const AXIS_STYLE = {
  tickLine: false,
  stroke: "var(--line-strong)",
  tick: { fill: "var(--muted)", fontSize: 11 },
};
export const AXIS_TITLE = { fill: "var(--muted)", fontSize: 11 };

export function Swatch({ colour, dashed }: { colour: string; dashed?: boolean }): ReactNode {
  return <span className={dashed ? "swatch dashed" : "swatch"} style={{ color: colour }} />;
}
