import { type FormEvent, type ReactNode, useState } from "react";
import { hostOf } from "../../../lab/model/endpoint.ts";
import { count, counted } from "../../../stats/wording.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import { KeyFields } from "../EndpointFields.tsx";
import { useEndpointForm } from "../endpoint.ts";
import { Field } from "../Field.tsx";
import { resumeRun } from "./control.ts";

/** Goes on with a run, perhaps with another key or other limits. */
export function Resume({ run }: { run: Run }): ReactNode {
  const { experiment, spent, total, finished } = run;
  const { baseUrl } = experiment;
  const [budget, setBudget] = useState(String(experiment.budget ?? 0));
  const [concurrency, setConcurrency] = useState(String(experiment.concurrency));
  const [timeout, setTimeLimit] = useState(String(experiment.timeoutSeconds));
  const sameServer = useEndpointForm((form) => form.baseUrl.trim() === baseUrl);
  const tokens = spent.inputTokens + spent.outputTokens;
  const resume = (event: FormEvent): void => {
    event.preventDefault();
    resumeRun(run, { budget: Number(budget), concurrency: Number(concurrency), timeoutSeconds: Number(timeout) });
  };
  return (
    <form className="lab-form resume" aria-label="Resume" onSubmit={resume}>
      {baseUrl !== null && (
        <>
          <div className="dialog-fields">
            <Field label="Token budget" type="number" min={0} required value={budget} onChange={setBudget} />
            <Field
              label="Calls at once"
              type="number"
              min={1}
              max={64}
              required
              value={concurrency}
              onChange={setConcurrency}
            />
            <Field label="Time-out, s" type="number" min={1} required value={timeout} onChange={setTimeLimit} />
          </div>
          {sameServer ? (
            <KeyFields />
          ) : (
            <p className="muted">
              The set-up names another server, so its key is not sent.{" "}
              <button type="button" className="link" onClick={() => useEndpointForm.setState({ baseUrl, apiKey: "" })}>
                Enter a key for {hostOf(baseUrl)}
              </button>
            </p>
          )}
        </>
      )}
      <div className="row">
        <button type="submit" className="button primary">
          Resume
        </button>
        <span className="muted">
          {counted(total - finished, "conversation")} to go
          {baseUrl !== null && ` at ${hostOf(baseUrl)}`}
          {tokens > 0 &&
            finished > 0 &&
            `: about ${count((tokens / finished) * total)} tokens in all, at the rate so far`}
          . No finished one is repeated.
        </span>
      </div>
    </form>
  );
}
