import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { ReportChoices } from "../../share/outgoing-report.ts";
import { rememberedJson } from "../state/remembered.ts";

type Typed = Omit<ReportChoices, "patterns"> & { typed: string };

/** What is masked in all that this browser shares. The typed patterns are never stored, since one can itself be a secret. */
export const useShareChoices = create<Typed>()(
  persist((): Typed => ({ emails: false, phones: false, keys: true, notes: false, typed: "" }), {
    name: "turnscope.sharing",
    storage: rememberedJson(),
    partialize: (choices) => ({ ...choices, typed: "" }),
  }),
);

export function useReportChoices(): ReportChoices {
  const { typed, ...kinds } = useShareChoices();
  return { ...kinds, patterns: typed.split("\n").filter((line) => line.trim() !== "") };
}
