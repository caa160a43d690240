import { max } from "d3-array";
import type { ReactNode } from "react";
import type { Series, Timeline } from "../../../stats/compare/result.ts";
import { signalNamed } from "../../../stats/compare/signals.ts";
import { amount } from "../../../stats/compare/wording.ts";
import { count, counted } from "../../../stats/wording.ts";
import { during } from "../../../store/compare/cohort.ts";
import { Drawing } from "../../../views/charts/Drawing.tsx";
import { MarkLink } from "../../charts/MarkLink.tsx";
import { havingSignal } from "../selection.ts";
import { moment } from "./moment.ts";

const AXIS = 24;
const ROW = 64;
const [TOP, FLOOR] = [16, 56];
const LEFT = 230;
const TICK_WIDTH = 150;

interface Frame {
  bins: Timeline["bins"];
  /** The width of a bin. */
  step: number;
}

/** A row for each signal, over one axis of time. */
export function Tracks({ timeline: { bins, alerts }, series }: { timeline: Timeline; series: Series[] }): ReactNode {
  const height = AXIS + (series.length + 1) * ROW;
  const [start = 0, end = 1] = [bins[0]?.from, bins.at(-1)?.to];
  return (
    <>
      <Drawing label="Signals over time" height={height} minWidth={760}>
        {(width) => {
          const step = (width - LEFT) / bins.length;
          const every = Math.ceil(TICK_WIDTH / step);
          const x = (time: number): number => LEFT + ((time - start) / (end - start)) * (width - LEFT);
          return (
            <>
              {bins
                .filter(({ from }, at) => at % every === 0 && x(from) + TICK_WIDTH - 20 < width)
                .map(({ from }) => (
                  <g key={from} transform={`translate(${x(from)} 0)`}>
                    <line className="grid" y1={4} y2={height} />
                    <text className="tick" x={5} y={14}>
                      {moment(from)}
                    </text>
                  </g>
                ))}
              {[...new Set(alerts.map(({ at }) => at))].map((at) => (
                <line key={at} className="alert-line" x1={x(at)} x2={x(at)} y1={AXIS} y2={height} />
              ))}
              <g transform={`translate(0 ${AXIS})`}>
                <Volume bins={bins} step={step} />
              </g>
              {series.map((one, at) => (
                <g key={one.name} transform={`translate(0 ${AXIS + (at + 1) * ROW})`}>
                  <Track series={one} bins={bins} step={step} />
                </g>
              ))}
            </>
          );
        }}
      </Drawing>
      {alerts.length > 0 && (
        <div className="legend">
          <span>
            <span className="swatch dashed alert-key" /> The answering model or its fingerprint changed
          </span>
        </div>
      )}
    </>
  );
}

function Scale({ label, most, bins, step }: Frame & { label: string; most: string }): ReactNode {
  return (
    <>
      <line className="grid" x1={LEFT} x2={LEFT + bins.length * step} y1={FLOOR} y2={FLOOR} />
      <text className="label strong" y={40}>
        {label}
      </text>
      <g className="tick" textAnchor="end" dominantBaseline="central">
        <text x={LEFT - 8} y={TOP + 2}>
          {most}
        </text>
        <text x={LEFT - 8} y={FLOOR - 2}>
          0
        </text>
      </g>
    </>
  );
}

function Volume({ bins, step }: Frame): ReactNode {
  const most = max(bins, ({ conversations }) => conversations) ?? 1;
  return (
    <>
      <Scale label="Conversations" most={count(most)} bins={bins} step={step} />
      {bins.map((bin, at) => {
        if (bin.conversations === 0) return null;
        const height = Math.max(1.5, (bin.conversations / most) * (FLOOR - TOP));
        return (
          <MarkLink
            key={bin.from}
            pick={during(bin)}
            lines={[`From ${moment(bin.from)}`, counted(bin.conversations, "conversation")]}
          >
            <rect className="hit" x={LEFT + at * step} width={step} height={ROW} />
            <rect className="volume" x={LEFT + at * step + 1} y={FLOOR - height} width={step - 2} height={height} />
          </MarkLink>
        );
      })}
    </>
  );
}

function Track({ series: { name, means, runs, changes }, bins, step }: Frame & { series: Series }): ReactNode {
  const { label, unit } = signalNamed(name);
  const most = name === "success" ? 1 : max(means, (mean) => mean ?? 0) || 1;
  const y = (mean: number): number => FLOOR - (mean / most) * (FLOOR - TOP);
  const course = means.map((mean, at) => {
    const isJoined = typeof means[at - 1] === "number";
    return mean === null ? "" : `${isJoined ? "L" : "M"}${LEFT + (at + 0.5) * step} ${y(mean)}`;
  });
  const levels = changes.map(({ bin, after }) => `H${LEFT + bin * step}V${y(after)}`).join("");
  return (
    <>
      <Scale label={label} most={amount(most, unit)} bins={bins} step={step} />
      <path className="course" d={course.join("")} />
      {changes[0] && (
        <path className="levels" d={`M${LEFT} ${y(changes[0].before)}${levels}H${LEFT + bins.length * step}`} />
      )}
      {bins.map((bin, at) => {
        const mean = means[at] ?? null;
        if (mean === null) return null;
        const lines = [
          `${label}, from ${moment(bin.from)}`,
          `${amount(mean, unit)} over ${counted(runs[at] ?? 0, "run")}`,
        ];
        return (
          <MarkLink key={bin.from} minor pick={{ ...during(bin), ...havingSignal(name) }} lines={lines}>
            <rect className="hit" x={LEFT + at * step} width={step} height={ROW} />
            <circle className="mean" cx={LEFT + (at + 0.5) * step} cy={y(mean)} r={3} />
          </MarkLink>
        );
      })}
    </>
  );
}
