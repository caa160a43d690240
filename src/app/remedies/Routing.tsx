import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { shownValue } from "../../query/fields.ts";
import type { Remedies } from "../../stats/remedies/remedies.ts";
import { type Contender, FALSE_WINNERS, type Route } from "../../stats/remedies/routing.ts";
import { count, interval, listed, percent, points } from "../../stats/wording.ts";
import { Chart } from "../charts/Chart.tsx";
import type { Column } from "../charts/FigureTable.tsx";
import { ConditionChoice } from "./ConditionChoice.tsx";
import { useLabNeeds } from "./needs.tsx";

const COLUMNS: Column[] = [
  ...["Task", "Holds up best", "Accuracy (points against single-turn)"].map((name) => ({ name })),
  { name: "Lead", format: points },
  { name: "95% interval" },
  ...["Instructions", "Conversations"].map((name) => ({ name, format: count })),
];

function verdict({ decided, contenders }: Route): string {
  const standing = contenders.filter(({ beaten }) => !beaten).map(({ model }) => shownValue(model));
  if (decided) return listed(standing);
  return standing.length === contenders.length
    ? "The data cannot tell"
    : `The data cannot tell: ${standing.join(" or ")}`;
}

function standingOf({ model, accuracy, loss }: Contender): string {
  return `${shownValue(model)} ${percent(accuracy)}${loss === null ? "" : ` (${points(-loss)})`}`;
}

export function Routing({ query }: { query: UseQueryResult<Remedies> }): ReactNode {
  const routes = query.data?.routes;
  const rows = routes?.map((route) => ({
    pick: route.pick,
    cells: [
      `${shownValue(route.task)}${route.synthetic ? " (synthetic)" : ""}`,
      verdict(route),
      route.contenders.map(standingOf).join("\n"),
      route.lead.value,
      interval(route.lead, points),
      route.instructions,
      route.conversations,
    ],
  }));
  const leftOut = routes?.flatMap(({ task, leftOut }) =>
    leftOut.map((model) => `${shownValue(model)} on ${shownValue(task)}`),
  );
  const condition = routes?.[0]?.condition;
  return (
    <Chart
      title="Which model for which task"
      about={`Accuracy under ${condition ?? "one multi-turn condition"}, on the instructions that all the models ran. One is named only if it beats each of the others by more than luck would give the best of several: the chance of a wrong name is at most ${percent(FALSE_WINNERS)} on each task. The lead is of the first over the second, in points, and its interval makes no such allowance.`}
      query={query}
      controls={<ConditionChoice name="routed" label="Condition" remedies={query.data} />}
      figures={rows && { columns: COLUMNS, rows }}
      needs={useLabNeeds(
        "This needs two models on the same instructions",
        "They must have run them over several turns, under a condition of the same name.",
      )}
      caution={leftOut?.length ? `Left out, with too few of the same instructions: ${listed(leftOut)}.` : undefined}
    />
  );
}
