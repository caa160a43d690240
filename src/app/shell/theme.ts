import { create } from "zustand";
import { remembered } from "../state/remembered.ts";

const STORED_AS = "turnscope.theme";

/** Null follows the system, until the user chooses. */
export const useTheme = create<{ chosen: "light" | "dark" | null }>(() => ({ chosen: null }));

export function chooseTheme(chosen: "light" | "dark"): void {
  useTheme.setState({ chosen });
  document.documentElement.dataset.theme = chosen;
  remembered.setItem(STORED_AS, chosen);
}

const stored = remembered.getItem(STORED_AS);
if (stored === "light" || stored === "dark") chooseTheme(stored);
