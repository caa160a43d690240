import type { PlacedTurn } from "../dialogue/dialogue.ts";
import { answerStep } from "../reading.ts";
import type { Detector } from "./detector.ts";

const hasMiddleTurn = ({ index, request }: PlacedTurn): boolean => index >= request.topicStart + 2;

/** The ledger records every lapse. Those about a turn after the first, and before this one, are this mode. */
export const middleTurnNeglect: Detector = {
  fromText: ({ ledger }) => ({
    applies: hasMiddleTurn,
    flags: ledger.neglects
      .filter(({ here, entry }) => entry.turn > here.request.topicStart)
      .map(({ here, entry, reason, confidence, evidence }) => ({
        turn: here.index,
        step: answerStep(here),
        confidence,
        reason,
        evidence: [{ turn: entry.turn, quote: entry.quote }, ...evidence],
      })),
  }),
};
