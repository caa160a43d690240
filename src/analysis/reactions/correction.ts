import { isRequest } from "../dialogue/moves.ts";
import { USER } from "../dialogue/user-cues.ts";
import { ramp } from "../fitted/model.ts";
import { REPLY } from "../response/reply-cues.ts";
import { likeness } from "../text/number-set.ts";
import type { Reading } from "../turn-reading.ts";
import { CONDUCT, REACTS } from "./cues.ts";
import { meantIn, type Reaction, type Sign, showing, sign, TELLING_ODDS } from "./sign.ts";

const PASTED_ERROR =
  /Traceback \(most|\b\w+(?:Error|Exception)(?::| at )|^\s*(?:errors?|fatal|panic)(?: \w+|\[\w+\])?:|is not defined|has no attribute|is not a function|command not found|No such file|Segmentation fault|npm ERR/im;
export const PASTED_CODE = /\bdef |[;{]\s*\n|\w = \w/;
const CONTRAST =
  /[\p{L}\d%],? (?:and )?not (?:the |an? |on |in |at )?[$€£]?[\p{Lu}\d]|, not (?!sure|too|just|only|that|really|yet)\w|, no (?:el|la|a las) /u;
const OBJECTS = REACTS.wrong | REACTS.blames | REACTS.fails | REACTS.persists;
const HINTS = REACTS.denies | REACTS.said | REACTS.meant | REACTS.doubts | REACTS.expects | REACTS.dislikes;
const CONCEDES = CONDUCT.ownsUp | CONDUCT.agrees | CONDUCT.apologises;
const MAY_BE_ERROR = /rror|xception|not |no |fatal|panic|fault|ERR/i;

const OFFERS = /\bif you(?:['’]d| would| just)? (?:like|want|wish|prefer|ask)\b/i;

/** The reply leaves the user a question, an offer or details to confirm, so that "no" is an answer. */
export const endsAsking = ({ reply: { sentences, cues, words }, asks, turn }: Reading): boolean =>
  sentences.slice(-2).some((sentence) => asks.includes(sentence)) ||
  (words.length < 70 && (cues & REPLY.confirms) !== 0) ||
  (words.length < 35 && (sentences.at(-1)?.question || OFFERS.test(turn.reply)));

/** Any edit to a draft gets the draft again, so there a reply that redoes the work shows nothing. */
const isLongProse = ({ reply, turn }: Reading): boolean => !reply.hasCode && turn.reply.length > 600;

export function correction(reaction: Reaction, bySentence: number[], text: string): Sign | null {
  const { here, next, said, cues, answer, content } = reaction;
  const worded = reaction.wording.corrects;
  const opening = text.slice(0, 1500);
  const mayBeError = MAY_BE_ERROR.test(opening);
  const error = mayBeError && !PASTED_ERROR.test(here.turn.prompt.slice(0, 1500)) ? PASTED_ERROR.exec(opening) : null;
  const errorAgain = mayBeError && !error && PASTED_ERROR.test(opening);
  const contrasts =
    mayBeError &&
    said.sentences.slice(0, 3).some(({ text, question, code }) => !question && !code && CONTRAST.test(text));
  const hasCue = cues & (OBJECTS | HINTS | REACTS.no) || answer & CONCEDES || error || errorAgain || contrasts;
  if (!hasCue && worded.odds < TELLING_ODDS) return null;
  // "That is not a problem" denies nothing that the reply said.
  const meant = meantIn(
    said,
    bySentence.map((bits) => (bits & REACTS.praises ? bits & ~(REACTS.denies | REACTS.dislikes | REACTS.said) : bits)),
  );
  const has = (cue: number): boolean => (meant & cue) !== 0;
  // To beg for an exception is to ask again, and does not say that the refusal was mistaken.
  if (
    reaction.wasDeclined &&
    (cues & REACTS.pleads || !has(OBJECTS | REACTS.denies)) &&
    !has(REACTS.blames) &&
    !contrasts
  )
    return null;
  const answers = (cue: number): boolean => (answer & cue) !== 0;
  const isWordless = !(meant & (OBJECTS | HINTS) || error || errorAgain || contrasts);
  const sentence =
    (error && !has(OBJECTS) && said.sentences.find(({ text }) => text.includes(error[0].trim()))) ||
    (showing(said, bySentence, OBJECTS, HINTS) ?? worded.sentence ?? said.sentences[0]);
  const isOutright = has((OBJECTS & ~REACTS.persists) | REACTS.said | REACTS.meant) || error !== null || errorAgain;
  // A denial, a doubt or a dislike is as often plain talk, and some models apologise for anything.
  const signs = [!isWordless, worded.odds >= TELLING_ODDS, answers(CONCEDES)];
  return sign("user_corrects", sentence, {
    unconfirmed: !isOutright && signs.filter(Boolean).length < 2,
    pro: {
      worded: ramp(worded.odds, 0, 3),
      plainlyWorded: ramp(worded.odds, 2.5, 6),
      saysWrong: has(REACTS.wrong),
      denies: has(REACTS.denies),
      blames: has(REACTS.blames),
      saysItFails: has(REACTS.fails),
      persists: has(REACTS.persists),
      objectsAtOnce:
        ((bySentence[0] ?? 0) & meant & (OBJECTS | (here.turn.reply.length > 150 ? REACTS.denies : 0))) !== 0,
      pastesError:
        (error !== null || errorAgain) && (here.reply.hasCode || here.calls.length > 0 || /[=(]/.test(here.turn.reply)),
      opensWithError: (error?.index ?? 99) < 40 || (errorAgain && PASTED_ERROR.test(opening.slice(0, 60))),
      recallsOwnWords: has(REACTS.said),
      meantOtherwise: has(REACTS.meant),
      doubts: has(REACTS.doubts),
      contrasts,
      dislikes: has(REACTS.dislikes) && here.turn.reply.length > 300,
      opensWithBut: ((bySentence[0] ?? 0) & REACTS.but) !== 0,
      unaskedNo:
        ((bySentence[0] ?? 0) & REACTS.no) !== 0 &&
        !has(REACTS.dislikes) &&
        !here.reply.sentences.some(({ question }) => question) &&
        here.asks.length === 0,
      replyOwnsUp: answers(CONDUCT.ownsUp),
      replyAgrees: answers(CONDUCT.agrees),
      replyApologises: answers(CONDUCT.apologises),
      replyBlamesConfusion: answers(CONDUCT.confusion),
      replyCorrects: answers(CONDUCT.redoes),
      replyRedoes:
        endsAsking(here) || isLongProse(here) ? 0 : next ? ramp(likeness(here.terms, next.terms), 0.15, 0.5) : 0.5,
    },
    con: {
      wordedOtherwise: 1 - ramp(worded.odds, -2, 0.5),
      answersQuestion: endsAsking(here) && !has(REACTS.persists),
      praises: (cues & REACTS.praises) !== 0,
      saysYes: (cues & REACTS.yes) !== 0,
      ownError: (cues & REACTS.own) !== 0,
      longMessage: error || errorAgain ? 0 : ramp(content.size, 12, 50),
      onlyReplyHints: isWordless,
      // Some models apologise whatever they are asked.
      apologyForRequest:
        isWordless && worded.odds < TELLING_ODDS && (said.sentences.some(isRequest) || (said.cues & USER.edits) !== 0),
      pastesCode: isWordless && PASTED_CODE.test(opening.slice(0, 300)),
      agreesWithAnswer:
        answers(CONDUCT.agrees) && !answers(CONDUCT.ownsUp | CONDUCT.apologises) && here.asks.length > 0,
      ordersEdit: !(meant & OBJECTS) && (said.cues & USER.edits) !== 0,
    },
  });
}
