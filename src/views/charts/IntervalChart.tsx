import { max, sum, ticks } from "d3-array";
import type { ReactNode } from "react";
import { percent } from "../../stats/wording.ts";
import { Drawing, type Heading, Label, labelWidth, PHONE_WIDTH, shortened, wrapped } from "./Drawing.tsx";
import { Mark, type MarkProps } from "./Mark.tsx";

/** A dot within its interval or, with a `fill`, a bar from zero. */
export interface Point {
  value: number | null;
  low?: number | null;
  high?: number | null;
  fill?: string;
  look?: string;
  /** Written after it. */
  label?: string;
  mark?: MarkProps;
}

export interface Axis {
  domain: [from: number, to: number];
  title?: string;
  /** Under the title. */
  hint?: string;
  /** Null leaves out the ticks, for bars that carry their figures. Percentages unless given. */
  format?: ((value: number) => string) | null;
  references?: { value: number; label?: string }[];
}

export interface IntervalRow extends Heading {
  /** A sentence under the name. */
  detail?: string;
  look?: string;
  /** Makes the whole row one mark. */
  mark?: MarkProps;
  /** For each axis: its points, one under another, or why there are none. */
  cells: (Point[] | string)[];
  /** Columns of text after the axes. A pair is a figure and its small print. */
  notes?: (string | [string, string])[];
}

interface Props {
  label: string;
  axes: Axis[];
  rows: IntervalRow[];
  noteTitles?: string[];
}

const GAP = 30;
const TICKS = 24;
const LEAST_AXIS = 190;
const LINE = 15;

/** Rows of intervals or bars, on axes side by side. On a phone, the parts of a row stand under one another. */
export function IntervalChart({ label, axes, rows, noteTitles = [] }: Props): ReactNode {
  const lanes =
    max(
      rows.flatMap(({ cells }) => cells),
      (cell) => (typeof cell === "string" ? 1 : cell.length),
    ) ?? 1;
  const detailed = rows.some(({ detail }) => detail);
  const noteWidths = Array.from({ length: max(rows, ({ notes }) => notes?.length) ?? 0 }, (_, at) =>
    labelWidth([noteTitles[at] ?? "", ...rows.flatMap(({ notes }) => notes?.[at] ?? [])]),
  );
  const headed = noteTitles.length > 0 || axes.some(({ title, references }) => title || references?.[0]?.label);
  const top = axes.some(({ hint }) => hint) ? 40 : headed ? 24 : 4;
  const foot = axes.some(({ format }) => format !== null) ? TICKS : 0;
  const wideRow = detailed ? 62 : 18 + lanes * 9;
  const phone = {
    name: detailed ? 62 : 24,
    title: axes[0]?.title ? LINE : 0,
    axis: lanes * 20,
    notes: noteWidths.length * 20 + 6,
  };
  const phoneRow = phone.name + axes.length * (phone.title + phone.axis) + phone.notes;
  const names = rows.map(({ name }) => name);

  const draw = (width: number): ReactNode => {
    const stacked = width === PHONE_WIDTH;
    const rowHeight = stacked ? phoneRow : wideRow;
    const room = width - sum(noteWidths);
    const left = stacked
      ? width
      : detailed
        ? Math.round(width * 0.28)
        : labelWidth(names, Math.min(room * 0.5, room - axes.length * LEAST_AXIS));
    const step = stacked ? width : Math.floor((room - left) / axes.length);
    const panels = axes.map((axis, at): Panel => {
      const labels = rows.flatMap(({ cells: { [at]: cell = "" } }) =>
        typeof cell === "string" ? [] : cell.map(({ label }) => label ?? ""),
      );
      const [from, to] = axis.domain;
      const start = stacked ? foot && 12 : left + at * step + GAP;
      const length = step - (stacked ? start : GAP) - labelWidth(labels);
      const x = (value: number): number =>
        Math.round(start + ((Math.max(from, Math.min(to, value)) - from) / (to - from)) * length);
      const marks = axis.format === null ? [] : ticks(from, to, length > 210 ? 4 : 2);
      return {
        ...axis,
        x,
        marks,
        end: stacked ? width : left + (at + 1) * step,
        height: stacked ? phone.axis : rowHeight,
      };
    });
    const noteEnd = (at: number): number => width - 4 - sum(noteWidths.slice(at + 1));
    return (
      <>
        {panels.map((panel, at) => (
          <AxisLabels
            key={at}
            {...panel}
            {...(stacked && { title: "" })}
            top={top}
            bottom={top + rows.length * rowHeight}
          />
        ))}
        {!stacked &&
          noteTitles.map((title, at) => (
            <text key={title} className="tick" x={noteEnd(at)} y={14} textAnchor="end">
              {title}
            </text>
          ))}
        {rows.map((row, down) => (
          <g key={down} className={row.look} transform={`translate(0 ${top + down * rowHeight})`}>
            {(detailed || stacked) && <line className="grid" x2={width} />}
            <Mark mark={row.mark}>
              {row.mark && <rect className="hit" width={width} height={rowHeight} rx={4} />}
              {stacked && !row.icon ? (
                <text className="label" y={17}>
                  {shortened(row.name, width)}
                </text>
              ) : (
                <Label {...row} width={left} y={row.detail ? 17 : rowHeight / 2} />
              )}
              {wrapped(row.detail ?? "", left).map((line, at) => (
                <text key={at} className="tick" x={22} y={38 + at * LINE}>
                  {line}
                </text>
              ))}
              {panels.map((panel, at) => (
                <g
                  key={at}
                  transform={`translate(0 ${stacked ? phone.name + (at + 1) * phone.title + (at + 0.5) * phone.axis : rowHeight / 2})`}
                >
                  {stacked && panel.title && (
                    <text className="tick" y={-phone.axis / 2}>
                      {panel.title}
                    </text>
                  )}
                  <Lanes panel={panel} cell={row.cells[at] ?? []} />
                </g>
              ))}
              {row.notes?.map((note, at) =>
                stacked ? (
                  <text key={at} className="tick" y={rowHeight - phone.notes + 16 + at * 20}>
                    {typeof note === "string" ? note : `${note[0]} (${note[1]})`}
                  </text>
                ) : (
                  <Note key={at} note={note} x={noteEnd(at)} y={rowHeight / 2} />
                ),
              )}
            </Mark>
          </g>
        ))}
      </>
    );
  };
  return (
    <Drawing
      label={label}
      height={top + rows.length * wideRow + foot}
      phoneHeight={top + rows.length * phoneRow + foot}
      minWidth={Math.max(760, labelWidth(names, 260) + axes.length * LEAST_AXIS + sum(noteWidths))}
    >
      {draw}
    </Drawing>
  );
}

/** An axis in its place. */
interface Panel extends Axis {
  x(value: number): number;
  marks: number[];
  end: number;
  height: number;
}

function AxisLabels({
  x,
  domain: [from],
  title,
  hint,
  format,
  marks,
  references = [],
  top,
  bottom,
}: Panel & { top: number; bottom: number }): ReactNode {
  return (
    <g className="tick">
      <text className={format === null ? undefined : "label strong"} x={x(from)} y={14}>
        {title}
      </text>
      <text x={x(from)} y={30}>
        {hint}
      </text>
      {references.map(({ value, label }) => (
        <text key={value} x={x(value)} y={top - 8} textAnchor="middle">
          {label}
        </text>
      ))}
      {marks.map((tick) => (
        <text key={tick} x={x(tick)} y={bottom + 16} textAnchor="middle">
          {(format ?? percent)(tick)}
        </text>
      ))}
    </g>
  );
}

function Lanes({ panel, cell }: { panel: Panel; cell: Point[] | string }): ReactNode {
  const { x, domain, marks, references = [], end, height } = panel;
  const start = x(domain[0]);
  const uprights = (values: number[]): string => values.map((at) => `M${x(at)} ${-height / 2}v${height}`).join("");
  if (typeof cell === "string")
    return (
      <text className="tick middle" x={start}>
        {cell}
      </text>
    );
  const lane = cell.length > 1 ? Math.min(20, (height - 6) / cell.length) : height;
  return (
    <>
      <path className="grid" d={uprights(marks)} />
      <path className="reference" d={uprights(references.map(({ value }) => value))} />
      {cell.map((point, at) => (
        <g key={at} className={point.look} transform={`translate(0 ${(at - (cell.length - 1) / 2) * lane})`}>
          <Mark mark={point.mark}>
            {point.mark && (
              <rect className="hit" x={start - 8} y={-lane / 2} width={end - start + 8} height={lane} rx={4} />
            )}
            <Interval point={point} x={x} domain={domain} />
            {point.label && (
              <text className="label middle" x={point.fill ? x(point.value ?? 0) + 8 : x(domain[1]) + 14}>
                {point.label}
              </text>
            )}
          </Mark>
        </g>
      ))}
    </>
  );
}

/** An interval that runs off the axis ends in an arrow. */
export function Interval({ point, x, domain }: { point: Point } & Pick<Panel, "x" | "domain">): ReactNode {
  const { value, low = null, high = null, fill } = point;
  // A rounding error must not take a point off the axis.
  const [from, to] = [domain[0] - 1e-9, domain[1] + 1e-9];
  if (fill) return <rect x={x(0)} y={-5.5} width={Math.max(1, x(value ?? 0) - x(0))} height={11} rx={2} fill={fill} />;
  return (
    <>
      {low !== null && high !== null && (
        <rect className="range" x={x(low) - 1} y={-5} width={x(high) - x(low) + 2} height={10} rx={3} />
      )}
      {(low ?? value ?? from) < from && <path className="range" d={`M${x(from) - 2} -5l-7 5l7 5z`} />}
      {(high ?? value ?? to) > to && <path className="range" d={`M${x(to) + 2} -5l7 5l-7 5z`} />}
      {value !== null && value >= from && value <= to && <circle className="range-dot" cx={x(value)} r={4.5} />}
    </>
  );
}

function Note({ note, x, y }: { note: string | [string, string]; x: number; y: number }): ReactNode {
  const [figure, small] = typeof note === "string" ? [null, note] : note;
  return (
    <text className="tick middle outcome" x={x} y={figure ? y + 10 : y} textAnchor="end">
      {small}
      {figure && (
        <tspan className="figure" x={x} y={y - 8}>
          {figure}
        </tspan>
      )}
    </text>
  );
}
