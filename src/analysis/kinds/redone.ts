import type { ConversationIndex } from "../conversation-index.ts";
import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { type Candidate, lengthOf, ramp } from "../fitted/model.ts";
import { REACTS } from "../reactions/cues.ts";
import { objectionOf } from "../reactions/objection.ts";
import { citeAnswer } from "../reading.ts";
import { REPLY } from "../response/reply-cues.ts";
import { likeness, shareIn } from "../text/number-set.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { candidate } from "./kind.ts";
import { onlyTells, PASTED_CODE, PLACEHOLDER, STARTS_OVER } from "./late-facts.ts";

/** A statement of how things are, as against a string of search words. */
const DESCRIBES =
  /\b(?:is|are|was|have|has|must|should|only|just|can|needs?|we|my|our|ours|es|son|est[aá]n?|estoy|tengo|tenemos|solo)\b|['’](?:re|m|s) /i;
const CHATS =
  /\b(?:I|we) (?:\w+ )?(?:like|love|enjoy|saw|see\b|seen|watch|heard|thought|think|prefer|liked)|\bfavou?rite|\b(?:seen|fan)\b/i;
const OWN_CASE = /\b(?:how|what|my|our|me|need|want|mi|nuestr[oa]|necesito|quiero)\b|me\b/i;
/** An answer to the assistant's question, or a question about its own wishes. */
const ORDERS_NOTHING = /^(?:yes|no)\b[^?]*$|\b(?:are you interested|would you like|do you (?:want|like))\b/i;
const NEW_ERRAND =
  /\b(?:also|another|next)\b|\bI(?: need| want|['’]d like|['’]m looking| am looking) (?:to|for|an?)\b/i;
const LONGEST_REQUEST = 45;
const LONGEST_ADVICE = 650;
const SHORTEST_PLAN = 150;
const FAULTS = REACTS.wrong | REACTS.fails | REACTS.persists | REACTS.blames | REACTS.said | REACTS.meant;

const isWorkOf = ({ reply, request }: PlacedTurn): boolean => reply.hasCode || request.draft;

/** A reply that asks commits to nothing, and nor does an essay of general advice that the next reply leaves behind. */
function answersThinRequest(here: PlacedTurn, opening: PlacedTurn, given: PlacedTurn): boolean {
  if (here.index > opening.index + 2 || opening.prompt.words.length > LONGEST_REQUEST) return false;
  if (isWorkOf(here)) return true;
  if (ORDERS_NOTHING.test(opening.turn.prompt)) return false;
  const isOrder = opening.prompt.cues & (USER.requests | USER.asks) || OWN_CASE.test(opening.turn.prompt);
  // Later in a chat, a short reply is small talk or one offer among many.
  if (here.index > 1 && here.turn.reply.length < SHORTEST_PLAN) return false;
  // Two one-line suggestions are a conversation, unless the second does the first again.
  const isBrief = Math.max(here.turn.reply.length, given.turn.reply.length) < SHORTEST_PLAN;
  const isRedone = likeness(here.terms, given.terms) >= 0.2 || given.turn.reply.includes("=");
  if (isBrief && !isRedone && !STARTS_OVER.test(given.turn.reply)) return false;
  const isEssay = here.turn.reply.length > LONGEST_ADVICE && likeness(here.terms, given.terms) < 0.5;
  return Boolean(isOrder) && here.asks.length === 0 && !isEssay && !CHATS.test(given.turn.prompt.slice(0, 300));
}

/** The message says how things are, as against asking, pasting code or typing search words. */
function statesFact({ turn, prompt: { sentences, cues }, newStatements }: PlacedTurn): boolean {
  const said = turn.prompt.slice(0, 300);
  if (sentences.every(isRequest) || PASTED_CODE.test(sentences[0]?.text ?? "") || /^\w+\(/.test(said)) return false;
  const givesNumber = newStatements.some(({ novelNumbers, sentence }) => novelNumbers > 0 && sentence.words < 12);
  return DESCRIBES.test(said) || (cues & USER.constrains) !== 0 || givesNumber;
}

/** In an open chat: a short request is answered at once, the user then tells how things are, and it is answered again. */
export function redoneAnswers({ turns, reactions, wanted, ledger }: ConversationIndex): Candidate[] {
  if (wanted.oneProblem || wanted.service) return [];
  return reactions.flatMap(({ here: { index }, wording, cues: reacts }) => {
    const [here, given] = [turns[index - 1] as PlacedTurn, turns[index]];
    const opening = here.request.turns[0] ?? here;
    const { sentence, odds } = wording.supplies;
    if (!here.attempt || here.spellsCall || !given?.attempt || !sentence || given.newStatements.length === 0) return [];
    if (
      reacts & FAULTS ||
      (reacts & REACTS.yes && reacts & REACTS.praises) ||
      sentence.question ||
      !answersThinRequest(here, opening, given) ||
      !statesFact(given)
    )
      return [];
    if (here.reply.hasCode && objectionOf(reactions[index - 1]) > 0.7) return [];
    // To replace one's own value is a change of plan.
    if (ledger.factsByTurn[index]?.some(({ changesMind, numbers }) => changesMind && numbers.length > 0)) return [];
    const { cues, sentences } = given.prompt;
    const [said, isWork] = [given.turn.prompt.slice(0, 300), isWorkOf(here)];
    const news = given.newStatements.flatMap(({ terms, numbers }) => here.terms.lacking([...terms, ...numbers]));
    const ordersWork = (opening.prompt.cues & (USER.requests | USER.edits)) !== 0;
    const tellsHowThingsAre = DESCRIBES.test(said) && onlyTells(given);
    const answerUsesIt = ramp(shareIn(news, given.terms) + shareIn(news, given.numbers), 0, 0.6);
    const sameSubject = ramp(likeness(here.terms, given.terms), 0.05, 0.4);
    const wordedAsCorrection = ramp(wording.corrects.odds - odds, 0, 4);
    const grounds = {
      // The message may be one more question in a run of them, a remark that changes nothing, or a fault found in the work.
      unconfirmed:
        (opening.index > 1 && !ordersWork) ||
        (answerUsesIt === 0 && sameSubject === 0 && !tellsHowThingsAre) ||
        (isWork && lengthOf(here) > 0 && wordedAsCorrection > 0.3),
      pro: {
        wordedAsSupply: ramp(odds, -1, 4),
        shortRequest: 1 - ramp(opening.prompt.words.length, 10, 35),
        opensChat: index === 1,
        ordersWork,
        redoesWork: isWork && here.reply.hasCode === given.reply.hasCode,
        guesses:
          (here.reply.cues & (REPLY.assumes | REPLY.lacks)) !== 0 || PLACEHOLDER.test(here.turn.reply.slice(0, 400)),
        tellsHowThingsAre,
        setsCondition: (cues & USER.constrains) !== 0,
        givesNumber: given.newStatements.some(({ novelNumbers }) => novelNumbers > 0),
        answerUsesIt,
        sameSubject,
        startsOver: STARTS_OVER.test(given.turn.reply),
      },
      con: {
        openChat: true,
        essay: isWork ? 0 : lengthOf(here),
        longWork: isWork ? lengthOf(here) : 0,
        notFirstAnswer: here.request.turns.find(({ attempt }) => attempt) !== here,
        midChat: ramp(opening.index, 1, 4),
        alsoAsks: sentences.some(isRequest),
        approves: (cues & USER.accepts) !== 0,
        goesOn: (cues & USER.movesOn) !== 0 || NEW_ERRAND.test(said) || /^(?:and|y) /i.test(said),
        ordersEdit: (cues & (USER.edits | USER.reworks)) !== 0,
        matterOfTaste: (cues & (USER.restyles | USER.wantsMore)) !== 0 || (reacts & REACTS.dislikes) !== 0,
        changesMind: (cues & USER.revises) !== 0,
        wordedAsCorrection,
      },
    };
    return candidate(here, grounds, () => ({
      reason: `The assistant committed to an answer before the user added, in turn ${given.index}, ${inQuotes(sentence.text)}.`,
      evidence: [...citeAnswer(here), ...cite(given.index, sentence.text)],
    }));
  });
}
