import type { ReactNode } from "react";
import { failureModes, idsOf, kindNamed } from "../../analysis/kinds/registry.ts";
import { shownValue } from "../../query/fields.ts";
import { groupPick } from "../../stats/groups.ts";
import { count, percent } from "../../stats/wording.ts";
import { Chart } from "../charts/Chart.tsx";
import type { Column } from "../charts/FigureTable.tsx";
import { useFigure } from "../state/queries.ts";
import { NEEDS_SCORES } from "./needs.tsx";

const MAX_K = 4;

const COLUMNS: Column[] = [
  ...["Model", "Task", "Condition"].map((name) => ({ name })),
  { name: "n", format: count },
  ...["Accuracy", "Aptitude", "Unreliability"].map((name) => ({ name, format: (value: number) => percent(value, 1) })),
  { name: `pass^1 to ${MAX_K}` },
  ...idsOf(failureModes()).map((kind) => ({ name: kindNamed(kind).title, format: percent })),
];

export function Groups(): ReactNode {
  const query = useFigure("groups");
  const rows = query.data?.map((group) => ({
    pick: groupPick(group),
    cells: [
      shownValue(group.model),
      shownValue(group.task),
      group.condition ?? group.file,
      group.conversations,
      group.performance,
      group.aptitude,
      group.unreliability,
      group.passHatK
        .slice(0, MAX_K)
        .map((chance) => chance.toFixed(3))
        .join(", ") || null,
      ...idsOf(failureModes()).map((kind) => group.modes[kind] ?? null),
    ],
  }));
  return (
    <Chart
      title="Every group"
      about="Each model, task and condition. A mode's column is the share of conversations that have it, of those where it could occur. A dash means that the data cannot tell."
      query={query}
      figures={rows && { columns: COLUMNS, rows }}
      needs={NEEDS_SCORES}
    />
  );
}
