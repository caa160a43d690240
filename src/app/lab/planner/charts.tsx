import { max, sort } from "d3-array";
import type { ReactNode } from "react";
import { MANNERS, USER_TYPES } from "../../../lab/planner/portrait/user-types.ts";
import { METADATA_PREFIX } from "../../../query/fields.ts";
import type { Estimate } from "../../../stats/intervals.ts";
import type { PlanArm, PlanFigures } from "../../../stats/planning/figures.ts";
import { PLAN_TASK_LABELS } from "../../../stats/planning/names.ts";
import { counted } from "../../../stats/wording.ts";
import type { ChartProps } from "../../charts/Chart.tsx";
import { PanelChart, type Point } from "./PanelChart.tsx";
import { labelOf, mainMeasureOf, measuresOf } from "./wording.ts";

interface Props {
  figures: PlanFigures;
  query: ChartProps["query"];
}

const NO_DIALOGUES = { title: "No dialogues", how: "None of the benchmark's dialogues is in view." };

function pointOf({ filter, dialogues, condition }: PlanArm, estimate: Estimate): Point {
  return {
    ...estimate,
    pick: filter,
    basis: counted(dialogues, "dialogue"),
    look: condition === "nrpa" ? "own" : undefined,
  };
}

export function Methods({ figures: { task, arms, synthetic }, query }: Props): ReactNode {
  const price =
    task === "bargaining"
      ? " Sale-to-list is 1 at the buyer's target price, and 0 at the list price or with no deal."
      : "";
  return (
    <PanelChart
      title="The planner and its baselines"
      about={`Success: ${PLAN_TASK_LABELS[task].success.replace(/^T/, "t")} A failure counts as the turn cap.${price} Each bar is a 95% interval.`}
      query={query}
      synthetic={synthetic}
      needs={NO_DIALOGUES}
      rowsAre="Method"
      rows={arms.map(({ condition, filter }) => ({ name: labelOf(condition), pick: filter }))}
      panels={measuresOf(task).map((measure) => ({
        ...measure,
        hint: `${measure.better} is better`,
        points: arms.map((arm) => pointOf(arm, arm[measure.name])),
      }))}
    />
  );
}

export function Leads({ figures: { task, leads, filter, synthetic }, query }: Props): ReactNode {
  const paired = leads.map((lead) => ({ ...lead, pick: { ...filter, condition: ["nrpa", lead.baseline] } }));
  return (
    <PanelChart
      title="The planner's lead, paired by user"
      about="The planner less each baseline, with the same user in the same scenario. A bar that crosses the dashed line may be chance."
      query={query}
      synthetic={synthetic}
      needs={{ title: "Nothing to pair", how: "Run the planner and a baseline on the same scenarios." }}
      rowsAre="Against"
      rows={paired.map(({ baseline, pick }) => ({ name: labelOf(baseline), pick }))}
      panels={measuresOf(task).map(({ name, title, better, formatGap }) => ({
        title,
        hint: `${name === "success" ? "In points. " : ""}${better === "Higher" ? "Right" : "Left"} of 0 favours the planner`,
        format: formatGap,
        spans: name === "turns" ? [-1, 1] : [-0.1, 0.1],
        isDifference: true,
        points: paired.map((lead) => ({
          ...lead[name],
          pick: lead.pick,
          basis: `${counted(lead.pairs, "pair")} of dialogues`,
          look: "own",
        })),
      }))}
    />
  );
}

export function Imagined({ figures: { task, arms, synthetic }, query }: Props): ReactNode {
  const measure = mainMeasureOf(task);
  const rows = arms.flatMap((arm) => {
    if (!arm.imagined) return [];
    const label = labelOf(arm.condition);
    return [
      {
        name: `${label}: imagined`,
        pick: arm.filter,
        point: { ...pointOf(arm, arm.imagined), look: "hollow" as const },
      },
      { name: `${label}: achieved`, pick: arm.filter, point: pointOf(arm, arm.score) },
    ];
  });
  return (
    <PanelChart
      title="Imagined beside achieved"
      about="Imagined is the best dialogue that the search found before its first move. It is the best of many tries with a made-up user, so only the achieved figure is a result."
      query={query}
      synthetic={synthetic}
      needs={{ title: "Nothing was imagined", how: "Run a method that plans." }}
      rowsAre="Method"
      rows={rows}
      panels={[{ ...measure, points: rows.map(({ point }) => point) }]}
    />
  );
}

function nameOf(userType: string): string {
  const known = USER_TYPES.find(({ trait, style }) => userType.includes(trait) && userType.includes(style));
  return known ? `${MANNERS[known.trait].name}, ${MANNERS[known.style].name.toLowerCase()}` : userType;
}

export function UserTypes({ figures: { task, arms, userTypes, filter, synthetic }, query }: Props): ReactNode {
  const measure = mainMeasureOf(task);
  const named = userTypes.map((type) => ({
    arms: type.arms,
    name: `${nameOf(type.userType)} (${max(type.arms, ({ dialogues }) => dialogues)})`,
    pick: { ...filter, [`${METADATA_PREFIX}user_type`]: [type.userType] },
  }));
  const types = sort(named, ({ name }) => name);
  return (
    <PanelChart
      title={`${measure.title} by type of user`}
      about="A type is the trait that stands out in someone, and how they decide. In brackets are its dialogues under each method. A dot with no bar rests on too few to trust."
      query={query}
      synthetic={synthetic}
      needs={NO_DIALOGUES}
      rowsAre="Type of user"
      rows={types}
      panels={arms.map(({ condition }) => ({
        ...measure,
        title: labelOf(condition),
        points: types.map((type) => {
          const arm = type.arms.find((one) => one.condition === condition);
          return arm && pointOf(arm, arm.score);
        }),
      }))}
    />
  );
}
