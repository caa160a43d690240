import { keepPreviousData, QueryClient, type UseQueryResult, usePrefetchQuery, useQuery } from "@tanstack/react-query";
import type { Remote } from "comlink";
import { setChecks } from "../../analysis/kinds/registry.ts";
import type { Figure, FigureName, FigureOptions } from "../../stats/figures.ts";
import type { Catalogue } from "../../store/catalogue.ts";
import { ask, askFigure } from "../../store/client.ts";
import { health } from "../../store/connection.ts";
import type { Opened, Totals, Workspace } from "../../store/workspace.ts";
import { describeFailure, showNotice } from "./notices.ts";
import { useView } from "./view.ts";

/** Nothing here comes from a network, and nothing goes stale except by a change that we are told of. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: 300_000, retry: false, networkMode: "always", structuralSharing: false },
  },
});

const otherTabs = new BroadcastChannel("turnscope");
otherTabs.addEventListener("message", ({ data }) => (data === "arrived" ? redrawIdle() : redraw()));

export async function redraw(): Promise<void> {
  // If this fails, so will the queries, and they show it.
  await ask((workspace) => workspace.noticeChanges()).then(setChecks, () => {});
  await queryClient.invalidateQueries();
}

const overtaken = new WeakSet<object>();

/** For changes that never end. A slow figure is left to finish and is then asked for again, and holds up no other. */
export async function announceArrival(): Promise<void> {
  otherTabs.postMessage("arrived");
  askToKeep();
  await redrawIdle();
}

async function redrawIdle(): Promise<void> {
  await ask((workspace) => workspace.noticeChanges()).catch(() => {});
  for (const query of queryClient.getQueryCache().getAll()) {
    if (overtaken.has(query)) continue;
    overtaken.add(query);
    Promise.allSettled([query.promise]).then(() => {
      overtaken.delete(query);
      queryClient.invalidateQueries({ predicate: (other) => other === query });
    });
  }
}

const LEAST_PAUSE_MS = 700;
/** Times as long as the last redraw took, so that drawing takes little from the job. */
const PAUSE_FACTOR = 8;

/** For a job that stores as it goes: call the result at each step, and the screens follow. */
export function redrawingNowAndThen(): () => void {
  let due = 0;
  return async () => {
    const start = performance.now();
    if (start < due) return;
    due = Infinity;
    await redraw();
    const end = performance.now();
    due = end + Math.max(LEAST_PAUSE_MS, (end - start) * PAUSE_FACTOR);
  };
}

let askedToKeep = false;

/** Asks the browser not to evict the store. Firefox puts this to the user, so it waits until there is something to keep. */
async function askToKeep(): Promise<void> {
  if (askedToKeep || health.getState().unsaved) return;
  askedToKeep = true;
  await navigator.storage?.persist?.().catch(() => false);
  await queryClient.invalidateQueries({ queryKey: ["storage"] });
}

/** Redraws this tab and the others after the store has changed. */
export async function announceChange(): Promise<void> {
  otherTabs.postMessage("changed");
  askToKeep();
  await redraw();
}

/** Makes a change to the store. A save that fails is always shown, with any `typed` text that would be lost with it. */
export async function change(
  action: (workspace: Remote<Workspace>) => Promise<unknown>,
  typed?: string[],
): Promise<void> {
  try {
    await ask(action);
  } catch (error) {
    showNotice({ kind: "error", text: `The change was not saved. ${describeFailure(error)}`, details: typed });
  }
  await announceChange();
}

/** Reads from the workspace. The last answer stays on screen while the next one is computed. */
export function useWorkspace<Result>(
  key: unknown[],
  question: (workspace: Remote<Workspace>) => Promise<Result>,
): UseQueryResult<Result> {
  return useQuery({ queryKey: key, queryFn: () => ask(question), placeholderData: keepPreviousData });
}

export function useCatalogue(): UseQueryResult<Catalogue> {
  return useWorkspace(["catalogue"], async (workspace) => {
    const catalogue = await workspace.catalogue();
    setChecks(catalogue.checks);
    return catalogue;
  });
}

export function openedQuery(ref: string | undefined): {
  queryKey: unknown[];
  queryFn(): Promise<Opened | null> | null;
} {
  return { queryKey: ["open", ref], queryFn: () => (ref ? ask((workspace) => workspace.open(ref)) : null) };
}

/** Asks while the screen is being drawn, where `useQuery` alone would ask after that. */
function useEarly<Result>(queryKey: unknown[], queryFn: () => Promise<Result>): UseQueryResult<Result> {
  usePrefetchQuery({ queryKey, queryFn });
  return useQuery({ queryKey, queryFn, placeholderData: keepPreviousData });
}

export function useTotals(): UseQueryResult<Totals> {
  const { scope } = useView();
  return useEarly(["totals", scope], () => ask((workspace) => workspace.totals(scope)));
}

/** The metadata fields that can group the datasets in view. */
export function useGroupable(): string[] {
  const { dataset = [] } = useView().scope.filter;
  return useWorkspace(["groupable", dataset], (workspace) => workspace.groupable(dataset)).data ?? [];
}

/** A figure of the conversations that pass the filter. */
export function useFigure<Name extends FigureName>(
  name: Name,
  ...options: FigureOptions<Name>
): UseQueryResult<Figure<Name>> {
  const { scope } = useView();
  return useEarly(["figure", name, scope, options], () => askFigure(name, scope, options));
}
