import type { Requirement } from "../../transcript/analysis.ts";
import type { Evidence, Explanation } from "../../transcript/finding.ts";
import type { Detection } from "../detection.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { answerStep, citeAnswer } from "../reading.ts";
import { inQuotes } from "../text/quote.ts";

/** A reply's failure to respect something that the user said. */
export interface Violation extends Detection {
  entry: Requirement;
}

/**
 * `what` opens the reason, which then says where the user said it. A function gives the whole reason instead.
 * The requirement itself is always quoted first.
 */
export function violation(
  entry: Requirement,
  here: PlacedTurn,
  confidence: number,
  what: string | (() => string),
  evidence = (): Evidence[] => citeAnswer(here),
): Violation {
  const explain = (): Explanation => ({
    reason: typeof what === "string" ? `${what} in turn ${entry.turn}: ${inQuotes(entry.quote)}.` : what(),
    evidence: [{ turn: entry.turn, quote: entry.quote }, ...evidence()],
  });
  return { turn: here.index, step: answerStep(here), confidence, explain, entry };
}
