import type { Requirement } from "../../transcript/analysis.ts";
import type { Evidence, Explanation } from "../../transcript/finding.ts";
import { recentTurns } from "../dialogue/dialogue.ts";
import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { type Candidate, lengthOf, ramp } from "../fitted/model.ts";
import { answerStep, citeAnswer } from "../reading.ts";
import { inQuotes } from "../text/quote.ts";

/** A reply's failure to respect something that the user said. */
export interface Violation extends Candidate {
  entry: Requirement;
}

const ORDERS =
  /^\W*(?:\w+,? )?(?:please|do|don['’]t|no|never|avoid|use|keep|name|call|put|add|include|make|address)\b|\b(?:must|allergic)\b/i;

/**
 * `what` opens the reason, which then says where the user said it. A function gives the whole reason instead.
 * The requirement itself is always quoted first.
 */
export function violation(
  entry: Requirement,
  here: PlacedTurn,
  rule: string,
  what: string | (() => string),
  evidence = (): Evidence[] => citeAnswer(here),
): Violation {
  const explain = (): Explanation => ({
    reason: typeof what === "string" ? `${what} in turn ${entry.turn}: ${inQuotes(entry.quote)}.` : what(),
    evidence: [{ turn: entry.turn, quote: entry.quote }, ...evidence()],
  });
  const grounds = {
    pro: {
      [rule]: true,
      usedBefore: entry.usedAt.length > 0,
      firstAnswer: !recentTurns(here).some(
        ({ index, commits }) => commits && index >= entry.turn && index < here.index,
      ),
    },
    con: {
      longAnswer: lengthOf(here),
      longSentence: ramp(entry.quote.length, 40, 140),
      givesNoOrder: !ORDERS.test(entry.quote) && here.turn.reply.length > 600,
      longAgo: ramp(here.index - entry.turn, 2, 8),
      droppedBefore: entry.droppedAt.length > 0,
      asksSomethingElse: here.prompt.sentences.some(isRequest) && entry.usedAt.length > 0,
    },
  };
  return { turn: here.index, step: answerStep(here), grounds, explain, entry };
}
