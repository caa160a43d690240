import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { describeEstimate } from "../../lab/judge/wording.ts";
import { hostOf } from "../../lab/model/endpoint.ts";
import { counted } from "../../stats/wording.ts";
import { runJudge } from "../../store/client.ts";
import type { Asking } from "../../store/judge.ts";
import type { Address } from "../../store/model.ts";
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
  const rubric = useJudgeForm((form) => form.rubric);
  const addresses = useWorkspace(["addresses", subject], (workspace) => workspace.addresses(subject)).data;
  return (
    <AskingDialog
      verb="Ask a model to judge"
      about="It looks for the same kinds of failure, and reads the policy to name a cause where a failed run has none. Its findings stand beside the built-in ones, and each must quote the transcript."
      addresses={addresses}
      asked={{ rubric: rubric.trim() || null }}
      onClose={onClose}
    >
      <label>
        Rubric, to score the conversations that have no score (optional)
        <textarea
          rows={3}
          placeholder="1 if the user got what they asked for, with nothing made up; otherwise 0."
          value={rubric}
          onChange={({ target }) => useJudgeForm.setState({ rubric: target.value })}
        />
      </label>
    </AskingDialog>
  );
}

export function QuestionDialog({
  question,
  ...rest
}: { question: string } & Pick<Props, "addresses" | "onClose">): ReactNode {
  const about = `“${question}” A yes counts only with a quote that is in the transcript.`;
  return <AskingDialog verb="Ask a model about" about={about} asked={{ rubric: null, question }} {...rest} />;
}

interface Props {
  verb: string;
  about: string;
  addresses: Address[] | undefined;
  asked: Omit<Asking, "endpoint">;
  onClose(): void;
  children?: ReactNode;
}

/** Names the model, and shows the cost before any call. */
function AskingDialog({ verb, about, addresses, asked, onClose, children }: Props): ReactNode {
  const form = useJudgeForm();
  const [typedBudget, setTypedBudget] = useState<string | null>(null);
  // The conversations are those of this opening of the dialog, and can be too many to name in a key.
  const opening = useId();
  const server = useEndpointForm();
  const endpoint = endpointOf(server);
  const host = hostOf(endpoint.baseUrl);
  const setup: Asking = { endpoint, ...asked };
  const { data: estimate, error } = useQuery({
    queryKey: ["estimate", opening, addresses?.length, endpoint.baseUrl, endpoint.model, asked],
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
      title={`${verb} ${addresses ? counted(addresses.length, "conversation") : ""}`}
      onClose={onClose}
      onSubmit={start}
      submit="Start"
      cannotSubmit={!estimate || !host}
    >
      <p className="muted">{about}</p>
      <EndpointFields />
      {children}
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
