import type { Draft } from "../../formats/format.ts";
import { blamesSetup, isMishap } from "../../transcript/mishap.ts";
import { Budget } from "./budget.ts";
import type { Chat } from "./chat.ts";
import { ModelError } from "./endpoint.ts";
import type { Server } from "./experiment.ts";
import { type ExperimentEnd, type Host, type Progress, recordOf } from "./host.ts";
import { connect, probe } from "./models.ts";
import { emptyReplies } from "./replies.ts";
import { FAILURES_IN_A_ROW, runAll } from "./runner.ts";

/** An experiment's runs, and how to play one. */
export interface Design<Run> {
  /** Why it cannot start. Empty where it can. */
  objections: string[];
  runs: Run[];
  /** The budget that the estimate suggests, in tokens. */
  budget: number;
  /** The models that these runs call and that are not scripted. */
  modelsOf(runs: Run[]): string[];
  /** The id of an earlier run that must be saved before this one starts. */
  waitsFor?(run: Run): string | null;
  /** A ModelError that it throws leaves the run unsaved, to be tried again by a resume. */
  play(run: Run, chats: Map<string, Chat>): Promise<Draft>;
}

/** Plays the runs that the host has not saved. Whatever stops it early is given in `stoppedBy`. */
export async function runDesign<Run extends { id: string }>(
  design: Design<Run>,
  server: Server,
  host: Host,
): Promise<ExperimentEnd> {
  const waiting = design.runs.filter(({ id }) => !host.finished.has(id));
  const budget = new Budget(server.budget ?? design.budget, host);
  const total = design.runs.length;
  const failed: Progress["failed"] = [];
  let finished = total - waiting.length;
  const progress = (): Progress => ({ total, finished, failed: [...failed], spent: { ...budget.used } });

  let chats: Map<string, Chat>;
  try {
    const [objection] = design.objections;
    if (objection) throw new ModelError(objection, "run");
    const endpoint = { baseUrl: server.baseUrl ?? "", apiKey: host.apiKey, timeoutSeconds: server.timeoutSeconds };
    chats = connect(design.modelsOf(waiting), endpoint, budget);
    // A single model needs no probe, since the first conversation shows whether it works.
    if (chats.size > 1) await probe(chats);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return { ...progress(), remaining: waiting.length, stoppedBy: error.message };
  }

  let mishaps = 0;
  let hopeless: string | null = null;
  const underWay = new Map<string, Promise<void>>();
  const work = async (run: Run): Promise<void> => {
    await underWay.get(design.waitsFor?.(run) ?? "");
    const draft = await design.play(run, chats);
    const { ended, score_note: note } = draft.metadata ?? {};
    if (!isMishap(ended)) draft.metadata = { ...draft.metadata, ...emptyReplies(draft.messages) };
    await host.save(await recordOf(draft, host.name));
    finished++;
    if (blamesSetup(ended)) mishaps++;
    // The set-up is at fault, and the rest would be paid for in vain. A resume goes on regardless.
    if (mishaps === FAILURES_IN_A_ROW && mishaps === finished)
      hopeless = `The first ${mishaps} conversations have no score. ${note}`;
  };
  const start = (run: Run): Promise<void> => {
    const working = work(run);
    underWay.set(run.id, working);
    return working;
  };
  const end = await runAll(waiting, start, {
    concurrency: server.concurrency,
    hasWorked: finished > 0,
    paused: () => hopeless !== null || (host.paused?.() ?? false),
    onItem({ id }, error) {
      if (error) failed.push({ id, cause: error.message });
      host.onProgress?.(progress());
    },
  });
  return { ...progress(), ...end, stoppedBy: end.stoppedBy ?? hopeless };
}
