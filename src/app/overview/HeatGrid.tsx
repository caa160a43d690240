import { max } from "d3-array";
import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import { shownValue } from "../../stats/fields.ts";
import type { Cell, Heatmap as HeatmapData } from "../../stats/heatmap.ts";
import { count, interval, percent } from "../../stats/wording.ts";
import { Drawing, labelWidth, RowLabel } from "../charts/Drawing.tsx";
import { MarkLink } from "../charts/MarkLink.tsx";
import { KindIcon, kindColour } from "../ui/kinds.tsx";

const NAMES = 168;
const HEAD = 24;

/** Modes down the side, and the conversation from left to right. */
export function AlongConversation({ data }: { data: HeatmapData }): ReactNode {
  const row = 44;
  return (
    <Drawing
      label={`Heatmap by ${data.label}`}
      height={HEAD + data.kinds.length * row}
      minWidth={NAMES + data.columns.length * 54}
    >
      {(width) => {
        const step = Math.min(140, (width - NAMES) / data.columns.length);
        return (
          <>
            <text className="tick" x={NAMES - 10} y={14} textAnchor="end">
              {data.label.split(" ")[0]}
            </text>
            {data.columns.map((column, at) => (
              <text key={column} className="tick" x={NAMES + (at + 0.5) * step} y={14} textAnchor="middle">
                {column}
              </text>
            ))}
            {data.kinds.map(({ kind, cells }, down) => (
              <g key={kind} transform={`translate(0 ${HEAD + down * row})`}>
                <KindLabel kind={kind} x={0} y={row / 2} />
                {cells.map((cell, at) => (
                  <HeatCell
                    key={cell.column}
                    data={data}
                    kind={kind}
                    cell={cell}
                    x={NAMES + at * step}
                    width={step}
                    height={row}
                  />
                ))}
              </g>
            ))}
          </>
        );
      }}
    </Drawing>
  );
}

/** A field's values down the side, where long names fit. */
export function ByField({ data }: { data: HeatmapData }): ReactNode {
  const row = 30;
  const left = labelWidth(data.columns.map(shownValue), 380);
  return (
    <Drawing
      label={`Heatmap by ${data.label}`}
      height={HEAD + data.columns.length * row}
      minWidth={left + data.kinds.length * NAMES}
    >
      {(width) => {
        const step = (width - left) / data.kinds.length;
        return (
          <>
            {data.kinds.map(({ kind }, at) => (
              <KindLabel key={kind} kind={kind} x={left + (at + 0.5) * step - 68} y={10} />
            ))}
            {data.columns.map((column, down) => (
              <g key={column} transform={`translate(0 ${HEAD + down * row})`}>
                <RowLabel text={shownValue(column)} right={left - 8} y={row / 2} />
                {data.kinds.map(
                  ({ kind, cells: { [down]: cell } }, at) =>
                    cell && (
                      <HeatCell
                        key={kind}
                        data={data}
                        kind={kind}
                        cell={cell}
                        x={left + at * step}
                        width={step}
                        height={row}
                      />
                    ),
                )}
              </g>
            ))}
          </>
        );
      }}
    </Drawing>
  );
}

function KindLabel({ kind, x, y }: { kind: string; x: number; y: number }): ReactNode {
  return (
    <>
      <KindIcon kind={kind} x={x} y={y - 7.5} />
      <text className="label strong" x={x + 22} y={y} dominantBaseline="central">
        {kindNamed(kind).title}
      </text>
    </>
  );
}

/** Full colour goes to the highest sure rate, but never to less than this, so that a clean dataset looks clean. */
const MIN_SCALE = 0.25;

interface CellProps {
  data: HeatmapData;
  kind: string;
  cell: Cell;
  x: number;
  width: number;
  height: number;
}

function HeatCell({ data, kind, cell, x, width, height }: CellProps): ReactNode {
  const { column, flagged, applicable, rate, uncertain, pick } = cell;
  const box = { x: x + 1.5, y: 1.5, width: width - 3, height: height - 3, rx: 4 };
  const centre = { x: x + width / 2, textAnchor: "middle", dominantBaseline: "central" } as const;
  if (!rate) {
    return (
      <text className="tick" y={height / 2} {...centre}>
        –
      </text>
    );
  }
  const highest =
    max(
      data.kinds.flatMap(({ cells }) => cells),
      (one) => (one.uncertain ? 0 : one.rate?.value),
    ) ?? 0;
  // The root keeps a rare failure visible beside a common one.
  const heat = Math.sqrt(Math.min(1, rate.value / Math.max(MIN_SCALE, highest))) * (uncertain ? 0.4 : 1);
  const stacked = height > 40;
  const lines = [
    `${kindNamed(kind).title} · ${data.label}: ${shownValue(column)}`,
    `${percent(rate.value)}: ${count(flagged)} of ${count(applicable)} ${data.unit}`,
    `95% interval: ${interval(rate)}`,
  ];
  return (
    <MarkLink pick={pick} lines={lines}>
      <rect className={uncertain ? "cell uncertain" : "cell"} {...box} />
      <rect className="heat" {...box} fill={kindColour(kind)} opacity={heat} />
      <text className="label strong" y={stacked ? height / 2 - 7 : height / 2} {...centre}>
        {percent(rate.value)}
        {!stacked && <tspan className="cell-count" dx={6}>{`of ${count(applicable)}`}</tspan>}
      </text>
      {stacked && <text className="cell-count" y={height / 2 + 9} {...centre}>{`of ${count(applicable)}`}</text>}
    </MarkLink>
  );
}
