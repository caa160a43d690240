import { type ComponentProps, type ReactNode, useMemo, useState } from "react";
import { estimateForks, type ForkEstimate } from "../../lab/fork/estimate.ts";
import type { ForkRequest } from "../../lab/fork/request.ts";
import { hostOf } from "../../lab/model/endpoint.ts";
import { systemPromptOf } from "../../lab/rerun/prompt.ts";
import { exchangesOf } from "../../lab/rerun/recording.ts";
import { definedTools, inferredTools } from "../../lab/rerun/tools.ts";
import { SCRIPTED_MODELS } from "../../lab/scripted/personas.ts";
import { count, counted } from "../../stats/wording.ts";
import { FORKS_DATASET } from "../../store/fork/client.ts";
import { randomId } from "../../store/watched.ts";
import type { Opened } from "../../store/workspace.ts";
import { splitTurns } from "../../transcript/turns.ts";
import { EndpointFields, PaceFields } from "../lab/EndpointFields.tsx";
import { endpointLack, endpointOf, useEndpointForm } from "../lab/endpoint.ts";
import { Field } from "../lab/Field.tsx";
import { useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Segmented, Select } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { SyntheticBadge } from "../ui/states.tsx";
import { cautionsOf } from "./cautions.ts";
import { blankForm, type ForkForm, hasScript, isJudged, MOST_RUNS, requestOf, scoringOf } from "./form.ts";
import { useKnownInstruction } from "./known.ts";
import { ScoringFields } from "./ScoringFields.tsx";
import { startForks } from "./start.ts";
import { WayFields } from "./WayFields.tsx";

const SOURCES = [
  ["scripted", "Scripted"],
  ["server", "On a server"],
] as const;

export function ForkDialog({ opened, turn, onClose }: { opened: Opened; turn: number; onClose(): void }): ReactNode {
  const { conversation: original, source } = opened;
  const turns = opened.analysis.turns.length;
  const server = useEndpointForm();
  const endpoint = endpointOf(server);
  const host = hostOf(endpoint.baseUrl);
  const [form, setForm] = useState(() => blankForm(turn, turns, host !== null, original));
  const [batch] = useState(() => randomId().slice(0, 6));
  const change = (part: Partial<ForkForm>): void => setForm({ ...form, ...part });
  const known = useKnownInstruction(original);
  const keepApart = useKeepingForksOut();
  const defined = useMemo(() => definedTools(source.text), [source]);
  const inferred = useMemo(
    () =>
      inferredTools(
        exchangesOf(splitTurns(original.messages).turns).map(({ call }) => call),
        defined,
      ),
    [original, defined],
  );
  const tools = [...defined, ...inferred];
  const request = requestOf(form, {
    original,
    turns,
    known: known.instruction,
    serverModel: endpoint.model,
    tools,
    batch,
  });
  const estimate = estimateForks(request);
  const budget = form.budget ?? String(estimate.budget);
  const onServer = form.source === "server";
  const obstacle = obstacleTo(request, form, endpointLack(server));
  const start = (): void => {
    keepApart();
    startForks(request, { ...endpoint, budget: Number(budget), concurrency: Number(server.concurrency) || 1 });
  };
  const numberField = (
    name: "from" | "to" | "runs" | "temperature" | "maxTokens",
    label: string,
    limits: Limits,
  ): ReactNode => (
    <Field
      label={label}
      type="number"
      required
      {...limits}
      value={form[name]}
      onChange={(typed) => change({ [name]: typed })}
    />
  );
  return (
    <Dialog
      title={`Fork from turn ${request.from}`}
      onClose={onClose}
      onSubmit={start}
      submit="Start"
      cannotSubmit={obstacle !== null}
    >
      <WayFields form={form} change={change} request={request} />
      <div className="dialog-fields">
        {numberField("from", "From turn", { min: 1, max: turns })}
        {numberField("to", "To turn", { min: request.from, max: turns })}
        {numberField("runs", "Runs of each", { min: 1, max: MOST_RUNS })}
        {numberField("temperature", "Temperature", { min: 0, max: 2, step: "any" })}
      </div>
      <ScoringFields form={form} change={change} request={request} known={known} />
      <div className="row">
        <span className="fork-label">Model</span>
        <Segmented
          label="Who answers"
          value={form.source}
          options={SOURCES}
          onChange={(one) => change({ source: one })}
        />
        {!onServer && (
          <Select
            label="Scripted model"
            hideLabel
            value={form.scripted}
            options={SCRIPTED_MODELS.map((name) => [name, name])}
            onChange={(scripted) => change({ scripted })}
          />
        )}
      </div>
      {onServer && (
        <>
          <EndpointFields />
          <div className="dialog-fields">
            {numberField("maxTokens", "Tokens a reply", { min: 1 })}
            <Field
              label="Token budget"
              type="number"
              min={0}
              required
              value={budget}
              onChange={(typed) => change({ budget: typed })}
            />
            <PaceFields />
          </div>
        </>
      )}
      <div className="dialog-summary" role="status">
        <strong>{obstacle ?? (onServer ? costOf(estimate) : `${counted(estimate.forks, "fork")}, at no cost.`)}</strong>
        {onServer ? (
          host && <p>The transcript goes to {host}, and nowhere else.</p>
        ) : (
          <p>
            <SyntheticBadge /> A script answers. It shows how forking works, and says nothing about real models.
          </p>
        )}
        <ul>
          {cautionsOf(request, inferred.length).map((caution) => (
            <li key={caution}>{caution}</li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

type Limits = Pick<ComponentProps<"input">, "min" | "max" | "step">;

function obstacleTo(
  { original, ways, instruction, systemPrompt }: ForkRequest,
  form: ForkForm,
  lack: string | null,
): string | null {
  const scoring = scoringOf(form, instruction);
  if (ways.length === 0) return "Choose at least one way to run it.";
  if (ways.includes("prompt") && systemPrompt === systemPromptOf(original.messages))
    return "Edit the system prompt, or leave that way out.";
  if (scoring === "instruction" && !instruction) return "Choose the instruction's file, or another way to score.";
  if (form.source === "server") return lack && `No model is set. ${lack}`;
  if (!instruction && !hasScript(original))
    return "The scripted model has no script for this conversation. Choose a model on a server.";
  if (ways.includes("prompt")) return "The scripted model reads no system prompt. Choose a model on a server.";
  return scoring === "rubric" || isJudged(instruction)
    ? "This scoring needs a judge, and so a model on a server."
    : null;
}

function costOf({ forks, calls, inputTokens, outputTokens }: ForkEstimate): string {
  return `${counted(forks, "fork")}: about ${counted(calls, "call")}, ${count(inputTokens)} tokens in and ${count(outputTokens)} out.`;
}

/** A view of every dataset would take in the forks, so it is narrowed to the others. */
function useKeepingForksOut(): () => void {
  const { scope, update } = useView();
  const datasets = useCatalogue().data?.datasets ?? [];
  const dataset = datasets.map(({ id }) => id).filter((id) => id !== FORKS_DATASET.id);
  return () => {
    if (!scope.filter.dataset && !scope.filter.task) update({ filter: { ...scope.filter, dataset } }, true);
  };
}
