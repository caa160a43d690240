import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { count, counted } from "../../../stats/wording.ts";
import { askLab } from "../../../store/client.ts";
import type { Run } from "../../../store/lab/lab-store.ts";
import type { Kind } from "../../../store/lab/stored.ts";

interface ActiveRun {
  pausing: boolean;
  controller: AbortController;
}

/** The runs that this tab is running, by dataset. */
export const useActiveRuns = create<Record<string, ActiveRun | undefined>>(() => ({}));

const POLL_MS = 500;

/** Progress is read from the store, so that every tab shows the same, and notices when the one at work has died. */
export function useRuns(): UseQueryResult<Run[]> {
  const busy = useActiveRuns((activeRuns) => Object.values(activeRuns).some(Boolean));
  return useQuery({
    queryKey: ["runs"],
    queryFn: () => askLab((lab) => lab.runs()),
    refetchInterval: ({ state }) => (busy || state.data?.some(({ live }) => live)) && POLL_MS,
  });
}

export const STATUSES = {
  running: "Running",
  pausing: "Finishing the conversations under way",
  elsewhere: "Running in another tab",
  interrupted: "Interrupted",
  paused: "Paused",
  stopped: "Stopped",
  cancelled: "Cancelled",
  done: "Finished",
};

type Status = keyof typeof STATUSES;

export function useStatus({ dataset, state, live }: Run): Status {
  const active = useActiveRuns((activeRuns) => activeRuns[dataset]);
  if (active) return active.pausing ? "pausing" : "running";
  if (state === "running") return live ? "elsewhere" : "interrupted";
  return state;
}

export function isScriptedRun({ experiment }: Run): boolean {
  return experiment.baseUrl === null;
}

export function describeProgress(run: Run, status: Status): string {
  const { finished, total, failures, experiment } = run;
  const failed = failures.reduce((all, failure) => all + failure.count, 0);
  const {
    inputTokens,
    outputTokens,
    reservedTokens = 0,
  } = ["running", "pausing", "elsewhere"].includes(status) ? run.used : run.spent;
  return [
    `${count(finished)} of ${counted(total, "conversation")}`,
    failed > 0 && `${count(failed)} failed`,
    !isScriptedRun(run) && `${count(inputTokens + outputTokens)} of ${counted(experiment.budget ?? 0, "token")}`,
    reservedTokens > 0 && `${count(reservedTokens)} more reserved for calls with no answer`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function runPath(dataset: string, screen = "/lab"): string {
  return `${screen}?${new URLSearchParams({ dataset })}`;
}

export function setupPath(kind: Kind): string {
  return `/lab?tab=${kind}.setup`;
}
