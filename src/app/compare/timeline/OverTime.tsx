import type { UseQueryResult } from "@tanstack/react-query";
import { sort } from "d3-array";
import type { ReactNode } from "react";
import type { Timeline } from "../../../stats/compare/result.ts";
import { signalNamed } from "../../../stats/compare/signals.ts";
import { pValue } from "../../../stats/compare/wording.ts";
import { count, counted, listed } from "../../../stats/wording.ts";
import { during } from "../../../store/compare/cohort.ts";
import { Chart } from "../../charts/Chart.tsx";
import type { Figures } from "../../charts/FigureTable.tsx";
import { useWorkspace } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";
import { decimal } from "../figures.ts";
import { havingSignal } from "../selection.ts";
import { Aliases, Events } from "./Events.tsx";
import { moment } from "./moment.ts";
import { Tracks } from "./Tracks.tsx";

export function useTimeline(): UseQueryResult<Timeline> {
  const { scope } = useView();
  return useWorkspace(["timeline", scope], (workspace) => workspace.comparing.timeline(scope));
}

function figuresOf({ bins, series }: Timeline): Figures {
  return {
    columns: [
      { name: "From (UTC)" },
      { name: "Signal" },
      { name: "Mean", format: decimal },
      { name: "Runs", format: count },
      { name: "Corrected p of a change here", format: pValue },
    ],
    rows: series.flatMap(({ name, means, runs, changes }) =>
      bins.flatMap((bin, at) => {
        const p = changes.find((change) => change.bin === at)?.p ?? null;
        const cells = [moment(bin.from), signalNamed(name).label, means[at] ?? null, runs[at] ?? 0, p];
        return runs[at] ? { cells, pick: { ...during(bin), ...havingSignal(name) } } : [];
      }),
    ),
  };
}

function cautionFor({ series, undated }: Timeline): string {
  const zero = series
    .filter(({ means }) => !means.some(Boolean))
    .map(({ name }) => signalNamed(name).label.toLowerCase());
  return [
    "A change can also come from a change in what was asked.",
    zero.length > 0 && `Zero throughout: ${listed(zero)}.`,
    undated > 0 && `Left out for having no time: ${counted(undated, "conversation")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function OverTime(): ReactNode {
  const query = useTimeline();
  const timeline = query.data;
  const drawn = timeline?.series.filter(({ means }) => means.some(Boolean)) ?? [];
  return (
    <>
      {timeline && timeline.bins.length > 0 && <Events timeline={timeline} />}
      {timeline && timeline.aliases.length > 0 && <Aliases aliases={timeline.aliases} />}
      <Chart
        title="Signals over time"
        about="Each dot is the mean of the conversations that started in one stretch of time, in UTC. Where a signal moved to a new level by more than chance explains, a stepped line shows the levels before and after."
        query={query}
        figures={timeline && figuresOf(timeline)}
        needs={{
          title: "These conversations record no time",
          how: "Give each record a started_at, or its messages a timestamp.",
        }}
        caution={timeline && cautionFor(timeline)}
      >
        {timeline ? <Tracks timeline={timeline} series={sort(drawn, ({ changes }) => changes.length === 0)} /> : null}
      </Chart>
    </>
  );
}
