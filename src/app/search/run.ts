import { useEffect, useEffectEvent, useState } from "react";
import { create } from "zustand";
import { ask } from "../../store/client.ts";
import type { Scope, Totals } from "../../store/workspace.ts";
import { describeFailure } from "../state/notices.ts";
import { queryClient, useTotals } from "../state/queries.ts";
import { useView } from "../state/view.ts";

export interface SearchRun {
  state: "whole" | "running" | "stopped";
  /** Unknown until the workspace first answers. */
  progress: { searched: number; of: number } | undefined;
  /** It has run for long enough to be noticed. */
  isLong: boolean;
  failure: string | undefined;
  stop(): void;
  resume(): void;
}

/** The queries that show the hits so far. All others wait for the whole search. */
const FOLLOWERS = ["totals", "listed", "list"];
/** Each redraw takes time from the search, so they thin out. */
const FIRST_PAUSE_MS = 150;
const LONGEST_PAUSE_MS = 800;
const LONG_MS = 400;

interface Halt {
  /** Of the scope. */
  name: string;
  failure?: string;
}

/** A stopped search stays stopped from screen to screen. */
const useHalt = create<{ halt: Halt | null }>(() => ({ halt: null }));

function setHalt(halt: Halt | null): void {
  useHalt.setState({ halt });
}

async function follow(scope: Scope, signal: AbortSignal): Promise<void> {
  const totals = (): Totals | undefined => queryClient.getQueryData(["totals", scope]);
  for (let step = 1; !signal.aborted && totals()?.unsearched !== 0; step++) {
    const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * step);
    await ask((workspace) => workspace.searching.advance(scope, pause, !totals()?.conversations));
    await redrawHits();
    // Without totals there would be no end to this.
    const { error } = queryClient.getQueryState(["totals", scope]) ?? {};
    if (error) throw error;
  }
}

function redrawHits(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ queryKey: [name] }) => FOLLOWERS.includes(String(name)) });
}

/** The search can end between the list's answer and the totals', and then no further step redraws the list. */
function redrawPartial(): void {
  for (const query of queryClient.getQueryCache().getAll()) {
    if (!FOLLOWERS.includes(String(query.queryKey[0]))) continue;
    Promise.allSettled([query.promise]).then(() => {
      if ((query.state.data as Partial<Totals> | undefined)?.unsearched)
        queryClient.invalidateQueries({ predicate: (other) => other === query });
    });
  }
}

/** Runs the view's text search for as long as it is on screen. */
export function useSearchRun(): SearchRun {
  const { scope } = useView();
  const totals = useTotals();
  const name = JSON.stringify(scope);
  const halt = useHalt(({ halt }) => (halt?.name === name ? halt : null));
  useEffect(() => {
    if (useHalt.getState().halt?.name !== name) setHalt(null);
  }, [name]);
  const known = totals.isPlaceholderData ? undefined : totals.data;
  // It opens again when an import brings more to search.
  const isOpen = scope.search !== "" && known?.unsearched !== 0;
  const running = isOpen && halt === null ? name : null;
  const start = useEffectEvent(() => {
    const controller = new AbortController();
    follow(scope, controller.signal).catch((error) => {
      if (!controller.signal.aborted) setHalt({ name, failure: describeFailure(error) });
    });
    return () => controller.abort();
  });
  useEffect(() => (running === null ? undefined : start()), [running]);
  const ended = scope.search !== "" && !isOpen ? name : null;
  useEffect(() => {
    if (ended !== null) redrawPartial();
  }, [ended]);
  const [long, setLong] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setLong(running), LONG_MS);
    return () => clearTimeout(timer);
  }, [running]);
  const stopOnLeaving = useEffectEvent(() => () => {
    // If this fails, so will the queries, and they show it.
    if (scope.search) ask((workspace) => workspace.searching.stop(scope)).catch(() => {});
  });
  const watched = halt === null ? name : null;
  useEffect(() => (watched === null ? undefined : stopOnLeaving()), [watched]);
  return {
    state: !isOpen ? "whole" : halt ? "stopped" : "running",
    progress: known && { searched: known.candidates - known.unsearched, of: known.candidates },
    isLong: isOpen && (halt !== null || long !== null),
    failure: halt?.failure,
    stop: () => setHalt({ name }),
    resume: () => setHalt(null),
  };
}
