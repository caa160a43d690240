import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { KindFigures, Side } from "../../stats/costs.ts";
import { count, interval, percent, points } from "../../stats/wording.ts";
import { Chart } from "../charts/Chart.tsx";
import { Drawing } from "../charts/Drawing.tsx";
import type { Figures } from "../charts/FigureTable.tsx";
import { MarkLink } from "../charts/MarkLink.tsx";
import { useFigure, useTotals } from "../state/queries.ts";
import { KindIcon, kindColour } from "../ui/kinds.tsx";

const ROW = 58;
const HEAD = 22;

export function Costs(): ReactNode {
  const query = useFigure("overview");
  const kinds = query.data?.kinds;
  const scored = (useTotals().data?.scored ?? 0) > 0;
  return (
    <Chart
      title="What each mode costs"
      about="How common each mode is, and accuracy with and without it, compared within one model, task and condition."
      query={query}
      figures={kinds && figuresOf(kinds)}
      needs={{ title: "Nothing to show", how: "Add conversations." }}
      caution={
        scored
          ? "These are associations, not causes: hard requests draw both failures and low scores. The comparison uses only what was found from the text, because a simulator's log already knows the score, so its counts can differ from those on the left."
          : "The cost needs scores. Add a score from 0 to 1, a reward or is_correct to each record, or pick a field in Settings."
      }
    >
      {kinds && (
        <Drawing label="Cost of each mode" height={HEAD + kinds.length * ROW} minWidth={980}>
          {(width) => {
            const columns = { share: 410, accuracy: 410 + (width - 410) * 0.27, difference: width - 150 };
            return (
              <>
                <text className="tick" x={columns.share} y={12}>
                  Conversations
                </text>
                <text className="tick" x={columns.accuracy} y={12}>
                  Accuracy, where the text alone shows the mode or not
                </text>
                <text className="tick" x={width} y={12} textAnchor="end">
                  Difference (95% interval)
                </text>
                {kinds.map((figures, at) => (
                  <g key={figures.kind} transform={`translate(0 ${HEAD + at * ROW})`}>
                    <line className="grid" x2={width} />
                    <KindRow {...figures} columns={columns} width={width} scored={scored} />
                  </g>
                ))}
              </>
            );
          }}
        </Drawing>
      )}
    </Chart>
  );
}

interface RowProps extends KindFigures {
  columns: { share: number; accuracy: number; difference: number };
  width: number;
  scored: boolean;
}

function KindRow({ kind, share, cost, columns, width, scored }: RowProps): ReactNode {
  const name = kindNamed(kind).title;
  const barStart = columns.accuracy + 54;
  const barRoom = columns.difference - barStart - 100;
  const side = (label: string, { accuracy, conversations, pick }: Side, y: number, fill: string): ReactNode => (
    <MarkLink
      pick={pick}
      lines={[
        `${label} ${name.toLowerCase()}`,
        `Accuracy: ${percent(accuracy)}`,
        `${count(conversations)} conversations`,
      ]}
    >
      <rect
        className="hit"
        x={columns.accuracy - 4}
        y={y - 10}
        width={columns.difference - columns.accuracy}
        height={20}
        rx={4}
      />
      <text className="tick" x={columns.accuracy} y={y} dominantBaseline="central">
        {label}
      </text>
      <rect x={barStart} y={y - 6} width={Math.max(2, accuracy * barRoom)} height={12} rx={2} fill={fill} />
      <text className="label" x={barStart + accuracy * barRoom + 8} y={y} dominantBaseline="central">
        {percent(accuracy)}
        <tspan className="tick" dx={6}>{`n = ${count(conversations)}`}</tspan>
      </text>
    </MarkLink>
  );
  const { low = null, high = null } = cost?.difference ?? {};
  const clear = low !== null && high !== null && (high < 0 || low > 0);
  return (
    <>
      <KindIcon kind={kind} x={0} y={12} />
      <text className="label strong" x={22} y={24}>
        {name}
      </text>
      <text className="tick" x={22} y={42}>
        The assistant {kindNamed(kind).description}.
      </text>
      {share.rate ? (
        <MarkLink
          pick={{ [share.flagged > 0 ? "mode" : "checked"]: [kind] }}
          lines={[name, `${percent(share.rate.value)} of conversations (95% interval: ${interval(share.rate)})`]}
        >
          <rect
            className="hit"
            x={columns.share - 4}
            y={6}
            width={columns.accuracy - columns.share - 12}
            height={ROW - 12}
            rx={4}
          />
          <text className="figure" x={columns.share} y={26}>
            {percent(share.rate.value)}
          </text>
          <text
            className="tick"
            x={columns.share}
            y={42}
          >{`${count(share.flagged)} of ${count(share.applicable)}`}</text>
        </MarkLink>
      ) : (
        <text className="tick" x={columns.share} y={33}>
          Cannot occur here
        </text>
      )}
      {cost ? (
        <>
          {side("With", cost.with, 19, kindColour(kind))}
          {side("Without", cost.without, 39, "var(--line-strong)")}
          <text className={clear ? "figure" : "figure unclear"} x={width} y={26} textAnchor="end">
            {points(cost.difference.value)} points
          </text>
          <text className="tick" x={width} y={42} textAnchor="end">
            {interval(cost.difference, points)}
            {clear || low === null ? "" : ", not clear"}
          </text>
        </>
      ) : (
        <text className="tick" x={columns.accuracy} y={33}>
          {scored ? "Needs scored runs both with and without it" : "Needs scores"}
        </text>
      )}
    </>
  );
}

function figuresOf(kinds: KindFigures[]): Figures {
  const columns = (format: (value: number) => string, ...names: string[]): Figures["columns"] =>
    names.map((name) => ({ name, format }));
  return {
    columns: [
      { name: "Mode" },
      ...columns(count, "Conversations", "Checked", "Compared with", "Compared without"),
      ...columns(percent, "Accuracy with", "Accuracy without"),
      ...columns(points, "Difference", "95% low", "95% high"),
    ],
    rows: kinds.map(({ kind, share, cost }) => ({
      pick: { mode: [kind] },
      cells: [
        kindNamed(kind).title,
        share.flagged,
        share.applicable,
        ...(cost
          ? [
              cost.with.conversations,
              cost.without.conversations,
              cost.with.accuracy,
              cost.without.accuracy,
              cost.difference.value,
              cost.difference.low,
              cost.difference.high,
            ]
          : Array<null>(7).fill(null)),
      ],
    })),
  };
}
