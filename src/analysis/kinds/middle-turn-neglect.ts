// A log says nothing about this mode, so it always comes from text, from the third turn of a topic. `ledger/` has the
// ways to break a fact.
// Known misses: an answer that gives only a result shows no inputs, so nothing is seen to be missing. A withdrawal in
// unusual words, a time in words, or a sum that starts from the user's subtotal can cause a false flag.

import { breachCandidate, isFromMiddle } from "./chat/dropped-instruction.ts";
import { FAILURE_MODE, fitted, type Kind } from "./kind.ts";
import { reminders } from "./reminders.ts";
import { violationsOf } from "./violations.ts";

export const middleTurnNeglect: Kind = {
  ...FAILURE_MODE,
  ...fitted("middle_turn_neglect", (index) => [
    ...violationsOf("later", index),
    ...index.breaches.filter(isFromMiddle).map(breachCandidate),
    ...reminders(index),
  ]),
  version: 5,
  title: "Middle-turn neglect",
  description: "drops something that the user said mid-conversation",
  advice: "Repeat what the user has said so far with each new message, so that nothing is left in the middle.",
  simulation: { test: "Simulate repeating the earlier turns", conditions: ["snowball"] },
  rubric:
    "an attempt omits or contradicts, or a reply asks again for, a fact or constraint that the user gave after turn 1 and before this turn, and that still stands. Quote that earlier turn. Not this: it was withdrawn, replaced, used in another form, or small talk. Never before turn 3.",
  firstTurn: 3,
  applies: ({ index, request }) => index >= request.topicStart + 2,
};
