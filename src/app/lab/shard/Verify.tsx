import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { hostOf } from "../../../lab/model/endpoint.ts";
import { estimateExperiment } from "../../../lab/sharded/estimate.ts";
import { type Experiment, experimentSchema } from "../../../lab/sharded/experiment.ts";
import { instructionFileOf, lackOf, nameOf } from "../../../lab/sharding/prompt.ts";
import { CHECKED_CONDITIONS, type Validity } from "../../../lab/sharding/verdict.ts";
import { customInstruction } from "../../../lab/tasks/instruction.ts";
import { count, counted, percent } from "../../../stats/wording.ts";
import type { KeptPrompt } from "../../../store/lab/stored.ts";
import { Section } from "../../settings/Section.tsx";
import { type EndpointForm, endpointLack, endpointOf, useEndpointForm } from "../endpoint.ts";
import { startRun } from "../runs/control.ts";
import { RunProgress, ScriptedBadge } from "../runs/RunProgress.tsx";
import { runPath, useActiveRuns } from "../runs/state.ts";
import { type Check, checkedText, useCheck } from "./check.ts";
import { edit, OWN_FILE, useDraft } from "./draft.ts";

const LOOKS = { valid: "passed", "not valid": "failed", inconclusive: "" };
/** A longer reference would seldom be in a right answer word for word. */
const LITERAL_WORDS = 4;

export function VerdictBadge({ verdict }: Validity): ReactNode {
  return <span className={`badge verdict ${LOOKS[verdict]}`}>{verdict}</span>;
}

/** The experiment that verifies a prompt, with a sentence on its cost, or what is lacking. */
function planOf(prompt: KeptPrompt, server: EndpointForm | null): { experiment?: Experiment; note: string } {
  const lack = lackOf(prompt) ?? (server && endpointLack(server));
  if (lack) return { note: lack };
  const { full, shards, answer, rubric } = prompt;
  const common = { instructions: [nameOf(prompt)], conditions: CHECKED_CONDITIONS };
  if (!server) {
    const note = "With no model it runs on the scripted one, which cannot tell.";
    return { experiment: experimentSchema.parse(common), note };
  }
  const { baseUrl, model } = endpointOf(server);
  const judged = rubric.trim() !== "" || answer.trim().split(/\s+/).length > LITERAL_WORDS;
  const pace = experimentSchema
    .pick({ concurrency: true, timeoutSeconds: true })
    .safeParse({ concurrency: Number(server.concurrency), timeoutSeconds: Number(server.timeout) }).data;
  const experiment = experimentSchema.parse({
    ...common,
    ...pace,
    baseUrl,
    models: [model],
    judgeModel: judged ? model : null,
  });
  const instruction = customInstruction(nameOf(prompt), full, shards, {
    answer: answer || null,
    rubric: rubric || null,
  });
  const { calls, inputTokens, outputTokens, budget } = estimateExperiment(experiment, [instruction]);
  return {
    experiment: { ...experiment, budget },
    note: `About ${counted(calls, "call")} and ${count(inputTokens + outputTokens)} tokens at ${hostOf(baseUrl)}, and never over ${count(budget)}. ${judged ? "The model also judges the answers." : "An answer is right if it holds the reference."}`,
  };
}

export function Verify({ withModel }: { withModel: boolean }): ReactNode {
  const prompt = useDraft((draft) => draft.prompt);
  const server = useEndpointForm();
  const check = useCheck(prompt);
  const [starting, setStarting] = useState(false);
  const running = useActiveRuns((activeRuns) => !!check && !!activeRuns[check.run.dataset]);
  const { experiment, note } = planOf(prompt, withModel ? server : null);
  const verify = async (): Promise<void> => {
    if (!experiment) return;
    const inputs = [{ name: OWN_FILE, blob: new Blob([instructionFileOf([prompt])]) }];
    setStarting(true);
    const dataset = await startRun({
      name: `Verifying ${nameOf(prompt)}`,
      setup: { kind: "sharded", experiment },
      materials: { inputs, databases: [] },
      command: [],
    });
    if (dataset) edit({ check: { dataset, file: checkedText(prompt) } });
    setStarting(false);
  };
  return (
    <Section
      title="Verify"
      about="Shards are valid when, sent all at once, in order and shuffled, they keep 80% of the original's score."
    >
      <div className="row">
        <button type="button" className="button" disabled={!experiment || starting || running} onClick={verify}>
          Verify
        </button>
        <span className="muted">{note}</span>
      </div>
      {check && <Outcome {...check} />}
    </Section>
  );
}

function Outcome({ run, stale, result }: Check): ReactNode {
  if (stale) return <p className="dialog-summary">The prompt has changed since it was verified.</p>;
  if (!result) {
    return (
      <div className="dialog-summary">
        <div className="notice-line">
          <RunProgress run={run} /> <Link to={runPath(run.dataset)}>Open the run</Link>
        </div>
        {run.state === "stopped" && <p role="alert">{run.stoppedBy ?? run.failures[0]?.cause}</p>}
      </div>
    );
  }
  return (
    <div className="dialog-summary" role="status">
      <p>
        <VerdictBadge {...result} /> <ScriptedBadge run={run} /> {result.reason}
      </p>
      <p className="muted">
        {CHECKED_CONDITIONS.map((name) => `${name} ${percent(result.scores[name])}`).join(" · ")}, in{" "}
        {counted(run.experiment.runs, "run")} each of {run.experiment.models.join()}.{" "}
        <Link to={runPath(run.dataset, "/conversations")}>Read them</Link>
      </p>
    </div>
  );
}
