import type { ReactNode } from "react";
import { kindNamed } from "../../analysis/kinds/registry.ts";
import type { KindFigures, Side } from "../../stats/costs.ts";
import { count, counted, interval, percent, points } from "../../stats/wording.ts";
import { KindIcon, kindColour } from "../kinds.tsx";
import { type Axis, IntervalChart, type IntervalRow, type Point } from "./IntervalChart.tsx";

const AXES: Axis[] = [
  { title: "Conversations", domain: [0, 1], format: null },
  { title: "Accuracy, by the text's findings", domain: [0, 1], format: null },
];

/** How common each mode is, and accuracy with and without it. */
export function CostChart({ kinds, scored }: { kinds: KindFigures[]; scored: boolean }): ReactNode {
  const rows = kinds.map((figures) => rowOf(figures, scored));
  return <IntervalChart label="Cost of each mode" axes={AXES} rows={rows} noteTitles={["Difference (95% interval)"]} />;
}

function rowOf({ kind, share: { rate, flagged, applicable }, cost }: KindFigures, scored: boolean): IntervalRow {
  const name = kindNamed(kind).title;
  const side = (label: string, { accuracy, conversations, pick }: Side, fill: string): Point => ({
    value: accuracy,
    fill,
    label: `${percent(accuracy)} ${label.toLowerCase()}, n = ${count(conversations)}`,
    mark: {
      pick,
      lines: [
        `${label} ${name.toLowerCase()}`,
        `Accuracy: ${percent(accuracy)}`,
        counted(conversations, "conversation"),
      ],
    },
  });
  const share: Point | null = rate && {
    value: rate.value,
    fill: kindColour(kind),
    label: `${percent(rate.value)}, ${count(flagged)} of ${count(applicable)}`,
    mark: {
      pick: { [flagged > 0 ? "mode" : "checked"]: [kind] },
      lines: [name, `${percent(rate.value)} of conversations (95% interval: ${interval(rate)})`],
    },
  };
  const { low = null, high = null } = cost?.difference ?? {};
  const clear = low !== null && high !== null && (high < 0 || low > 0);
  const doubt = clear || low === null ? "" : ", not clear";
  return {
    name,
    icon: <KindIcon kind={kind} />,
    detail: `The assistant ${kindNamed(kind).description}.`,
    look: clear ? undefined : "unsure",
    cells: [
      share ? [share] : "Cannot occur here",
      cost
        ? [side("With", cost.with, kindColour(kind)), side("Without", cost.without, "var(--line-strong)")]
        : scored
          ? "Needs scored runs both with and without it"
          : "Needs scores",
    ],
    notes: [cost ? [`${points(cost.difference.value)} points`, interval(cost.difference, points) + doubt] : ""],
  };
}
