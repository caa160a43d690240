import type { ReactNode } from "react";
import { Drawing, type Heading, Label, labelWidth, wrapped } from "./Drawing.tsx";
import { Mark, type MarkProps } from "./Mark.tsx";

export interface Cell {
  text: string;
  /** How many it rests on. */
  count?: string;
  tint?: { colour: string; opacity: number };
  look?: string;
  mark: MarkProps;
}

interface GridRow extends Heading {
  /** A heading above the row. */
  section?: string;
  /** A null is drawn as a dash. */
  cells: (Cell | null)[];
}

interface Props {
  label: string;
  /** What the columns are. */
  corner?: string;
  columns: Heading[];
  rows: GridRow[];
  /** Above 40, a cell's count has a line of its own. */
  rowHeight: number;
  columnWidth: [least: number, most: number];
  /** A plot above the columns, given the middle of each. */
  plot?: { height: number; draw(x: (column: number) => number): ReactNode };
}

const LINE = 15;
const SECTION = 26;
/** For an icon, and for the bold type that goes with it. */
const ICON_ROOM = " ".repeat(5);

/** A table of tinted cells, as a drawing. */
export function Grid({ label, corner, columns, rows, rowHeight, columnWidth: [least, most], plot }: Props): ReactNode {
  const left = labelWidth(
    rows.map(({ name, icon }) => (icon ? name + ICON_ROOM : name)),
    380,
  );
  const headings = columns.map(({ name, icon }) => (icon ? [name] : wrapped(name, least - 8)));
  const head = (plot?.height ?? 0) + LINE * Math.max(1, ...headings.map(({ length }) => length));
  const top = (row: number): number =>
    head + 9 + row * rowHeight + SECTION * rows.slice(0, row + 1).filter(({ section }) => section).length;
  return (
    <Drawing label={label} height={top(rows.length)} minWidth={left + columns.length * least}>
      {(width) => {
        const step = Math.floor(Math.min(most, (width - left) / columns.length));
        const x = (column: number): number => left + (column + 0.5) * step;
        return (
          <>
            {plot?.draw(x)}
            <text className="tick" x={left - 8} y={head} textAnchor="end">
              {corner}
            </text>
            {columns.map((column, at) =>
              column.icon ? (
                <g key={at} transform={`translate(${x(at) - 68})`}>
                  <Label {...column} width={step} y={head - 5} />
                </g>
              ) : (
                <text key={at} className="tick column" textAnchor="middle">
                  {headings[at]?.map((line, down, { length }) => (
                    <tspan key={down} x={x(at)} y={head - (length - 1 - down) * LINE}>
                      {line}
                    </tspan>
                  ))}
                </text>
              ),
            )}
            {rows.map((row, down) => (
              <g key={down} transform={`translate(0 ${top(down)})`}>
                {row.section && (
                  <text className="tick" x={left - 8} y={-6} textAnchor="end">
                    {row.section}
                  </text>
                )}
                <Label {...row} width={left} y={rowHeight / 2} />
                {row.cells.map((cell, at) => (
                  <g key={at} className="box" transform={`translate(${x(at)} ${rowHeight / 2})`}>
                    {cell ? <Box {...cell} width={step - 3} height={rowHeight - 3} /> : <text className="tick">–</text>}
                  </g>
                ))}
              </g>
            ))}
          </>
        );
      }}
    </Drawing>
  );
}

function Box({
  text,
  count,
  tint,
  look = "",
  mark,
  width,
  height,
}: Cell & { width: number; height: number }): ReactNode {
  const box = { x: -width / 2, y: -height / 2, width, height, rx: 4 };
  const stacked = height > 37;
  return (
    <Mark mark={mark}>
      <rect className={`cell ${look}`} {...box} />
      {tint && tint.opacity > 0 && <rect {...box} fill={tint.colour} opacity={tint.opacity.toFixed(2)} />}
      <text className={`label ${count ? "strong" : look}`} y={stacked ? -7 : 0}>
        {text}
        {count && (
          <tspan className="cell-count" {...(stacked ? { x: 0, y: 9 } : { dx: 6 })}>
            {count}
          </tspan>
        )}
      </text>
    </Mark>
  );
}
