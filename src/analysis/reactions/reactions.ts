import type { Message } from "../../transcript/conversation.ts";
import { isRequest } from "../dialogue/moves.ts";
import { USER } from "../dialogue/user-cues.ts";
import { chanceOf, type Grounds, ramp } from "../fitted/model.ts";
import { scanPrompt } from "../reading.ts";
import { REPLY } from "../response/reply-cues.ts";
import type { Wanted } from "../response/wanted.ts";
import { cuesBySentence } from "../text/lexicon.ts";
import { likeness, NumberSet, setOf, shareIn } from "../text/number-set.ts";
import { contentOf, type Scan, type Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import { CONDUCT, CONDUCT_LEXICON, REACTION_LEXICON, REACTS } from "./cues.ts";
import { insistenceOf, objectionOf } from "./objection.ts";
import { type Wording, wordingOf } from "./wording.ts";

export const REACTIONS = ["user_corrects", "user_repeats", "user_frustrated"] as const;

/** One way to take the user's message, and the sentence that shows it. */
export interface Sign {
  grounds: Grounds;
  chance: number;
  sentence: Sentence;
}

/** What the user said after a reply. */
export interface Reaction extends Record<(typeof REACTIONS)[number], Sign | null> {
  here: Reading;
  /** The turn that the message opens. None where nothing answers it. */
  next: Reading | undefined;
  said: Scan;
  content: NumberSet;
  wording: Wording;
  /** `REACTS` bits of the message, and `CONDUCT` bits of how the next reply opens. */
  cues: number;
  answer: number;
  /** The reply turned the user down. */
  wasDeclined: boolean;
  /** The turn whose request is made again. */
  asked: Asked | null;
}

interface Asked {
  turn: number;
  earlier: Sentence;
  sentence: Sentence;
}

/** What a reader or an app puts where the user's words are missing, such as "[image]". */
const STAND_IN = /^[([].{0,120}[)\]]$/;
const OPENING_WORDS = 30;
const RECENT_TURNS = 3;
const READ_SENTENCES = 8;

/** A reply that declines or passes the user on does so early, unless it has a policy to explain first. */
export function conductOf({ reply: { words, cues }, spellsCall }: Reading, service: boolean): number[] {
  if (service) return cuesBySentence(words, CONDUCT_LEXICON, 400);
  const mayDecline = !spellsCall && (words.length < 100 || cues & REPLY.refuses);
  return mayDecline ? cuesBySentence(words, CONDUCT_LEXICON, 70) : [];
}

/** What the user wrote after the last reply. */
export function unansweredIn(messages: Message[]): string {
  const after = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return after.flatMap(({ role, text }) => (role === "user" ? text : [])).join("\n\n");
}

/** By turn. `unanswered` is a last message that has no reply. Without `readable`, only a repeat can be seen. */
export function readReactions(
  readings: Reading[],
  unanswered: string,
  readable: boolean,
  { oneProblem }: Wanted,
  conduct: number[][],
): Reaction[] {
  const reactions: Reaction[] = [];
  const contents = [contentOf(readings[0]?.prompt.sentences ?? [])];
  for (const here of readings) {
    const next = readings[here.index];
    if (!next && !unanswered) break;
    const said = next?.prompt ?? scanPrompt(unanswered);
    const bySentence = readable ? cuesBySentence(said.words, REACTION_LEXICON) : [];
    const content = contentOf(said.sentences);
    const reaction: Reaction = {
      here,
      next,
      said,
      content,
      wording: wordingOf(readable ? said : null),
      cues: bySentence.reduce((all, cues, at) => (said.sentences[at]?.code ? all : all | cues), 0),
      answer: next && readable ? union(cuesBySentence(next.reply.words, CONDUCT_LEXICON, OPENING_WORDS)) : 0,
      wasDeclined: readable && (conduct[here.index - 1] ?? []).some(declines),
      asked: null,
      user_corrects: null,
      user_repeats: null,
      user_frustrated: null,
    };
    const text = next?.turn.prompt ?? unanswered;
    const isOwnWords = !STAND_IN.test(text);
    if (readable && isOwnWords) reaction.user_corrects = correction(reaction, bySentence, text);
    // Whoever feeds in one problem bit by bit goes over it again as a matter of course.
    if (!oneProblem && isOwnWords)
      reaction.user_repeats = repeat(reaction, readings, contents, readable, reactions.at(-1));
    if (readable && isOwnWords) reaction.user_frustrated = frustration(reaction, bySentence, text, reactions.at(-1));
    contents.push(content);
    reactions.push(reaction);
  }
  return reactions;
}

/** Wording alone proposes a reaction from these log odds on. */
const TELLING_ODDS = 2;

const declines = (cues: number): boolean =>
  (cues & (CONDUCT.declines | CONDUCT.forbidden)) !== 0 && !(cues & CONDUCT.excused);

const union = (bits: number[]): number => bits.reduce((all, cues) => all | cues, 0);

/** The cues of the sentences that are about the assistant, and not about the user or someone else. */
const meantIn = ({ sentences }: Scan, bySentence: number[]): number =>
  union(bySentence.filter((bits, at) => !(bits & (REACTS.own | REACTS.others)) && !sentences[at]?.code));

function sign(model: string, sentence: Sentence | undefined, grounds: Grounds): Sign | null {
  return sentence ? { grounds, chance: chanceOf(model, grounds), sentence } : null;
}

/** The first sentence with the first of these cues that any has. */
function showing({ sentences }: Scan, bySentence: number[], ...ranked: number[]): Sentence | undefined {
  for (const cues of ranked) {
    const found = sentences.find(({ code }, at) => !code && (bySentence[at] ?? 0) & cues);
    if (found) return found;
  }
  return undefined;
}

const PASTED_ERROR =
  /Traceback \(most|\b\w+(?:Error|Exception)(?::| at )|^\s*(?:errors?|fatal|panic)(?: \w+|\[\w+\])?:|is not defined|has no attribute|is not a function|command not found|No such file|Segmentation fault|npm ERR/im;
const PASTED_CODE = /\bdef |[;{]\s*\n|\w = \w/;
const CONTRAST =
  /[\p{L}\d%],? (?:and )?not (?:the |an? |on |in |at )?[$€£]?[\p{Lu}\d]|, not (?!sure|too|just|only|that|really|yet)\w|, no (?:el|la|a las) /u;
const OBJECTS = REACTS.wrong | REACTS.blames | REACTS.fails | REACTS.persists;
const HINTS = REACTS.denies | REACTS.said | REACTS.meant | REACTS.doubts | REACTS.expects | REACTS.dislikes;
const CONCEDES = CONDUCT.ownsUp | CONDUCT.agrees | CONDUCT.apologises;
const MAY_BE_ERROR = /rror|xception|not |no |fatal|panic|fault|ERR/i;

const OFFERS = /\bif you(?:['’]d| would| just)? (?:like|want|wish|prefer|ask)\b/i;

/** The reply leaves the user a question, an offer or details to confirm, so that "no" is an answer. */
const endsAsking = ({ reply: { sentences, cues, words }, asks, turn }: Reading): boolean =>
  sentences.slice(-2).some((sentence) => asks.includes(sentence)) ||
  (words.length < 70 && (cues & REPLY.confirms) !== 0) ||
  (words.length < 35 && (sentences.at(-1)?.question || OFFERS.test(turn.reply)));

/** Any edit to a draft gets the draft again, so there a reply that redoes the work shows nothing. */
const isLongProse = ({ reply, turn }: Reading): boolean => !reply.hasCode && turn.reply.length > 600;

function correction(reaction: Reaction, bySentence: number[], text: string): Sign | null {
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

const WANTS = USER.asks | USER.requests | USER.edits | USER.constrains;
const NEXT_OPTION =
  /\b(?:another|others?|else|next(?=\?)|(?:any|some) more|alternatives?|different (?:one|area|\w+s\b))\b/i;
const isWish = ({ question, cues, code, text }: Sentence): boolean =>
  !code && (question || (cues & WANTS) !== 0 || /\b(?:want|need|quiero|necesito)\b/i.test(text));

/** A short request that asks only for things which the last one asked for, and the reply did not name. */
function skippedIn({ here, said }: Reaction): Asked | null {
  for (const sentence of said.sentences.slice(0, 3)) {
    const { terms } = sentence;
    if (terms.length === 0 || terms.length > 4 || shareIn(terms, here.terms) > 0.5 || !isWish(sentence)) continue;
    const earlier = here.prompt.sentences.find((old) => terms.every((term) => old.terms.includes(term)));
    if (earlier) return { turn: here.index, earlier, sentence };
  }
  return null;
}

function repeat(
  reaction: Reaction,
  readings: Reading[],
  contents: NumberSet[],
  readable: boolean,
  previous?: Reaction,
): Sign | null {
  const { here, next, said, cues, content } = reaction;
  let [whole, part, from] = [0, 0, here];
  for (let at = here.index - 1; at >= Math.max(here.index - RECENT_TURNS, 0); at--) {
    const [earlier, before] = [readings[at] as Reading, contents[at] as NumberSet];
    const alike = likeness(content, before);
    if (alike > whole + 0.1) [whole, from] = [alike, earlier];
    // Once the whole message is found again, no earlier one can match it better.
    if (alike === 0 || (part > 0.6 && whole > 0.85)) continue;
    for (const sentence of said.sentences.slice(0, READ_SENTENCES)) {
      const { terms } = sentence;
      if (terms.length === 0 || sentence.code || shareIn(terms, before) < 0.5) continue;
      if (said.sentences.length > 1 && !isWish(sentence)) continue;
      const own = setOf(terms);
      for (const old of earlier.prompt.sentences.slice(0, READ_SENTENCES)) {
        const shared = Math.min(own.countOf(old.terms), own.size);
        // One more in the divisor, so that a single shared word proves little.
        const score = (2 * shared) / (own.size + old.terms.length + 1);
        if (score > part && !old.code && (isWish(old) || score > 0.7))
          [part, reaction.asked] = [score, { turn: earlier.index, earlier: old, sentence }];
      }
    }
  }
  const worded = reaction.wording.repeats;
  const insists = cues & (REACTS.again | REACTS.said | REACTS.meant) || worded.odds >= TELLING_ODDS;
  const skipped = skippedIn(reaction);
  if (skipped && part < 0.5) reaction.asked = skipped;
  if (
    readable
      ? (whole < 0.4 || content.size < 2) && part < 0.4 && !insists && !skipped
      : whole < 0.85 || content.size < 3
  )
    return null;
  const before = contents[from.index - 1] ?? new NumberSet();
  const kept = before.countOf(content.values);
  const sentence = reaction.asked?.sentence ?? worded.sentence ?? said.sentences[0];
  // To want one more option, however often, is to ask for something new.
  if (sentence && NEXT_OPTION.test(sentence.text) && !(cues & REACTS.said)) return null;
  const unanswered = here.terms.lacking(content.values).filter((term) => before.has(term));
  const numbers = said.sentences.flatMap(({ numbers }) => numbers);
  // Shared words are as often the same question about another thing.
  const addsNothing = from === here && kept === content.size && said.sentences.some(isWish);
  const saysSo = (cues & (REACTS.said | REACTS.meant)) !== 0 || worded.odds >= TELLING_ODDS;
  return sign("user_repeats", sentence, {
    unconfirmed: !addsNothing && !saysSo,
    pro: {
      worded: ramp(worded.odds, 0, 5),
      sameWords: ramp(whole, 0.4, 0.9),
      sameMessage: whole > 0.9,
      littleNew: ramp(kept / (content.size || 1), 0.3, 0.9),
      leftUnanswered: ramp(unanswered.length, 0, 2),
      answeredThen: next !== undefined && next.terms.countOf(unanswered) > 0,
      wasTurnedDown: (here.reply.cues & (REPLY.refuses | REPLY.admits)) !== 0 && whole >= 0.3,
      pleads: reaction.wasDeclined && (cues & REACTS.pleads) !== 0,
      insistedBefore: insistenceOf(previous),
      sameSentence: ramp(part, 0.4, 0.8),
      keepsAll: before.size > 1 && kept === before.size,
      asksForSkipped: skipped !== null,
      getsItThen:
        skipped !== null &&
        next !== undefined &&
        skipped.sentence.terms.some(
          (term) => next.terms.has(term) && !here.terms.has(term) && skipped.earlier.terms.includes(term),
        ),
      saysAgain: (cues & REACTS.again) !== 0,
      recallsOwnWords: (cues & (REACTS.said | REACTS.meant)) !== 0,
      objects: objectionOf(reaction),
      replyRedoes: next ? ramp(likeness(here.terms, next.terms), 0.3, 0.7) : 0.5,
      repeatsLastMessage: from === here && whole >= 0.4,
    },
    con: {
      addsToIt: /\b(?:also|as well|too)\b/i.test(sentence?.text ?? ""),
      otherNumbers: numbers.length > before.countOf(numbers),
      saysYes: (cues & REACTS.yes) !== 0,
      praises: (cues & REACTS.praises) !== 0,
      movesOn: (said.cues & (USER.movesOn | USER.changesTopic)) !== 0,
      longMessage: ramp(content.size, 15, 50),
      pastesCode: PASTED_CODE.test(next?.turn.prompt.slice(0, 300) ?? ""),
      notAWish: !said.sentences.some(isWish),
      noSharedWords: whole < 0.2 && part < 0.3,
    },
  });
}

const ANGER = REACTS.scorns | REACTS.swears | REACTS.upset | REACTS.escalates;
const SHOUTS =
  /\b[A-Z]{2,}[ ,]+[A-Z]{2,}[ ,]+[A-Z]{3,}\b|\b(?:NOT|STOP|NO|WRONG|ALREADY|AGAIN|TOLD|SAID)\b(?! NULL| IN| EXISTS)/;

function frustration(reaction: Reaction, bySentence: number[], text: string, before?: Reaction): Sign | null {
  const { here, said, cues, answer, content } = reaction;
  const objects = objectionOf(reaction);
  const worded = reaction.wording.annoyed;
  const hasCue = cues & (ANGER | REACTS.dislikes | REACTS.said) || answer & CONDUCT.soothes;
  if (!hasCue && worded.odds < TELLING_ODDS - objects) return null;
  // To name a next step, in case the answer stays the same, is no annoyance yet.
  const felt = bySentence.map((bits) => (bits & REACTS.supposes ? bits & ~REACTS.escalates : bits));
  const meant = meantIn(said, felt);
  const has = (cue: number): boolean => (meant & cue) !== 0;
  const opening = said.hasCode ? "" : text.slice(0, 300);
  const atTheAssistant = felt.some(
    (bits) => bits & REACTS.addresses && bits & (ANGER | REACTS.dislikes | REACTS.blames),
  );
  const wentWrong = Math.max(objects, insistenceOf(before)) >= 0.4 || reaction.wasDeclined;
  const isAimed =
    wentWrong || answer & (CONDUCT.soothes | CONDUCT.apologises) || (atTheAssistant && has(REACTS.scorns));
  return sign("user_frustrated", showing(said, felt, REACTS.scorns, ANGER) ?? worded.sentence, {
    // Agents soothe anyone who is told no, and people swear at much besides the assistant.
    unconfirmed: !isAimed || !(has(ANGER | REACTS.said) || worded.odds >= TELLING_ODDS),
    pro: {
      worded: ramp(worded.odds, 0, 3),
      plainlyWorded: ramp(worded.odds, 2.5, 6),
      scorns: has(REACTS.scorns),
      swears: has(REACTS.swears),
      saysUpset: has(REACTS.upset),
      wantsAPerson: has(REACTS.escalates),
      dislikes: has(REACTS.dislikes),
      atTheAssistant,
      recallsOwnWords: has(REACTS.said),
      shouts: SHOUTS.test(opening),
      exclaims: /[!?]{2}/.test(opening),
      replySoothes: (answer & CONDUCT.soothes) !== 0,
      replyApologises: (answer & CONDUCT.apologises) !== 0,
      objects,
      troubleBefore: insistenceOf(before),
      frustratedBefore: before?.user_frustrated?.chance ?? 0,
    },
    con: {
      wordedOtherwise: 1 - ramp(worded.odds, -2, 0.5),
      answersQuestion: endsAsking(here),
      aboutOthers: (cues & REACTS.others) !== 0,
      praises: (cues & REACTS.praises) !== 0 && !has(REACTS.scorns),
      longMessage: ramp(content.size, 10, 40),
    },
  });
}
