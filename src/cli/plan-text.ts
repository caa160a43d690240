import type { Estimate } from "../stats/intervals.ts";
import type { PlanFigures } from "../stats/planning/figures.ts";
import { PLAN_TASK_LABELS } from "../stats/planning/names.ts";
import { count, interval, percent, points, signed } from "../stats/wording.ts";
import { printable, table } from "./terminal.ts";

const LEGEND =
  "In brackets: 95% intervals. A failure counts as the turn cap. Imagined: the score of the best dialogue that the first search found.";

const ratio = (value: number): string => value.toFixed(3);
const turns = (value: number): string => value.toFixed(1);

function shown(estimate: Estimate, format: (value: number) => string): string {
  return estimate.low === null ? format(estimate.value) : `${format(estimate.value)} (${interval(estimate, format)})`;
}

export function benchmarkText(all: PlanFigures[]): string {
  const sections = all.flatMap((figures) => {
    const { task, model, synthetic, leads } = figures;
    const title = printable(`${PLAN_TASK_LABELS[task].label}, ${model}${synthetic ? " (synthetic)" : ""}`);
    return [`${title}\n${armTable(figures)}`, ...(leads.length > 0 ? [leadTable(figures)] : [])];
  });
  return [...sections, LEGEND].join("\n\n");
}

function armTable({ task, arms }: PlanFigures): string {
  const hasPrice = task === "bargaining";
  const rows = arms.map((arm) => [
    arm.condition,
    count(arm.dialogues),
    shown(arm.success, percent),
    shown(arm.turns, turns),
    ...(hasPrice ? [shown(arm.score, ratio)] : []),
    arm.imagined ? (hasPrice ? ratio : percent)(arm.imagined.value) : "–",
  ]);
  return table(["Condition", "n", "Success", "Turns", ...(hasPrice ? ["Sale-to-list"] : []), "Imagined"], rows, 1);
}

function leadTable({ task, leads }: PlanFigures): string {
  const hasPrice = task === "bargaining";
  const rows = leads.map((lead) => [
    lead.baseline,
    count(lead.pairs),
    shown(lead.success, points),
    shown(lead.turns, (value) => signed(value, turns)),
    ...(hasPrice
      ? [shown(lead.score, (value) => signed(value, ratio)), lead.relative === null ? "–" : `${points(lead.relative)}%`]
      : []),
  ]);
  return table(
    ["nrpa against", "Pairs", "Success, points", "Turns", ...(hasPrice ? ["Sale-to-list", "Relative"] : [])],
    rows,
    1,
  );
}
