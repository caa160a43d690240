import { proxy, type Remote } from "comlink";
import { askLab, runLab } from "../../../store/client.ts";
import type { Lab } from "../../../store/lab/lab.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import type { Limits, NewRun, Setup } from "../../../store/lab/stored.ts";
import { openSandbox } from "../../../store/sandbox/sandbox.ts";
import { randomId } from "../../../store/watched.ts";
import { describeFailure, showNotice } from "../../state/notices.ts";
import { announceChange } from "../../state/queries.ts";
import { endpointOf, useEndpointForm } from "../endpoint.ts";
import { useActiveRuns } from "./state.ts";

/** Gives the run's dataset once it is stored, or null where it could not be. The run goes on by itself. */
export function startRun(run: NewRun): Promise<string | null> {
  const id = randomId();
  return new Promise((resolve) => {
    sit(id, run.setup, async (lab) => {
      await lab.create(id, run);
      await announceChange();
      resolve(id);
    }).then(() => resolve(null));
  });
}

export function resumeRun(run: Run, limits: Limits): Promise<void> {
  return sit(run.dataset, run, (lab) => lab.adjust(run.dataset, limits));
}

export function pauseRun(dataset: string): void {
  useActiveRuns.setState(({ [dataset]: active }) => ({ [dataset]: active && { ...active, pausing: true } }));
}

export async function cancelRun(dataset: string): Promise<void> {
  useActiveRuns.getState()[dataset]?.controller.abort();
  await askLab((lab) => lab.cancel(dataset)).catch((error) =>
    showNotice({ kind: "error", text: `The change was not saved. ${describeFailure(error)}` }),
  );
  await announceChange();
}

async function sit(
  dataset: string,
  { experiment: { baseUrl } }: Setup,
  first: (lab: Remote<Lab>) => Promise<void>,
): Promise<void> {
  if (useActiveRuns.getState()[dataset]) return;
  const controller = new AbortController();
  const { signal } = controller;
  const endpoint = endpointOf(useEndpointForm.getState());
  // The key was typed for the form's server. A stored run, perhaps from someone's backup, may name another.
  const apiKey = endpoint.baseUrl === baseUrl ? endpoint.apiKey : "";
  const sandbox = openSandbox();
  const page = {
    paused: (): boolean => signal.aborted || (useActiveRuns.getState()[dataset]?.pausing ?? false),
    begun: announceChange,
    python: sandbox.python,
    sql: sandbox.sql,
  };
  showNotice(null);
  useActiveRuns.setState({ [dataset]: { pausing: false, controller } });
  try {
    await runLab(async (lab) => {
      await first(lab);
      await lab.run(dataset, apiKey, proxy(page));
    }, signal);
  } catch (error) {
    const text = `The run stopped. ${describeFailure(error)}`;
    if (!signal.aborted) showNotice({ kind: "error", text });
  }
  sandbox.close();
  await announceChange();
  useActiveRuns.setState({ [dataset]: undefined });
}
