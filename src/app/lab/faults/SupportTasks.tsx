import { groups } from "d3-array";
import type { ReactNode } from "react";
import { TASKS } from "../../../lab/faults/tasks/tasks.ts";
import { counted } from "../../../stats/wording.ts";
import { Section } from "../../settings/Section.tsx";
import { Checkbox } from "../../ui/controls.tsx";
import { Choice } from "../setup/fields.tsx";
import { useFaultForm } from "./form.ts";

const AREAS = groups(TASKS, ({ area }) => area).map(([area, own]) => ({ area, ids: own.map(({ id }) => id) }));

export function SupportTasks(): ReactNode {
  const chosen = useFaultForm((form) => form.tasks);
  const traps = TASKS.filter(({ id, trap }) => trap && chosen.includes(id));
  const setAll = (ids: string[], on: boolean): void => {
    const others = chosen.filter((id) => !ids.includes(id));
    useFaultForm.setState({ tasks: on ? [...others, ...ids] : others });
  };
  return (
    <Section
      title="Tasks"
      about="Customers' requests, each judged by the state in which it leaves the API. A trap asks for something that the policy forbids."
    >
      <div className="row wrapping tasks">
        {AREAS.map(({ area, ids }) => {
          const { length } = ids.filter((id) => chosen.includes(id));
          return (
            <Checkbox key={area} checked={length > 0} onChange={(checked) => setAll(ids, checked)}>
              {area} <span className="muted">{length === ids.length ? length : `${length} of ${ids.length}`}</span>
            </Checkbox>
          );
        })}
        <span className="muted">{counted(traps.length, "trap")} among them</span>
      </div>
      <details>
        <summary>Choose one by one</summary>
        <div className="lab-choices wide">
          {TASKS.map(({ id, request, trap }) => (
            <Choice key={id} of={useFaultForm} name="tasks" value={id} about={trap ? `Trap: ${request}` : request} />
          ))}
        </div>
      </details>
    </Section>
  );
}
