import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { hostOf } from "../../../lab/model/endpoint.ts";
import { count, counted } from "../../../stats/wording.ts";
import { SyntheticBadge } from "../../ui/states.tsx";
import { PaceFields } from "../EndpointFields.tsx";
import { Field } from "../Field.tsx";
import type { CommonForm } from "./form.ts";
import type { Plan } from "./plan.ts";

export interface FrameProps {
  form: CommonForm;
  edit(change: Partial<CommonForm>): void;
  /** Text where the form is not ready. */
  plan: Plan | string;
  onServer: boolean;
}

export function Summary({ form, edit, plan, onServer, starting }: FrameProps & { starting: boolean }): ReactNode {
  const ready = typeof plan === "string" ? null : plan;
  return (
    <section className="card" aria-label="Before you start">
      <h2>Before you start</h2>
      <div className="dialog-summary" role="status">
        {typeof plan === "string" ? plan : <Estimate {...plan} />}
      </div>
      {ready?.cautions.map((caution) => (
        <p key={caution} className="lab-caution">
          {caution}
        </p>
      ))}
      {onServer && (
        <div className="dialog-fields">
          <Field
            label="Token budget"
            value={form.budget}
            onChange={(budget) => edit({ budget })}
            type="number"
            min={0}
            placeholder={ready ? count(ready.estimate.budget) : ""}
          />
          <PaceFields />
        </div>
      )}
      <Field
        label="Name of the dataset"
        placeholder={ready?.name}
        value={form.name}
        onChange={(name) => edit({ name })}
      />
      <button type="submit" className="button primary" disabled={!ready || starting}>
        <Play size={14} /> Start
      </button>
    </section>
  );
}

function Estimate({ setup: { experiment }, estimate, size, supposing }: Plan): ReactNode {
  const { baseUrl } = experiment;
  const { conversations, calls, inputTokens, outputTokens } = estimate;
  const budget = experiment.budget ?? estimate.budget;
  return (
    <>
      <p>
        <strong>{counted(conversations, "conversation")}</strong>, {size}.
      </p>
      {baseUrl === null ? (
        <p>
          <SyntheticBadge /> No call is made, and nothing leaves this browser.
        </p>
      ) : (
        <>
          <p>
            About <strong>{counted(calls, "call")}</strong>, with {count(inputTokens)} tokens in and{" "}
            {count(outputTokens)} out, {supposing}. It never passes {counted(budget, "token")}
            {budget < inputTokens + outputTokens ? ", so it may stop early." : "."}
          </p>
          <p>
            The text goes to <strong>{hostOf(baseUrl)}</strong>, and nowhere else.
          </p>
        </>
      )}
    </>
  );
}
