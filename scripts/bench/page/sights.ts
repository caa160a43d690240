import { counted } from "../../../src/stats/wording.ts";
import type { Sight } from "./stopwatch.ts";

export const ROW = "a.conversation-row";
export const HEATMAP = '[aria-label="Failure heatmap"]';
export const CAUSES = '[aria-label="Why runs failed"]';
export const LIST_HEADING = ".list-head h1";

export const SETTLED: Sight = { selector: "[aria-busy=true]", absent: true };
export const TRANSCRIPT: Sight = { selector: '[aria-label="Transcript"] .passage', text: "\\S" };

export function counting(selector: string, conversations: number): Sight {
  return { selector, text: `^${counted(conversations, "conversation")}` };
}

/** The Overview of so many conversations, with nothing in it that is loading or left from an earlier view. */
export function overviewOf(conversations: number): Sight[] {
  return [counting(".totals", conversations), { selector: ".headlines" }, SETTLED];
}

/** An estimate, or figures of what has been read. Agents' runs open at their causes. */
export const FIRST_FIGURES: Sight = { selector: `[aria-label="Estimate"], ${HEATMAP} .cell, ${CAUSES}` };

export function allAnalysed(conversations: number): Sight[] {
  return [
    counting("[data-testid=loaded]", conversations),
    { selector: `${HEATMAP} .cell, ${CAUSES}` },
    { selector: '[aria-label="Import"], [aria-label="Analysis"]', absent: true },
  ];
}
