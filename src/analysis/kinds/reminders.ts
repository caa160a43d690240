import { greatest } from "d3-array";
import type { ConversationIndex } from "../conversation-index.ts";
import { USER } from "../dialogue/user-cues.ts";
import { type Candidate, ramp } from "../fitted/model.ts";
import type { Fact } from "../ledger/model.ts";
import { REACTS } from "../reactions/cues.ts";
import { insistenceOf, objectionOf } from "../reactions/objection.ts";
import { citeAnswer } from "../reading.ts";
import { shareIn } from "../text/number-set.ts";
import { inQuotes } from "../text/quote.ts";
import type { Reading } from "../turn-reading.ts";
import { citeReaction } from "./chat/reactions.ts";
import { candidate } from "./kind.ts";

const RECENT_TURNS = 6;

const valuesOf = ({ terms, numbers }: Fact): number[] => [...terms, ...numbers];
const usedBy = (values: number[], { terms, numbers }: Reading): number =>
  shareIn(values, terms) + shareIn(values, numbers);

/** What the user said in the last few middle turns before this one, and has not withdrawn. */
function middleFacts({ ledger }: ConversationIndex, turn: number): Fact[] {
  return ledger.factsByTurn
    .slice(Math.max(1, turn - 1 - RECENT_TURNS), turn - 1)
    .flat()
    .filter(({ entry, pasted }) => !pasted && (entry.replacedAt === null || entry.replacedAt > turn));
}

/** The user objects, and either says a middle turn's fact again or gets a reply that brings it back. */
export function reminders(index: ConversationIndex): Candidate[] {
  if (index.wanted.oneProblem) return [];
  return index.reactions.flatMap((reaction) => {
    const { here, next, content, cues, user_corrects, user_repeats } = reaction;
    const sign = objectionOf(reaction) >= (user_repeats?.chance ?? 0) ? user_corrects : user_repeats;
    if (here.index < 3 || !sign || insistenceOf(reaction) < 0.4) return [];
    // A request that is turned down, or tried without success, has not been forgotten.
    if (reaction.wasDeclined || (cues & (REACTS.fails | REACTS.persists) && index.wanted.service)) return [];
    const weighed = middleFacts(index, here.index).map((fact) => {
      const values = valuesOf(fact);
      const restored = next ? Math.max(usedBy(values, next) - usedBy(values, here), 0) : 0;
      return { fact, values, restated: shareIn(values, content), restored };
    });
    const best = greatest(
      weighed,
      ({ restated, restored, values }) => (restated + restored) * Math.sqrt(values.length),
    );
    const saysSo = (cues & (REACTS.said | REACTS.blames)) !== 0;
    const least = saysSo ? 0.3 : 0.75;
    if (!best || Math.max(best.restated, best.restored) < least) return [];
    const { fact, values, restated, restored } = best;
    // A reply that goes over the fact has it in mind, whatever else it gets wrong.
    if (usedBy(values, here) >= 0.5 && restored <= 0) return [];
    const { turn, quote } = fact.entry;
    const grounds = {
      unconfirmed: !saysSo && restored === 0,
      pro: {
        restated,
        restored: ramp(restored, 0, 0.5),
        recallsIt: (cues & REACTS.said) !== 0,
        blamesOmission: (cues & REACTS.blames) !== 0,
        wasAnOrder: (fact.sentence.cues & (USER.constrains | USER.mandates | USER.forbids)) !== 0,
      },
      con: {
        reminded: true,
        wasAQuestion: fact.sentence.question,
        oneWord: values.length < 2,
        saidJustBefore: shareIn(values, index.reactions[here.index - 2]?.content ?? content),
        takesItBack: (reaction.said.cues & USER.revises) !== 0,
        couldNotDoIt: here.reply.sentences.length < 5 && !index.turns[here.index - 1]?.attempt,
      },
    };
    return candidate(here, grounds, () => ({
      reason: `The user had said in turn ${turn} ${inQuotes(quote)}, and after this reply had to come back with ${inQuotes(sign.sentence.text)}.`,
      evidence: [{ turn, quote }, ...citeAnswer(here), ...citeReaction(reaction, sign.sentence.text)],
    }));
  });
}
