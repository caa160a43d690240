import { sum } from "d3-array";
import { Fragment, type ReactNode, useState } from "react";
import { Area, CartesianGrid, ComposedChart, type DotItemDotProps, Line, ReferenceLine, XAxis } from "recharts";
import { UNCERTAIN_BELOW } from "../../stats/heatmap.ts";
import { isEssential, type Mark, type Plot, type Series } from "../../stats/plot.ts";
import { MarkLink } from "./MarkLink.tsx";
import {
  AXIS_STYLE,
  AXIS_TITLE,
  type Axes,
  type Datum,
  dataOf,
  isUncertain,
  markLines,
  Swatch,
  seriesColour,
} from "./plots.tsx";
import { ValueAxis } from "./ValueAxis.tsx";

interface Published {
  label: string;
  values: number[];
}

const SHOWN_AT_FIRST = 5;
const ALL_UP_TO = 8;
/** Above this many lines, their bands would hide each other. */
const BANDS_UP_TO = 3;
const STILL = { activeDot: false, isAnimationActive: false };

export interface LineOptions {
  axes: Axes;
  published?: Published;
  /** Series to show from the start, however small. */
  keep?: string[];
  /** How many series to show from the start, the largest first, beside the essential ones. The legend shows the others. */
  most?: number;
}

export function LinePlot({
  plot,
  axes,
  published,
  keep,
  most = SHOWN_AT_FIRST,
}: LineOptions & { plot: Plot }): ReactNode {
  const [toggled, setToggled] = useState<Map<string, boolean>>(new Map());
  const weight = ({ name, marks }: Series): number =>
    keep?.includes(name) ? Number.MAX_SAFE_INTEGER : sum(marks, (mark) => mark.of ?? mark.n);
  const largest = plot.series
    .toSorted((a, b) => weight(b) - weight(a))
    .slice(0, plot.series.length <= ALL_UP_TO ? ALL_UP_TO : most);
  const shown = plot.series.filter((one) => toggled.get(one.name) ?? (isEssential(one) || largest.includes(one)));
  const data = dataOf(plot.xs, shown);
  // Single-turn conditions are one point each, often at the same height. They stand side by side, each with a level line.
  const lone = plot.xs.length > 1 ? shown.filter(({ marks }) => marks.length === 1 && marks[0]?.x === "1") : [];
  const dot = (series: Series, at: number) => {
    const shift = lone.includes(series) ? (lone.indexOf(series) - (lone.length - 1) / 2) * 14 : 0;
    return ({ cx = 0, cy, index }: DotItemDotProps): ReactNode => {
      const mark = data[index]?.marks[at];
      const colour = seriesColour(series);
      if (!mark) return null;
      return (
        <MarkLink key={index} pick={mark.pick} lines={markLines(series, mark, axes)}>
          <circle className="hit" cx={cx + shift} cy={cy} r={8} />
          <circle
            cx={cx + shift}
            cy={cy}
            r={3.5}
            stroke={colour}
            strokeWidth={1.5}
            fill={isUncertain(mark) ? "var(--surface)" : colour}
          />
        </MarkLink>
      );
    };
  };
  const value = (at: number, wanted: (mark: Mark) => boolean) => {
    return ({ marks: { [at]: mark } }: Datum): number | null => (mark && wanted(mark) ? mark.value : null);
  };
  const band = (at: number) => {
    return ({ marks }: Datum): [number, number] | null => {
      const { low = null, high = null } = marks[at] ?? {};
      return low === null || high === null ? null : [low, high];
    };
  };
  return (
    <>
      <ComposedChart
        responsive
        width="100%"
        height={260}
        data={data}
        accessibilityLayer={false}
        margin={{ top: 10, right: 12, bottom: 14, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="x"
          scale="point"
          padding={{ left: 20, right: 20 }}
          {...AXIS_STYLE}
          label={{ value: axes.x, position: "insideBottom", offset: -10, ...AXIS_TITLE }}
        />
        <ValueAxis axes={axes} />
        {shown.length <= BANDS_UP_TO &&
          shown.map((series, at) => (
            <Area
              // A band of one point would be drawn as a dot, which reads as a value.
              hide={series.marks.length < 2}
              key={series.name}
              dataKey={band(at)}
              fill={seriesColour(series)}
              fillOpacity={0.12}
              stroke="none"
              {...STILL}
            />
          ))}
        {lone.map((series) => (
          <ReferenceLine
            key={series.name}
            y={series.marks[0]?.value}
            stroke={seriesColour(series)}
            strokeDasharray="2 4"
            zIndex={0}
          />
        ))}
        {published && (
          <Line
            dataKey={({ at }: Datum) => published.values[at] ?? null}
            stroke="var(--text)"
            strokeWidth={1.5}
            strokeDasharray="5 4"
            dot={false}
            {...STILL}
          />
        )}
        {/* A faint line joins all the points, and a full one the sure ones, so that noise does not draw the eye. */}
        {shown.map((series, at) => (
          <Fragment key={series.name}>
            <Line
              {...STILL}
              dataKey={value(at, (mark) => !isUncertain(mark))}
              stroke={seriesColour(series)}
              strokeWidth={2}
              dot={false}
            />
            <Line
              {...STILL}
              dataKey={value(at, () => true)}
              stroke={seriesColour(series)}
              strokeOpacity={0.35}
              dot={dot(series, at)}
              connectNulls
            />
          </Fragment>
        ))}
      </ComposedChart>
      <div className="legend">
        {plot.series.map((series) => (
          <button
            key={series.name}
            type="button"
            aria-pressed={shown.includes(series)}
            title="Show or hide"
            onClick={() => setToggled(new Map(toggled).set(series.name, !shown.includes(series)))}
          >
            <Swatch colour={seriesColour(series)} />
            {series.name}
          </button>
        ))}
        {published && (
          <span>
            <Swatch colour="var(--text)" dashed />
            {published.label}
          </span>
        )}
        {lone.length > 0 && <span>Dotted: a single-turn level</span>}
        {shown.some(({ marks }) => marks.some(isUncertain)) && (
          <span>Hollow: under {UNCERTAIN_BELOW} conversations</span>
        )}
      </div>
    </>
  );
}
