import type { ReactNode } from "react";
import { AXES, BY_TURN } from "../../query/axes.ts";
import type { ReportData } from "../../share/html/report-schema.ts";
import { describeNotFound, type KindFigures, type Share } from "../../stats/costs.ts";
import { UNCERTAIN_BELOW } from "../../stats/heatmap.ts";
import { wilson } from "../../stats/intervals.ts";
import { count, counted, interval, percent } from "../../stats/wording.ts";
import { keptAxis } from "../charts/axes.ts";
import { CostChart } from "../charts/CostChart.tsx";
import { Grid } from "../charts/Grid.tsx";
import { HeatGrid } from "../charts/HeatGrid.tsx";
import { IntervalChart } from "../charts/IntervalChart.tsx";

interface FigureProps {
  title: string;
  about: string;
  /** What the data lacks, if it cannot support the chart. */
  needs?: string | false;
  cautions?: (string | false)[];
  children: ReactNode;
}

function Figure({ title, about, needs, cautions = [], children }: FigureProps): ReactNode {
  const caution = cautions.filter(Boolean).join(" ");
  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      <p className="muted about">{needs ? `Not shown. ${needs}` : about}</p>
      {!needs && <div className="chart-body">{children}</div>}
      {!needs && caution && <p className="caution">{caution}</p>}
    </section>
  );
}

function shareOf([flagged, applicable]: [number, number]): Share {
  return { flagged, applicable, rate: applicable > 0 ? wilson(flagged, applicable) : null };
}

function omission(omitted: number): string | false {
  return omitted > 0 && `Left out for room: ${count(omitted)} more, with less data.`;
}

/** The screens' charts, from the figures that a report or a link holds. Those lead to no conversations, so no pick is set. */
export function ReportCharts(data: ReportData): ReactNode {
  const { turnColumns, axis = "turn", scored, byTurnCount, retained, spread } = data;
  const { label, unit } = AXES.get(axis) ?? BY_TURN;
  // A released link also holds the modes that were not found.
  const modes = data.modes.filter(({ conversations: [flagged] }) => flagged > 0);
  const notFound = describeNotFound(
    data.notFound ??
      data.modes.flatMap(({ mode, conversations: [flagged, of] }) => (flagged === 0 && of > 0 ? mode : [])),
  );
  const needing = (drawn: unknown[], needs: string): string | false =>
    drawn.length === 0 && (scored === 0 ? "It needs scores, and none of these conversations has one." : needs);
  const heat = modes.map(({ mode, turns }) => ({
    kind: mode,
    cells: turns.map((share, at) => ({
      ...shareOf(share),
      column: turnColumns[at] ?? "",
      uncertain: share[1] < UNCERTAIN_BELOW,
      pick: {},
    })),
  }));
  const costs = modes.map(
    ({ mode, conversations, cost }): KindFigures => ({
      kind: mode,
      share: shareOf(conversations),
      cost: cost && {
        with: { accuracy: cost.with, conversations: cost.nWith, pick: {} },
        without: { accuracy: cost.without, conversations: cost.nWithout, pick: {} },
        difference: cost.difference,
      },
    }),
  );
  return (
    <>
      <Figure
        title="Where in a conversation it goes wrong"
        about={`Each cell is the share of ${unit} with a finding, among those where that failure could occur.`}
        needs={modes.length === 0 && (notFound || "No turn could be checked for a failure mode.")}
        cautions={[notFound]}
      >
        <HeatGrid data={{ axis, label, unit, columns: turnColumns, omitted: 0, kinds: heat }} />
      </Figure>
      {modes.length > 0 && (
        <Figure
          title="How often each failure occurs, and what it costs"
          about="The share of conversations with each failure, among those where it could occur, and how their accuracy differs."
          cautions={[
            modes.some(({ cost }) => cost) &&
              "A cost is an association, not proof of a cause. It compares runs of one model, task and condition, using only findings from the text, so its counts can differ from the share.",
          ]}
        >
          <CostChart kinds={costs} scored={scored > 0} />
        </Figure>
      )}
      <Figure
        title="Accuracy against turn count"
        about="The average score of the conversations that ran to each length, and how many there were."
        needs={needing(byTurnCount.series, "It needs scored conversations with a reply.")}
        cautions={[
          `Hollow or dashed: fewer than ${UNCERTAIN_BELOW} conversations, so uncertain.`,
          "Where a run stops at its first right answer, the long ones are the failing ones by construction.",
          omission(byTurnCount.omitted),
        ]}
      >
        <TurnCount {...byTurnCount} />
      </Figure>
      <Figure
        title="Accuracy kept against a single turn"
        about="How much of its accuracy a model keeps, compared with getting the whole request at once. Each bar is a 95% interval."
        needs={needing(
          retained.bars,
          "It needs the same requests scored twice for one model: given all at once, and over several turns.",
        )}
        cautions={[omission(retained.omitted)]}
      >
        <IntervalChart
          label="Accuracy kept"
          axes={[keptAxis(retained.bars.map(({ kept }) => kept))]}
          rows={retained.bars.map(({ name, baseline, kept, instructions }) => ({
            name: `${name} / ${baseline}`,
            cells: [[kept]],
            notes: [`${percent(kept.value)} (${interval(kept)}) · ${counted(instructions, "request")}`],
            mark: { lines: [`${name}, against ${baseline}`] },
          }))}
        />
      </Figure>
      {/* The main findings count the tasks in its place. */}
      {!spread.passOrFail && (
        <Figure
          title="Reliability spread"
          about="From a bad run (10th percentile) to a good run (90th) of the same request. A longer bar is less predictable, and the dot is the average."
          needs={needing(spread.bars, "It needs the same request scored at least twice, with one model and condition.")}
          cautions={[
            spread.unevenRuns &&
              "The spread grows with the number of runs, which differs here, so compare bars loosely.",
            omission(spread.omitted),
          ]}
        >
          <IntervalChart
            label="Reliability spread"
            axes={[{ domain: [0, 1] }]}
            rows={spread.bars.map(({ name, bad, mean, good, instructions, conversations }) => ({
              name,
              cells: [[{ value: mean, low: bad, high: good }]],
              notes: [
                `${percent(bad)} to ${percent(good)}, average ${percent(mean)}`,
                `${counted(conversations, "run")} of ${counted(instructions, "request")}`,
              ],
              mark: { lines: [name] },
            }))}
          />
        </Figure>
      )}
    </>
  );
}

const y = (share: number): number => Math.round(170 - 160 * share);

/** Recharts draws nothing outside a browser, so these lines are drawn here, above their figures. */
function TurnCount({ columns, series }: ReportData["byTurnCount"]): ReactNode {
  const draw = (x: (column: number) => number): ReactNode => (
    <>
      {[0, 0.25, 0.5, 0.75, 1].map((at) => (
        <g key={at}>
          <path className="grid" d={`M${x(-0.5)} ${y(at)}H${x(columns.length - 0.5)}`} />
          <text className="tick middle" x={x(-0.5) - 8} y={y(at)} textAnchor="end">
            {percent(at)}
          </text>
        </g>
      ))}
      {series.map(({ points }, rank) =>
        points.map((point, at) => {
          const next = points[at + 1];
          const thin = (n: number): string | undefined => (n < UNCERTAIN_BELOW ? "thin" : undefined);
          return (
            point && (
              <g key={at} className="series" color={`var(--series-${rank})`}>
                {next && (
                  <path
                    className={thin(Math.min(point.n, next.n))}
                    d={`M${x(at)} ${y(point.value)}L${x(at + 1)} ${y(next.value)}`}
                  />
                )}
                <circle className={thin(point.n)} cx={x(at)} cy={y(point.value)} r={3.5} />
              </g>
            )
          );
        }),
      )}
    </>
  );
  const rows = series.map(({ name, points }, rank) => ({
    name,
    icon: <circle cx={7.5} cy={7.5} r={5} fill={`var(--series-${rank})`} />,
    cells: points.map(
      (point, at) =>
        point && {
          text: percent(point.value),
          count: `n=${count(point.n)}`,
          look: point.n < UNCERTAIN_BELOW ? "uncertain" : "",
          mark: { lines: [`${name} · Turns: ${columns[at]}`] },
        },
    ),
  }));
  return (
    <Grid
      label="Accuracy against turn count"
      corner="Turns"
      columns={columns.map((name) => ({ name }))}
      rows={rows}
      rowHeight={41}
      columnWidth={[48, 140]}
      plot={{ height: y(0) + 8, draw }}
    />
  );
}
