import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { KindFigures } from "../../stats/costs.ts";
import { count, percent, points } from "../../stats/wording.ts";
import { CostChart } from "../../views/charts/CostChart.tsx";
import { Chart } from "../charts/Chart.tsx";
import type { Figures } from "../charts/FigureTable.tsx";
import { useFigure, useTotals } from "../state/queries.ts";

export function Costs(): ReactNode {
  const query = useFigure("overview");
  const kinds = query.data?.kinds;
  const scored = (useTotals().data?.scored ?? 0) > 0;
  if (kinds?.length === 0) return null;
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
      {kinds && <CostChart kinds={kinds} scored={scored} />}
    </Chart>
  );
}

function figuresOf(kinds: KindFigures[]): Figures {
  const columns = (format: (value: number) => string, ...names: string[]): Figures["columns"] =>
    names.map((name) => ({ name, format }));
  return {
    columns: [
      { name: "Finding" },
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
