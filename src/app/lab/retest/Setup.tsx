import { diffLines } from "diff";
import { type ReactNode, useMemo } from "react";
import { Link } from "react-router";
import { isJudged } from "../../../lab/retest/plan.ts";
import { describeSet } from "../../../lab/retest/wording.ts";
import type { KeptTests } from "../../../store/lab/stored.ts";
import { Section } from "../../settings/Section.tsx";
import { Segmented } from "../../ui/controls.tsx";
import { EndpointFields } from "../EndpointFields.tsx";
import { useEndpointForm } from "../endpoint.ts";
import { SetupField } from "../setup/fields.tsx";
import { SetupFrame } from "../setup/SetupFrame.tsx";
import { useRetestForm } from "./form.ts";
import { chosenOf, planOf } from "./plan.ts";
import { SetPicker, WithSet } from "./Sets.tsx";
import { testsPath } from "./sets.ts";

const EDITS = [
  ["add", "Add to it"],
  ["replace", "Edit it"],
  ["none", "Leave it"],
] as const;

export function Setup(): ReactNode {
  return <WithSet>{(set) => <SetupOf set={set} />}</WithSet>;
}

function SetupOf({ set }: { set: KeptTests }): ReactNode {
  const form = useRetestForm();
  const server = useEndpointForm();
  const chosen = useMemo(() => chosenOf(set), [set]);
  const models = [...new Set(set.tests.flatMap(({ from }) => from?.model ?? []))];
  const plan = useMemo(() => planOf(form, server, chosen), [form, server, chosen]);
  const origin = models.length > 0 ? ` The runs were recorded with ${models.slice(0, 3).join(", ")}.` : "";
  return (
    <SetupFrame form={form} edit={useRetestForm.setState} plan={plan} onServer>
      <Section title="Tests" about={describeSet(set)}>
        <div className="row links">
          <SetPicker set={set} />
          <Link to={testsPath(set.id)}>Read the tests</Link>
        </div>
      </Section>
      <Section title="System prompt" about="The unchanged prompt is always run beside yours, as the control.">
        <Segmented
          label="What to do with the prompt"
          value={form.edit}
          options={EDITS}
          onChange={(edit) => useRetestForm.setState({ edit })}
        />
        {form.edit === "add" && (
          <label>
            Added to the end of each test's prompt
            <textarea
              className="tall"
              value={form.addition}
              onChange={({ target }) => useRetestForm.setState({ addition: target.value })}
            />
          </label>
        )}
        {form.edit === "replace" && <PromptEditor id={set.id} recorded={chosen.recorded} />}
      </Section>
      <Section title="Model" about={`Any model on a server that speaks OpenAI's chat API.${origin}`}>
        <EndpointFields />
        <div className="dialog-fields">
          <SetupField
            of={useRetestForm}
            label="The control's model, to compare two"
            name="controlModel"
            placeholder="The same"
          />
          {set.tests.some(isJudged) && (
            <SetupField of={useRetestForm} label="Judge" name="judge" placeholder="The control's" />
          )}
        </div>
        <div className="dialog-fields">
          <SetupField of={useRetestForm} label="Runs of each" name="runs" type="number" min={1} required />
          <SetupField of={useRetestForm} label="Temperature" name="temperature" inputMode="decimal" required />
          <SetupField of={useRetestForm} label="Tokens a reply" name="maxTokens" type="number" min={1} required />
        </div>
      </Section>
    </SetupFrame>
  );
}

function PromptEditor({ id, recorded }: { id: string; recorded: string }): ReactNode {
  const text = useRetestForm(({ prompts }) => prompts[id]) ?? recorded;
  const write = (typed: string): void =>
    useRetestForm.setState(({ prompts }) => ({ prompts: { ...prompts, [id]: typed } }));
  const changes = diffLines(`${recorded}\n`, `${text}\n`).filter(
    ({ added, removed, value }) => (added || removed) && value.trim(),
  );
  return (
    <>
      <label>
        The new system prompt
        <textarea className="tall" value={text} onChange={({ target }) => write(target.value)} />
      </label>
      {changes.length > 0 && (
        <section className="prompt-changes" aria-label="Your changes">
          {changes.map(({ added, value }, at) =>
            added ? <ins key={at}>{value.trim()}</ins> : <del key={at}>{value.trim()}</del>,
          )}
          <button type="button" className="link" onClick={() => write(recorded)}>
            Go back to the recorded prompt
          </button>
        </section>
      )}
    </>
  );
}
