import type { Draft } from "../../formats/format.ts";
import { isMishap } from "../../transcript/mishap.ts";
import { type Design, runDesign } from "../model/design.ts";
import { ModelError } from "../model/endpoint.ts";
import type { ExperimentEnd, Host } from "../model/host.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";
import type { Tools } from "../tasks/tools.ts";
import { castRun, type Stage } from "./cast.ts";
import { checkExperiment } from "./check.ts";
import { play } from "./conversation.ts";
import { estimateExperiment } from "./estimate.ts";
import type { Experiment } from "./experiment.ts";
import { type Runnable, runnableRuns, serverModels } from "./plan.ts";
import { draftOf } from "./record.ts";

export interface ShardedHost extends Host {
  /** For the scorers. The judge is added here, from the experiment. */
  tools: Omit<Tools, "judge">;
}

/** Plays the runs that the host has not saved. Whatever stops it early is given in `stoppedBy`. */
export function runExperiment(
  experiment: Experiment,
  instructions: ShardedInstruction[],
  host: ShardedHost,
): Promise<ExperimentEnd> {
  const marks: Stage["marks"] = new Map();
  const design: Design<Runnable> = {
    objections: checkExperiment(experiment, instructions),
    runs: runnableRuns(experiment, instructions),
    budget: estimateExperiment(experiment, instructions).budget,
    modelsOf: (runs) => serverModels(experiment, runs),
    waitsFor: ({ buildsOn }) => buildsOn,
    play: (run, chats) => playRun({ experiment, chats, tools: host.tools, marks }, run, host),
  };
  return runDesign(design, experiment, host);
}

async function playRun(stage: Stage, run: Runnable, host: Host): Promise<Draft> {
  const [trial, replies] = castRun(stage, run, run.instruction);
  const base = run.buildsOn === null ? undefined : await host.load(run.buildsOn);
  if (base === null) throw new ModelError(`The run that it continues, ${run.buildsOn}, is not saved.`, "item");
  const note = base?.metadata.error ?? base?.metadata.score_note;
  const approximate = base?.metadata.approximate === true || undefined;
  const earlier = base && { messages: base.messages, mark: { score: base.score, note: note?.toString(), approximate } };
  // Files of release 0.1 have "error" for a reply that was cut off.
  const ended = base?.metadata.ended === "error" ? "length_limit" : base?.metadata.ended;
  const played = earlier && isMishap(ended) ? { ...earlier, ended } : await play(trial, earlier);
  const draft = draftOf(trial, played, replies, base?.metadata);
  const refused = [...replies.assistant, ...replies.user].find(({ temperature }) => temperature === null);
  if (refused && stage.experiment.temperatures.length > 1) {
    throw new ModelError(
      `${refused.answeredBy ?? run.model} takes no temperature, so several cannot be compared.`,
      "run",
    );
  }
  return draft;
}
