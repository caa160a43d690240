import { greatest, range } from "d3-array";
import { type ReactNode, useMemo, useState } from "react";
import { hostOf } from "../../lab/model/endpoint.ts";
import { estimateSeries, type SeriesRequest } from "../../lab/planner/portrait/series.ts";
import { EndpointFields } from "../lab/EndpointFields.tsx";
import { endpointLack, endpointOf, useEndpointForm } from "../lab/endpoint.ts";
import { Field } from "../lab/Field.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { callsWithRetries, costText, wholeIn } from "./form.ts";
import { startPortraits } from "./jobs.ts";
import { usePlanning } from "./planning.ts";

interface Props {
  /** Its key. */
  conversation: string;
  said: string[];
  onStart(): void;
  onClose(): void;
}

export function PortraitDialog({ conversation, said, onStart, onClose }: Props): ReactNode {
  const server = useEndpointForm();
  const endpoint = endpointOf(server);
  const made = usePlanning(({ portraits }) => portraits[conversation]);
  const [from, setFrom] = useState("1");
  const [to, setTo] = useState(String(said.length));
  const [typedCalls, setCalls] = useState<string | null>(null);
  const first = wholeIn(from, 1, said.length);
  const last = wholeIn(to, first, said.length);
  const { request, estimate } = useMemo(() => {
    const kept = Object.values(made ?? {}).flatMap((one) => ("portrait" in one ? one.portrait : []));
    const drawn = new Set(kept.map(({ turn }) => turn));
    const turns = range(first, last + 1).filter((turn) => !drawn.has(turn));
    const before = kept.filter(({ turn }) => turn < (turns[0] ?? 0));
    const request: SeriesRequest = { said, turns, earlier: greatest(before, ({ turn }) => turn) ?? null };
    return { request, estimate: estimateSeries(request) };
  }, [said, made, first, last]);
  const calls = typedCalls ?? String(callsWithRetries(estimate.calls));
  const obstacle = request.turns.length === 0 ? "A model has already drawn these turns." : endpointLack(server);
  const start = (): void => {
    onStart();
    startPortraits(conversation, request, { ...endpoint, calls: Number(calls) });
  };
  return (
    <Dialog
      title="Ask a model for the portrait"
      onClose={onClose}
      onSubmit={start}
      submit="Start"
      cannotSubmit={obstacle !== null}
    >
      <p>One call for each turn. The model reads the user's messages up to that turn, and no later one.</p>
      <EndpointFields />
      <div className="dialog-fields">
        <Field label="From turn" type="number" required min={1} max={said.length} value={from} onChange={setFrom} />
        <Field label="To turn" type="number" required min={first} max={said.length} value={to} onChange={setTo} />
        <Field label="Call budget" type="number" required min={1} value={calls} onChange={setCalls} />
      </div>
      <div className="dialog-summary" role="status">
        <strong>{obstacle ?? `About ${costText(estimate)}.`}</strong>
        {obstacle === null && <p>The user's messages go to {hostOf(endpoint.baseUrl)}, and nowhere else.</p>}
      </div>
    </Dialog>
  );
}
