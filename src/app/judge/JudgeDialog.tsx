import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { JudgeSetup } from "../../lab/judge/judge.ts";
import { describeEstimate } from "../../lab/judge/wording.ts";
import { hostOf } from "../../lab/model/endpoint.ts";
import { counted } from "../../stats/wording.ts";
import { runJudge } from "../../store/client.ts";
import type { Listing } from "../../store/workspace.ts";
import { EndpointFields, PaceFields } from "../lab/EndpointFields.tsx";
import { endpointOf, useEndpointForm } from "../lab/endpoint.ts";
import { Field } from "../lab/Field.tsx";
import { startJudging } from "../state/judging.ts";
import { describeFailure } from "../state/notices.ts";
import { useWorkspace } from "../state/queries.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { type JudgeForm, useJudgeForm } from "./form.ts";

function PriceField({ label, name }: { label: string; name: keyof JudgeForm }): ReactNode {
  const value = useJudgeForm((form) => form[name]);
  const onChange = (typed: string): void => void useJudgeForm.setState({ [name]: typed });
  return <Field label={label} type="number" min={0} step="any" value={value} onChange={onChange} />;
}

const TYPING_PAUSE_MS = 300;

export function JudgeDialog({ subject, onClose }: { subject: Listing | string; onClose(): void }): ReactNode {
  const form = useJudgeForm();
  const [typedBudget, setTypedBudget] = useState<string | null>(null);
  const addresses = useWorkspace(["addresses", subject], (workspace) => workspace.addresses(subject)).data;
  const server = useEndpointForm();
  const endpoint = endpointOf(server);
  const host = hostOf(endpoint.baseUrl);
  const setup: JudgeSetup = { endpoint, rubric: form.rubric.trim() || null };
  const { data: estimate, error } = useQuery({
    queryKey: ["estimate", subject, endpoint.baseUrl, endpoint.model, setup.rubric],
    enabled: addresses !== undefined,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      return runJudge((judge) => judge.estimate(addresses ?? [], setup), signal);
    },
  });
  const prices =
    form.inputPrice && form.outputPrice ? { input: Number(form.inputPrice), output: Number(form.outputPrice) } : null;
  const budget = typedBudget ?? String(estimate?.budget ?? "");
  const start = (): void => {
    if (addresses)
      startJudging(addresses, { ...setup, budget: Number(budget), concurrency: Number(server.concurrency) });
  };
  return (
    <Dialog
      title={`Ask a model to judge ${addresses ? counted(addresses.length, "conversation") : ""}`}
      onClose={onClose}
      onSubmit={start}
      actions={
        <button type="submit" className="button primary" disabled={!estimate || !host}>
          Start
        </button>
      }
    >
      <p className="muted">
        It looks for the same kinds of failure, and reads the policy to name a cause where a failed run has none. Its
        findings stand beside the built-in ones, and each must quote the transcript.
      </p>
      <EndpointFields />
      <label>
        Rubric, to score the conversations that have no score (optional)
        <textarea
          rows={3}
          placeholder="1 if the user got what they asked for, with nothing made up; otherwise 0."
          value={form.rubric}
          onChange={({ target }) => useJudgeForm.setState({ rubric: target.value })}
        />
      </label>
      <div className="dialog-fields">
        <PriceField label="$ per million in" name="inputPrice" />
        <PriceField label="$ per million out" name="outputPrice" />
        <Field label="Token budget" type="number" min={0} required value={budget} onChange={setTypedBudget} />
        <PaceFields />
      </div>
      <div className="dialog-summary" role="status">
        <strong>
          {estimate ? describeEstimate(estimate, prices) : error ? describeFailure(error) : "Estimating…"}
        </strong>
        <p>
          {host
            ? `The transcripts go to ${host}, and nowhere else.`
            : "Name a server, starting with http:// or https://."}
        </p>
      </div>
    </Dialog>
  );
}
