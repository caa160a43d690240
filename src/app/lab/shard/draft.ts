import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { askLab } from "../../../store/client.ts";
import type { KeptPrompt } from "../../../store/lab/stored.ts";
import { rememberedJson } from "../../state/remembered.ts";

export const OWN_FILE = "my-prompts.json";

export const NO_PROMPT: KeptPrompt = { name: "", full: "", answer: "", rubric: "", shards: [], check: null };

interface Draft {
  prompt: KeptPrompt;
  /** How the shards were made. */
  origin: string | null;
  /** Null until the user chooses: then a model is used if one is set. */
  withModel: boolean | null;
}

/** The prompt being edited, which outlives a reload. */
export const useDraft = create<Draft>()(
  persist((): Draft => ({ prompt: NO_PROMPT, origin: null, withModel: null }), {
    name: "turnscope.draft",
    storage: rememberedJson(),
  }),
);

export function edit(change: Partial<KeptPrompt>): void {
  useDraft.setState(({ prompt }) => ({ prompt: { ...prompt, ...change } }));
}

export function useKeptPrompts(): UseQueryResult<KeptPrompt[]> {
  return useQuery({ queryKey: ["prompts"], queryFn: () => askLab((lab) => lab.prompts()) });
}
