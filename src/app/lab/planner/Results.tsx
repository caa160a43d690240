import type { ReactNode } from "react";
import { Link } from "react-router";
import { shownValue } from "../../../query/fields.ts";
import type { PlanFigures } from "../../../stats/planning/figures.ts";
import { PLAN_TASK_LABELS } from "../../../stats/planning/names.ts";
import { useFigure } from "../../state/queries.ts";
import { useView } from "../../state/view.ts";
import { Select } from "../../ui/controls.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Finding } from "../runs/Finding.tsx";
import { Imagined, Leads, Methods, UserTypes } from "./charts.tsx";
import { levelsOf, standingOf } from "./wording.ts";

export function Results(): ReactNode {
  const { option, href, update } = useView();
  const query = useFigure("planning");
  return (
    <Loaded query={query}>
      {(all) => {
        const severalModels = all.some(({ model }) => model !== all[0]?.model);
        const nameOf = ({ task, model }: PlanFigures): string =>
          PLAN_TASK_LABELS[task].label + (severalModels ? ` · ${shownValue(model)}` : "");
        const figures = all.find((one) => nameOf(one) === option("benchmark")) ?? all[0];
        if (!figures) return <Empty title="None of the benchmark's dialogues is in view" />;
        const choice = (
          <Select
            label="Task"
            value={nameOf(figures)}
            options={all.map(nameOf).map((name) => [name, name])}
            onChange={(benchmark) => update({ options: { benchmark } })}
          />
        );
        return (
          <>
            <Finding
              lead={`${nameOf(figures)}: ${standingOf(figures)}.`}
              synthetic={figures.synthetic}
              controls={all.length > 1 && choice}
            >
              <p>{levelsOf(figures)}</p>
              {all
                .filter((other) => other !== figures)
                .map((other) => (
                  <p key={nameOf(other)} className="muted">
                    <Link to={href("/lab", { options: { benchmark: nameOf(other) } })}>{nameOf(other)}</Link>:{" "}
                    {standingOf(other)}.
                  </p>
                ))}
            </Finding>
            <Methods figures={figures} query={query} />
            <Leads figures={figures} query={query} />
            <Imagined figures={figures} query={query} />
            <UserTypes figures={figures} query={query} />
          </>
        );
      }}
    </Loaded>
  );
}
