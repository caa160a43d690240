import type { UseQueryResult } from "@tanstack/react-query";
import { mean } from "d3-array";
import type { ReactNode } from "react";
import type { LossPlot } from "../../stats/remedies/loss.ts";
import { PUBLISHED_LOSSES } from "../../stats/remedies/published.ts";
import type { Remedies } from "../../stats/remedies/remedies.ts";
import { count, listed, points } from "../../stats/wording.ts";
import { Chart, type ChartProps } from "../charts/Chart.tsx";
import type { Figures } from "../charts/FigureTable.tsx";
import { LinePlot } from "../charts/LinePlot.tsx";
import { useLabNeeds } from "./needs.tsx";

const format = (loss: number): string => points(loss).replace("+", "");

const PUBLISHED_LEVEL = mean(PUBLISHED_LOSSES, ({ loss }) => loss) ?? 0;
const PUBLISHED_LABEL = `Published, overall: mean of ${listed(PUBLISHED_LOSSES.map(({ model }) => model))}`;

function figuresOf({ xs, series }: LossPlot, x: string): Figures {
  return {
    columns: [
      ...["Series", x, "Against"].map((name) => ({ name })),
      ...["Loss", "95% low", "95% high"].map((name) => ({ name, format })),
      ...["Instructions", "Conversations"].map((name) => ({ name, format: count })),
    ],
    rows: series.flatMap(({ name, marks }) =>
      marks
        .toSorted((a, b) => xs.indexOf(a.x) - xs.indexOf(b.x))
        .map((mark) => ({
          cells: [name, mark.x, mark.baseline, mark.value, mark.low, mark.high, mark.instructions, mark.n],
          pick: mark.pick,
        })),
    ),
  };
}

function LossChart({ plot, x, ...frame }: Omit<ChartProps, "figures"> & { plot?: LossPlot; x: string }): ReactNode {
  return (
    <Chart {...frame} figures={plot && figuresOf(plot, x)}>
      {plot && (
        <LinePlot
          plot={plot}
          axes={{ x, y: "Points lost", format }}
          published={{ label: PUBLISHED_LABEL, values: plot.xs.map(() => PUBLISHED_LEVEL) }}
        />
      )}
    </Chart>
  );
}

export function LossByShards({ query }: { query: UseQueryResult<Remedies> }): ReactNode {
  return (
    <LossChart
      title="Loss by number of shards"
      about="Single-turn less multi-turn accuracy, in percentage points. Published: the loss appears from two shards on."
      x="Shards"
      query={query}
      plot={query.data?.byShards}
      needs={useLabNeeds(
        "This needs the number of shards, and a single-turn baseline",
        <>
          Add the instruction file that the runs came from, give each run <code>metadata.shards</code>, or name
          conditions <code>gradual-2</code>, <code>gradual-3</code> and so on.
        </>,
      )}
      caution="Along a sharded line the instructions differ, and longer ones may be harder. A gradual-N line cuts the same instructions into N turns, so it shows the effect of the cutting alone."
    />
  );
}

export function LossByTemperature({ query }: { query: UseQueryResult<Remedies> }): ReactNode {
  return (
    <LossChart
      title="Loss by temperature"
      about="The same loss at each of the assistant's temperatures. Published: temperature 0 does not remove it."
      x="Temperature"
      query={query}
      plot={query.data?.byTemperature}
      needs={useLabNeeds(
        "This needs two temperatures, and a single-turn baseline",
        <>
          Give each run <code>metadata.temperature</code>, or end its condition as in <code>sharded-at0.5-ut1.0</code>.
        </>,
      )}
      caution="A point with no single-turn runs at its own temperature is set against those at another. The table names each baseline."
    />
  );
}
