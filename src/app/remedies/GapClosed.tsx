import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { shownValue } from "../../query/fields.ts";
import type { Estimate } from "../../stats/intervals.ts";
import type { Closure } from "../../stats/remedies/gap.ts";
import { PUBLISHED_CLOSURES } from "../../stats/remedies/published.ts";
import type { Remedies } from "../../stats/remedies/remedies.ts";
import { count, listed, percent, points, signed } from "../../stats/wording.ts";
import { Chart } from "../charts/Chart.tsx";
import type { Column, Figures } from "../charts/FigureTable.tsx";
import { ConditionChoice } from "./ConditionChoice.tsx";
import { GapDrawing } from "./GapDrawing.tsx";
import { useLabNeeds } from "./needs.tsx";
import { share, whatIsLacking, whyNoShare } from "./wording.ts";

const withInterval = (name: string, format: Column["format"]): Column[] =>
  [name, `${name}, low`, `${name}, high`].map((one) => ({ name: one, format }));

const COLUMNS: Column[] = [
  ...["Model", "Remedy", "Single-turn", "No remedy"].map((name) => ({ name })),
  ...withInterval("Gap closed", share),
  ...withInterval("Gap", points),
  ...withInterval("Gain", points),
  ...withInterval("Extra tokens", signed),
  ...["Instructions", "Conversations"].map((name) => ({ name, format: count })),
  { name: "Note" },
];

function cellsOf(figure: Estimate | null | undefined): (number | null)[] {
  return [figure?.value ?? null, figure?.low ?? null, figure?.high ?? null];
}

function figuresOf(closures: Closure[]): Figures {
  const rows = closures.map((one) => ({
    pick: one.pick,
    cells: [
      ...[shownValue(one.model), one.remedy, one.baseline, one.sharded],
      ...[one.closed, one.gap, one.gain, one.tokens?.extra].flatMap(cellsOf),
      ...[one.instructions, one.conversations, one.closed ? null : whyNoShare(one)],
    ],
  }));
  return { columns: COLUMNS, rows };
}

const PUBLISHED = listed(PUBLISHED_CLOSURES.map((one) => `${one.remedy} ${percent(one.closed)} on ${one.model}`));

export function GapClosed({ query }: { query: UseQueryResult<Remedies> }): ReactNode {
  const { closures, lacking = [], choices } = query.data ?? {};
  const lacks = whatIsLacking(lacking);
  const canStandIn = lacking.some((one) => one.lacks.join() === "sharded") && (choices?.sharded.length ?? 0) > 1;
  const missing = `${lacks}${canStandIn ? " Under “No remedy”, another condition can stand in for sharded." : ""}`;
  const needs = useLabNeeds(
    "This needs the same instructions single-turn, sharded and with a remedy",
    missing || "Runs are paired by their task id, and these have none.",
  );
  return (
    <Chart
      title="Share of the gap closed"
      about={
        <>
          The gap is single-turn accuracy less sharded accuracy. At 0% a remedy does no better than sharded, and at 100%
          it does as well as a single turn. {closures?.length === 0 && `Published: ${PUBLISHED}.`}
        </>
      }
      query={query}
      controls={<ConditionChoice name="sharded" label="No remedy" usual="Plain sharded" remedies={query.data} />}
      figures={closures && figuresOf(closures)}
      needs={needs}
      caution={missing}
    >
      {closures && <GapDrawing closures={closures} />}
    </Chart>
  );
}
