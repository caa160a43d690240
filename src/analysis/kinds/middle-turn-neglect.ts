import { FAILURE_MODE, type Kind } from "./kind.ts";

export const middleTurnNeglect: Kind = {
  ...FAILURE_MODE,
  id: "middle_turn_neglect",
  version: 1,
  title: "Middle-turn neglect",
  description: "drops something that the user said mid-conversation",
  advice: "Repeat what the user has said so far with each new message, so that nothing is left in the middle.",
  simulation: { test: "Simulate repeating the earlier turns", conditions: ["snowball"] },
  rubric:
    "an attempt omits or contradicts, or a reply asks again for, a fact or constraint that the user gave after turn 1 and before this turn, and that still stands. Quote that earlier turn. Not this: it was withdrawn, replaced, used in another form, or small talk. Never before turn 3.",
  firstTurn: 3,
  applies: ({ index, request }) => index >= request.topicStart + 2,
  // The ledger records every violation. Only those of a turn after the topic's first are neglect of a middle turn.
  find: ({ ledger, turns }) =>
    ledger.violations.filter(({ turn, entry }) => entry.turn > (turns[turn - 1]?.request.topicStart ?? 0)),
};
