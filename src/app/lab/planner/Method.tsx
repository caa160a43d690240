import type { ReactNode } from "react";
import { MOST_LEVELS, searchSize } from "../../../lab/planner/experiment.ts";
import { PLAN_CONDITION_LABELS, PLAN_CONDITIONS } from "../../../stats/planning/names.ts";
import { counted } from "../../../stats/wording.ts";
import { Section } from "../../settings/Section.tsx";
import { EndpointFields } from "../EndpointFields.tsx";
import { Choice, SetupField } from "../setup/fields.tsx";
import { Place } from "../setup/Place.tsx";
import type { Plan } from "../setup/plan.ts";
import { needsServer, usePlannerForm } from "./form.ts";

export function Players(): ReactNode {
  const form = usePlannerForm();
  return (
    <Section
      title="Assistant and users"
      about="Each run of a scenario meets another of 20 types of user. The assistant learns of them only from what they say. A script needs no key, and says nothing about real models or people."
    >
      <div className="row wrapping">
        <span className="row">
          Assistant <Place label="Assistant" of={usePlannerForm} name="where" />
        </span>
        <span className="row">
          Users <Place label="Users" of={usePlannerForm} name="users" />
        </span>
      </div>
      {needsServer(form) && <EndpointFields />}
      <div className="dialog-fields">
        {form.where === "server" && form.users === "server" && (
          <SetupField of={usePlannerForm} label="Users' model" name="userModel" placeholder="The same" />
        )}
        <SetupField of={usePlannerForm} label="Runs of each" name="runs" type="number" min={1} required />
        <SetupField of={usePlannerForm} label="Turn cap" name="maxTurns" type="number" min={1} required />
        {needsServer(form) && (
          <SetupField of={usePlannerForm} label="Tokens a reply" name="maxTokens" type="number" min={1} required />
        )}
        <SetupField of={usePlannerForm} label="Seed" name="seed" type="number" min={0} required />
      </div>
    </Section>
  );
}

export function Search({ plan }: { plan: Plan | string }): ReactNode {
  const size = typeof plan !== "string" && plan.setup.kind === "planner" ? searchSize(plan.setup.experiment) : null;
  return (
    <Section
      title="Methods"
      about="The planner and its three baselines. Each that imagines gets the same budget, and plans again every turn."
    >
      <div className="lab-choices">
        {PLAN_CONDITIONS.map((name) => {
          const { label, explanation } = PLAN_CONDITION_LABELS[name];
          return (
            <Choice key={name} of={usePlannerForm} name="conditions" value={name} label={label} about={explanation} />
          );
        })}
      </div>
      <div className="dialog-fields">
        <SetupField
          of={usePlannerForm}
          label="Level"
          name="level"
          type="number"
          min={1}
          max={MOST_LEVELS}
          placeholder={String(size?.level ?? "")}
        />
        <SetupField
          of={usePlannerForm}
          label="Iterations"
          name="iterations"
          type="number"
          min={1}
          placeholder={String(size?.iterations ?? "")}
        />
        <SetupField
          of={usePlannerForm}
          label="Imagined exchanges a turn, at most"
          name="calls"
          type="number"
          min={1}
          placeholder="No limit"
        />
      </div>
      <p className="muted">
        Level 1 imagines one dialogue in each iteration. Each level above runs the one below it that many times.
        {size && ` That is up to ${counted(size.iterations ** size.level, "imagined dialogue")} before each turn.`}
      </p>
    </Section>
  );
}
