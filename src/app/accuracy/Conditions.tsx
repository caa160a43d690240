import type { UseQueryResult } from "@tanstack/react-query";
import { sum } from "d3-array";
import type { ReactNode } from "react";
import { MISSING, shownValue } from "../../query/fields.ts";
import type { Conditions } from "../../stats/conditions.ts";
import { PUBLISHED } from "../../stats/paper-analyses.ts";
import type { Plot } from "../../stats/plot.ts";
import type { Retention } from "../../stats/retained.ts";
import { count, counted, interval, percent } from "../../stats/wording.ts";
import { keptAxis } from "../../views/charts/axes.ts";
import { IntervalChart, type IntervalRow } from "../../views/charts/IntervalChart.tsx";
import { BarPlot } from "../charts/BarPlot.tsx";
import { Chart } from "../charts/Chart.tsx";
import { plotFigures } from "../charts/plots.tsx";
import { useFigure } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { NEEDS_BASELINE, useNeeds } from "./needs.tsx";
import { accuracyBy } from "./PlotChart.tsx";

export function useConditions(): UseQueryResult<Conditions> {
  return useFigure("conditions", useView().option("baseline"));
}

export function retentionName({ model, condition, baseline }: Retention): string {
  return `${model === null ? "" : `${model} · `}${condition} / ${baseline}`;
}

function rangeOf(one: Retention): IntervalRow {
  const { retained, pairs, tasks, pick } = one;
  const name = retentionName(one);
  const size = counted(pairs.length, "instruction");
  return {
    name,
    cells: [retained ? [retained] : []],
    notes: [`${retained ? percent(retained.value) : "baseline is 0"} · ${size}`],
    mark: {
      pick,
      lines: [
        name,
        retained
          ? `Keeps ${percent(retained.value)} (95% interval: ${interval(retained)}), on ${size}`
          : "The baseline scores 0, so there is no ratio",
        ...tasks.map((task) => `${shownValue(task.task)}: ${percent(task.variant)} against ${percent(task.baseline)}`),
      ],
    },
  };
}

const PUBLISHED_MARK = {
  value: PUBLISHED.shardedRetained,
  label: `Published, sharded: ${percent(PUBLISHED.shardedRetained)}`,
};

export function Retained(): ReactNode {
  const { option, update } = useView();
  const query = useConditions();
  const { retentions, baselines = [], unpaired = [] } = query.data ?? {};
  const shares = ["Retained", "95% low", "95% high"].map((name) => ({ name, format: percent }));
  return (
    <Chart
      title="Accuracy kept over several turns"
      about="Each condition as a share of the same model's single-turn accuracy, on the instructions that both ran: a ratio for each task, then their mean."
      query={query}
      controls={
        baselines.length > 1 && (
          <Select
            label="Against"
            value={option("baseline") ?? ""}
            options={[["", "Full, else concat"], ...baselines.map((name) => [name, name] as const)]}
            onChange={(name) => update({ options: { baseline: name || null } })}
          />
        )
      }
      figures={
        retentions && {
          columns: [
            { name: "Model" },
            { name: "Condition" },
            { name: "Against" },
            ...shares,
            { name: "Instructions", format: count },
          ],
          rows: retentions.map(({ model, condition, baseline, retained, pairs, pick }) => ({
            cells: [
              shownValue(model),
              condition,
              baseline,
              retained?.value ?? null,
              retained?.low ?? null,
              retained?.high ?? null,
              pairs.length,
            ],
            pick,
          })),
        }
      }
      needs={useNeeds(NEEDS_BASELINE)}
      caution={
        unpaired.length > 0 &&
        `No single-turn runs of the same instructions for ${unpaired.map(shownValue).join(", ")}. If one model has two names, join them in Settings.`
      }
    >
      <IntervalChart
        label="Accuracy kept"
        axes={[keptAxis(retentions?.flatMap(({ retained }) => retained ?? []) ?? [], PUBLISHED_MARK)]}
        rows={retentions?.map(rangeOf) ?? []}
      />
    </Chart>
  );
}

const sizeOf = ({ series }: Plot): number => sum(series, ({ marks }) => sum(marks, ({ n }) => n));

export function ByCondition(): ReactNode {
  const { option, update } = useView();
  const query = useConditions();
  const { models, retentions = [] } = query.data ?? {};
  const pairsOf = (model: string): number => retentions.filter((one) => (one.model ?? MISSING) === model).length;
  const chosen =
    models?.find(({ model }) => model === option("bars")) ??
    models?.toSorted((a, b) => pairsOf(b.model) - pairsOf(a.model) || sizeOf(b.plot) - sizeOf(a.plot))[0];
  // One bar of no known condition compares nothing.
  const isBare = models?.every(
    ({ plot: { xs, series } }) => xs.length === 1 && series.length === 1 && series[0]?.family === "other",
  );
  const plot = models && (chosen && !isBare ? chosen.plot : { xs: [], series: [] });
  const needs = useNeeds(NEEDS_BASELINE);
  const axes = accuracyBy("Task");
  return (
    <Chart
      title="Full, concat and sharded"
      about="One model's accuracy on each task. Full gives the whole request, concat its pieces as one list, and sharded one piece a turn. Each condition keeps its own name."
      query={query}
      controls={
        chosen &&
        models &&
        !isBare &&
        models.length > 1 && (
          <Select
            label="Model"
            hideLabel
            value={chosen.model}
            options={models.map(({ model }) => [model, shownValue(model)])}
            onChange={(bars) => update({ options: { bars } })}
          />
        )
      }
      figures={plot && plotFigures(plot, axes)}
      needs={needs}
    >
      {plot && <BarPlot plot={plot} axes={axes} />}
    </Chart>
  );
}
