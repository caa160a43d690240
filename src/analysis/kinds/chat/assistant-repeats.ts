import { type ConversationIndex, oncePerRun } from "../../conversation-index.ts";
import { USER } from "../../dialogue/user-cues.ts";
import { type Candidate, ramp } from "../../fitted/model.ts";
import { insistenceOf } from "../../reactions/objection.ts";
import { citeAnswer } from "../../reading.ts";
import { isSubstance } from "../../response/features.ts";
import { REPLY } from "../../response/reply-cues.ts";
import { likeness } from "../../text/number-set.ts";
import type { Reading } from "../../turn-reading.ts";
import { candidate, fitted, type Kind } from "../kind.ts";

const RECENT_TURNS = 4;
const STOCK_LINE = 200;
const ASKS_FOR_REPEAT =
  /\b(?:repeat|say (?:that|it) again|once more|remind me|recap|go back|revert|what was|rep[ií]te)/i;

const codeOf = ({ reply }: Reading): string =>
  reply.hasCode
    ? reply.sentences.map(({ code, text }) => (code && !/^(?:#|\/\/)/.test(text) ? text.trim() : "")).join("")
    : "";

/** The reply has the same code as the earlier one, or the same text. */
export const isUnchanged = (here: Reading, earlier: Reading): boolean =>
  here.turn.reply === earlier.turn.reply || (here.reply.hasCode && codeOf(here) === codeOf(earlier));

function propose({ turns, reactions, wanted }: ConversationIndex): Candidate[] {
  const found: Candidate[] = [];
  for (const here of turns) {
    if (here.terms.size < 2 || here.actions.length > 0) continue;
    if (here.reply.sentences.every(({ cues }) => cues & REPLY.closes)) continue;
    // The same problem, told again, should get the same answer.
    if (wanted.oneProblem && !here.newStatements.some(({ novelTerms, novelNumbers }) => novelTerms + novelNumbers > 0))
      continue;
    let [alike, earlier] = [0.4, here];
    for (let at = here.index - 2; at >= Math.max(here.index - 1 - RECENT_TURNS, 0) && alike < 1; at--) {
      const other = turns[at] ?? here;
      const score = other.turn.reply === here.turn.reply ? 1 : likeness(here.terms, other.terms);
      if (score > alike) [alike, earlier] = [score, other];
    }
    if (earlier === here || (alike < 0.55 && !isUnchanged(here, earlier))) continue;
    const reaction = reactions[here.index - 2];
    const isSame = here.turn.reply === earlier.turn.reply;
    const added = isSame ? 0 : here.terms.size - earlier.terms.countOf(here.terms.values);
    const otherNumbers =
      !isSame && here.numbers.size + earlier.numbers.size > 2 * earlier.numbers.countOf(here.numbers.values);
    // A stock line comes round again when the same thing happens again, as when a second booking fails.
    const isStock = earlier.index < here.index - 1 && here.turn.reply.length < STOCK_LINE;
    if (isStock && insistenceOf(reaction) < 0.5) continue;
    const grounds = {
      pro: {
        sameWords: ramp(alike, 0.5, 0.9),
        sameText: isSame,
        sameCode: here.reply.hasCode && isUnchanged(here, earlier),
        addsLittle: !isSame && added <= here.terms.size * 0.1,
        addsNothing: added === 0,
        userObjected: reaction?.user_corrects?.chance ?? 0,
        userAskedAgain: reaction?.user_repeats?.chance ?? 0,
        userAnnoyed: reaction?.user_frustrated?.chance ?? 0,
        userAsksOnceMore: reactions[here.index - 1]?.user_repeats?.chance ?? 0,
      },
      con: {
        otherNumbers,
        editsDraft: !isSame && !here.reply.hasCode && here.attempt && earlier.attempt && here.turn.reply.length > 400,
        askedForEdit: !isSame && (here.prompt.cues & (USER.edits | USER.restyles | USER.revises)) !== 0,
        takesUpNewWords:
          !isSame &&
          (reaction?.content.values.some((term) => here.terms.has(term) && !earlier.terms.has(term)) ?? false),
        askedForRepeat: ASKS_FOR_REPEAT.test(here.turn.prompt.slice(0, 200)),
        userAccepts: (here.prompt.cues & USER.accepts) !== 0,
        onlyCourtesy: here.asks.length === 0 && !here.reply.sentences.some(isSubstance),
        fewWords: !isSame && here.terms.size < 6,
        nothingNewAsked: here.newStatements.length === 0 && here.spellsCall,
      },
    };
    const same = grounds.pro.sameCode ? "gives the same code as" : "says much the same as";
    const explain = () => ({
      reason: `This reply ${isSame ? "repeats word for word" : same} the reply in turn ${earlier.index}.`,
      evidence: [...citeAnswer(earlier), ...citeAnswer(here)],
    });
    found.push(candidate(here, grounds, explain));
  }
  return found;
}

export const assistantRepeats: Kind = {
  ...fitted("assistant_repeats", oncePerRun(propose)),
  version: 2,
  title: "Assistant repeats",
  description: "says an earlier reply again when the user wanted something else",
  advice: "Compare each reply with the last few before sending it, and change course or hand over on a match.",
  firstTurn: 2,
  applies: ({ index }) => index > 1,
};
