import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLocation } from "react-router";
import { create } from "zustand";
import { reservedIds } from "../../engine/checks-file.ts";
import type { Preview } from "../../store/checks/preview.ts";
import { ask } from "../../store/client.ts";
import type { Check } from "../../transcript/check.ts";
import { useDatasets } from "./paths.ts";

type Draft = Partial<Check>;

/** By address and start. They outlast the screen, so that Back from a match finds the editor as it was left. */
const useDrafts = create<Record<string, Draft | undefined>>(() => ({}));

export function useDraft(start: Draft): { draft: Draft; edit(change: Draft): void; forget(): void } {
  const name = JSON.stringify([useLocation().pathname, start]);
  const draft = useDrafts((drafts) => drafts[name]) ?? start;
  return {
    draft,
    edit: (change) => useDrafts.setState({ [name]: { ...draft, ...change } }),
    forget: () => useDrafts.setState({ [name]: undefined }),
  };
}

const ID_LENGTH = 40;

/** Made from the title, and taken by no other check or kind. */
export function idFor(title: string, checks: Check[]): string {
  const words = title
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "_");
  const base =
    words
      .replace(/^[\d_]+/, "")
      .slice(0, ID_LENGTH)
      .replace(/_$/, "") || "my_check";
  const taken = [...reservedIds(), ...checks.map(({ id }) => id)];
  let id = base;
  for (let number = 2; taken.includes(id); number++) id = `${base}_${number}`;
  return id;
}

/** Without the fields that were left empty. */
export function checkOf(draft: Draft, id: string): Check {
  const stated = Object.entries(draft).map(([name, value]) => [name, typeof value === "string" ? value.trim() : value]);
  return { title: "", ...Object.fromEntries(stated.filter(([, value]) => value)), id };
}

const TYPING_PAUSE_MS = 200;
const PATIENCE_MS = 600;

/** What a check finds, counted after a pause in the typing and until all is read. `isCurrent` once it is of this wording. */
export function usePreview(
  { id, where, like, question }: Check,
  count: number,
): { query: UseQueryResult<Preview>; isCurrent: boolean } {
  const datasets = useDatasets();
  const typed = JSON.stringify({ id, title: id, where, like, question });
  const [paused, setPaused] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setPaused(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const query = useQuery({
    queryKey: ["check-preview", paused, datasets, count],
    queryFn: () =>
      ask((workspace) =>
        workspace.checking.preview({ check: JSON.parse(paused), datasets, count, patienceMs: PATIENCE_MS }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data && state.data.done < 1 && !state.error ? 1 : false),
    refetchIntervalInBackground: true,
  });
  return { query, isCurrent: paused === typed && !query.isPlaceholderData };
}
