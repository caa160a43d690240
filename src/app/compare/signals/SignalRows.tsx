import { max } from "d3-array";
import type { ReactNode } from "react";
import type { SignalChange } from "../../../stats/compare/result.ts";
import { signalNamed } from "../../../stats/compare/signals.ts";
import { amount, pValue } from "../../../stats/compare/wording.ts";
import { counted } from "../../../stats/wording.ts";
import { Drawing } from "../../../views/charts/Drawing.tsx";
import { Interval } from "../../../views/charts/IntervalChart.tsx";
import { MarkLink } from "../../charts/MarkLink.tsx";
import { SIDE_NAMES, SIDES } from "../address.ts";
import { havingSignal, type Selector } from "../selection.ts";
import { Histograms } from "./Histograms.tsx";
import { effectOf, hasMoved, outcomeOf } from "./wording.ts";

const HEAD = 24;
const ROW = 54;
const MEANS = { baseline: 270, candidate: 355 };
const HISTOGRAMS = 430;
/** From the right edge. */
const [EFFECT, WHISKER, WHISKER_HALF] = [350, 125, 50];

export function SignalRows({ signals, select }: { signals: SignalChange[]; select: Selector }): ReactNode {
  return (
    <Drawing label="Signals" height={HEAD + signals.length * ROW} minWidth={1000}>
      {(width) => (
        <>
          <g className="tick" transform="translate(0 14)">
            <text x={8}>Signal</text>
            {SIDES.map((side) => (
              <text key={side} x={MEANS[side]} textAnchor="end">
                {SIDE_NAMES[side]}
              </text>
            ))}
            <text x={HISTOGRAMS}>Runs, from least to most</text>
            <text x={width - EFFECT}>Difference in means, and its 95% interval</text>
            <text x={width - 8} textAnchor="end">
              p
            </text>
          </g>
          {signals.map((signal, at) => (
            <g key={signal.name} transform={`translate(0 ${HEAD + at * ROW})`} className={lookOf(signal)}>
              <SignalRow signal={signal} select={select} width={width} />
            </g>
          ))}
        </>
      )}
    </Drawing>
  );
}

function lookOf(signal: SignalChange): string {
  return signal.worse ? "signal worse" : hasMoved(signal) ? "signal moved" : "signal";
}

function SignalRow({ signal, select, width }: { signal: SignalChange; select: Selector; width: number }): ReactNode {
  const { label, explanation, unit } = signalNamed(signal.name);
  const having = havingSignal(signal.name) ?? {};
  const [effect, interval] = effectOf(signal);
  const onlySpread = hasMoved(signal) && !signal.changed;
  return (
    <>
      <line className="grid" x2={width} />
      <MarkLink minor {...select("candidate", having)} lines={[label, explanation]}>
        <rect className="hit" y={3} width={MEANS.baseline - 75} height={ROW - 6} rx={4} />
        <text className="label strong" x={8} y={24}>
          {label}
        </text>
        <text className="tick outcome" x={8} y={40}>
          {outcomeOf(signal)}
        </text>
      </MarkLink>
      {SIDES.map((side) => {
        const { runs = 0, quartiles = [] } = signal.distributions?.[side] ?? {};
        const [, lower, median, upper] = quartiles.map((value) => amount(value, unit));
        const lines = [
          `${label}, ${side}: ${amount(signal[side], unit)} over ${counted(runs, "run")}`,
          ...(unit === "share" ? [] : [`Median ${median}, and the middle half from ${lower} to ${upper}`]),
          explanation,
        ];
        return (
          <MarkLink key={side} {...select(side, having)} lines={lines}>
            <rect className="hit" x={MEANS[side] - 72} y={3} width={80} height={ROW - 6} rx={4} />
            <text className="label strong" x={MEANS[side]} y={32} textAnchor="end">
              {amount(signal[side], unit)}
            </text>
          </MarkLink>
        );
      })}
      <g transform={`translate(${HISTOGRAMS} ${ROW / 2})`}>
        <Histograms signal={signal} select={select} width={width - EFFECT - HISTOGRAMS - 80} reach={ROW / 2 - 5} />
      </g>
      <text className="label" x={width - EFFECT} y={24}>
        {effect}
      </text>
      <text className="tick" x={width - EFFECT} y={40}>
        {interval}
      </text>
      <g transform={`translate(${width - WHISKER} ${ROW / 2})`}>
        <Whisker signal={signal} />
      </g>
      <text className="label" x={width - 8} y={onlySpread ? 24 : 32} textAnchor="end">
        {pValue(signal.p)}
      </text>
      {onlySpread && (
        <text className="tick outcome" x={width - 8} y={40} textAnchor="end">
          spread {pValue(signal.spread?.p ?? null)}
        </text>
      )}
    </>
  );
}

/** The interval against a line at no difference. Its scale is the larger mean, so that a small change looks small. */
function Whisker({ signal: { difference, baseline, candidate } }: { signal: SignalChange }): ReactNode {
  if (!difference) return null;
  const { value, low, high } = difference;
  const scale = max([baseline, candidate, value, low, high], (one) => Math.abs(one ?? 0)) || 1;
  const x = (one: number): number => (one / scale) * WHISKER_HALF;
  return (
    <>
      <line className="reference" y1={-ROW / 2} y2={ROW / 2} />
      <Interval point={difference} x={x} domain={[-scale, scale]} />
    </>
  );
}
