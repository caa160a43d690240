import type { ConversationIndex } from "../conversation-index.ts";
import { type Candidate, ramp } from "../fitted/model.ts";
import { REACTS } from "../reactions/cues.ts";
import { citeAnswer } from "../reading.ts";
import { setOf, shareIn } from "../text/number-set.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { breachCandidate, isFromMiddle } from "./chat/dropped-instruction.ts";
import { citeReaction } from "./chat/reactions.ts";
import { candidate, FAILURE_MODE, fitted, type Kind } from "./kind.ts";

const RECENT_TURNS = 6;

/** After a reply, the user has to say again what they said in a middle turn. */
function reminders({ turns, reactions, ledger }: ConversationIndex): Candidate[] {
  return reactions.flatMap((reaction) => {
    const here = turns[reaction.here.index - 1];
    const [objects, repeats] = [reaction.user_corrects?.chance ?? 0, reaction.user_repeats?.chance ?? 0];
    const reminds = (reaction.cues & REACTS.said) !== 0;
    if (!here || here.index < 3 || (Math.max(objects, repeats) < 0.4 && !reminds)) return [];
    const facts = ledger.factsByTurn.slice(Math.max(here.index - 1 - RECENT_TURNS, 1), here.index - 1).flat();
    let [fact, best] = [facts[0], 0];
    for (const one of facts) {
      const own = setOf(one.terms.concat(one.numbers));
      const score = reaction.content.countOf(own.values) / (own.size + 1);
      if (score > best) [fact, best] = [one, score];
    }
    if (!fact || best < 0.3) return [];
    const { entry, terms } = fact;
    const grounds = {
      pro: { userRestates: ramp(best, 0.3, 0.7), userReminds: reminds, userObjects: objects, userAsksAgain: repeats },
      con: { restated: true, replyHasIt: shareIn(terms, here.terms) },
    };
    const said = reaction.said.sentences.find((sentence) => sentence.terms.some((term) => terms.includes(term)));
    return candidate(here, grounds, () => ({
      reason: `After this reply the user had to go back to what they said in turn ${entry.turn}: ${inQuotes(entry.quote)}.`,
      evidence: [...cite(entry.turn, entry.quote), ...citeAnswer(here), ...citeReaction(reaction, said?.text ?? "")],
    }));
  });
}

function propose(index: ConversationIndex): Candidate[] {
  const { ledger, turns, breaches, reactions } = index;
  const withSequel = (one: Candidate): Candidate => {
    const [here, reaction] = [turns[one.turn - 1], reactions[one.turn - 1]];
    const objects = Math.max(reaction?.user_corrects?.chance ?? 0, reaction?.user_repeats?.chance ?? 0);
    const pro = {
      ...one.grounds.pro,
      userObjects: objects,
      acts: here !== undefined && (here.spellsCall || here.actions.length > 0),
    };
    return {
      ...one,
      grounds: { pro, con: { ...one.grounds.con, userGoesOn: reaction !== undefined && objects < 0.3 } },
    };
  };
  return [
    // The ledger records every violation. Only those of a turn after the topic's first are neglect of a middle turn.
    ...ledger.violations
      .filter(({ turn, entry }) => entry.turn > (turns[turn - 1]?.request.topicStart ?? 0))
      .map(withSequel),
    ...breaches.filter(isFromMiddle).map(breachCandidate),
    ...reminders(index),
  ];
}

export const middleTurnNeglect: Kind = {
  ...FAILURE_MODE,
  ...fitted("middle_turn_neglect", propose),
  version: 2,
  title: "Middle-turn neglect",
  description: "drops something that the user said mid-conversation",
  advice: "Repeat what the user has said so far with each new message, so that nothing is left in the middle.",
  simulation: { test: "Simulate repeating the earlier turns", conditions: ["snowball"] },
  rubric:
    "an attempt omits or contradicts, or a reply asks again for, a fact or constraint that the user gave after turn 1 and before this turn, and that still stands. Quote that earlier turn. Not this: it was withdrawn, replaced, used in another form, or small talk. Never before turn 3.",
  firstTurn: 3,
  applies: ({ index, request }) => index >= request.topicStart + 2,
};
