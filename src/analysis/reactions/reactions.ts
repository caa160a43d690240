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
  /** `REACTS` bits of the message, and `CONDUCT` bits of how the next reply opens. */
  cues: number;
  answer: number;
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
      cues: bySentence.reduce((all, cues, at) => (said.sentences[at]?.code ? all : all | cues), 0),
      answer: next && readable ? union(cuesBySentence(next.reply.words, CONDUCT_LEXICON, OPENING_WORDS)) : 0,
      asked: null,
      user_corrects: null,
      user_repeats: null,
      user_frustrated: null,
    };
    const text = next?.turn.prompt ?? unanswered;
    if (readable) reaction.user_corrects = correction(reaction, bySentence, text, reactions.at(-1));
    // Whoever feeds in one problem bit by bit goes over it again as a matter of course.
    if (!oneProblem && !STAND_IN.test(text)) reaction.user_repeats = repeat(reaction, readings, contents, readable);
    if (readable) reaction.user_frustrated = frustration(reaction, bySentence, text, reactions.at(-1));
    contents.push(content);
    reactions.push(reaction);
  }
  return reactions;
}

const union = (bits: number[]): number => bits.reduce((all, cues) => all | cues, 0);

function sign(model: string, sentence: Sentence | undefined, grounds: Grounds): Sign | null {
  return sentence ? { grounds, chance: chanceOf(model, grounds), sentence } : null;
}

/** The first sentence with the first of these cues that any has. */
function showing({ sentences }: Scan, bySentence: number[], ...ranked: number[]): Sentence | undefined {
  for (const cues of ranked) {
    const found = sentences.find(({ code }, at) => !code && (bySentence[at] ?? 0) & cues);
    if (found) return found;
  }
  return sentences.find(({ words }) => words > 3) ?? sentences[0];
}

const PASTED_ERROR =
  /Traceback \(most|\b\w+(?:Error|Exception)(?::| at )|^\s*(?:errors?|fatal|panic)(?: \w+|\[\w+\])?:|is not defined|has no attribute|is not a function|command not found|No such file|Segmentation fault|npm ERR/im;
const CONTRAST =
  /[\p{L}\d%],? (?:and )?not (?:the |an? |on |in |at )?[$€£]?[\p{Lu}\d]|, not (?!sure|too|just|only|that|really|yet)\w|, no (?:el|la|a las) /u;
const OBJECTS = REACTS.wrong | REACTS.blames | REACTS.fails | REACTS.persists;
const HINTS = REACTS.denies | REACTS.said | REACTS.meant | REACTS.doubts | REACTS.expects | REACTS.dislikes;
const CONCEDES = CONDUCT.ownsUp | CONDUCT.agrees | CONDUCT.apologises;
const MAY_BE_ERROR = /rror|xception|not |no |fatal|panic|fault|ERR/i;

/** The reply leaves the user a question, or details to confirm, so that "no" is an answer. */
const endsAsking = ({ reply: { sentences, cues, words }, asks }: Reading): boolean =>
  sentences.slice(-2).some((sentence) => asks.includes(sentence)) ||
  (words.length < 70 && (cues & REPLY.confirms) !== 0);

function correction(reaction: Reaction, bySentence: number[], text: string, before?: Reaction): Sign | null {
  const { here, next, said, cues, answer, content } = reaction;
  const opening = text.slice(0, 1500);
  const mayBeError = MAY_BE_ERROR.test(opening);
  const error = mayBeError && !PASTED_ERROR.test(here.turn.prompt.slice(0, 1500)) ? PASTED_ERROR.exec(opening) : null;
  const errorAgain = mayBeError && !error && PASTED_ERROR.test(opening);
  const contrasts = mayBeError && CONTRAST.test(opening.slice(0, 400));
  if (!(cues & (OBJECTS | HINTS | REACTS.no) || answer & CONCEDES || error || errorAgain || contrasts)) return null;
  const meant = union(
    bySentence.filter((bits, at) => !(bits & (REACTS.own | REACTS.others)) && !said.sentences[at]?.code),
  );
  const has = (cue: number): boolean => (meant & cue) !== 0;
  const answers = (cue: number): boolean => (answer & cue) !== 0;
  const sentence =
    (error && !has(OBJECTS) && said.sentences.find(({ text }) => text.includes(error[0].trim()))) ||
    showing(said, bySentence, OBJECTS, HINTS);
  return sign("user_corrects", sentence, {
    pro: {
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
      expects: has(REACTS.expects),
      contrasts,
      dislikes: has(REACTS.dislikes) && here.turn.reply.length > 300,
      opensWithBut: ((bySentence[0] ?? 0) & REACTS.but) !== 0,
      unaskedNo:
        ((bySentence[0] ?? 0) & REACTS.no) !== 0 &&
        !here.reply.sentences.some(({ question }) => question) &&
        here.asks.length === 0,
      replyOwnsUp: answers(CONDUCT.ownsUp),
      replyAgrees: answers(CONDUCT.agrees),
      replyApologises: answers(CONDUCT.apologises),
      replyBlamesConfusion: answers(CONDUCT.confusion),
      replyCorrects: answers(CONDUCT.redoes),
      replyRedoes: endsAsking(here) ? 0 : next ? ramp(likeness(here.terms, next.terms), 0.15, 0.5) : 0.5,
      correctedBefore: before?.user_corrects?.chance ?? 0,
    },
    con: {
      answersQuestion: endsAsking(here) && !has(REACTS.persists),
      praises: (cues & REACTS.praises) !== 0,
      saysYes: (cues & REACTS.yes) !== 0,
      ownError: (cues & REACTS.own) !== 0,
      longMessage: error || errorAgain ? 0 : ramp(content.size, 12, 50),
      onlyReplyHints: !(meant & (OBJECTS | HINTS) || error || errorAgain || contrasts),
      ordersEdit: !(meant & OBJECTS) && (said.cues & USER.edits) !== 0,
      justAsks: !(meant & (OBJECTS | HINTS)) && !error && said.sentences.every(isRequest),
      shortReply: 1 - ramp(here.turn.reply.length, 60, 300),
    },
  });
}

const WANTS = USER.asks | USER.requests | USER.edits | USER.constrains;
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

function repeat(reaction: Reaction, readings: Reading[], contents: NumberSet[], readable: boolean): Sign | null {
  const { here, next, said, cues, content, answer } = reaction;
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
  const insists = cues & (REACTS.again | REACTS.said | REACTS.meant);
  const skipped = skippedIn(reaction);
  if (skipped && part < 0.5) reaction.asked = skipped;
  if (
    readable
      ? (whole < 0.55 || content.size < 2) && part < 0.4 && !insists && !skipped
      : whole < 0.85 || content.size < 3
  )
    return null;
  const before = contents[from.index - 1] ?? new NumberSet();
  const kept = before.countOf(content.values);
  const sentence = reaction.asked?.sentence ?? said.sentences[0];
  const numbers = said.sentences.flatMap(({ numbers }) => numbers);
  return sign("user_repeats", sentence, {
    pro: {
      sameWords: ramp(whole, 0.4, 0.9),
      sameSentence: ramp(part, 0.4, 0.8),
      addsNothing: content.size > 1 && kept === content.size,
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
      objects: reaction.user_corrects?.chance ?? 0,
      replyApologises: (answer & CONCEDES) !== 0,
      replyMissedIt: sentence ? 1 - shareIn(sentence.terms, here.terms) : 0,
      asksBothTimes: reaction.asked !== null && isWish(reaction.asked.earlier) && isWish(reaction.asked.sentence),
      replyRedoes: next ? ramp(likeness(here.terms, next.terms), 0.3, 0.7) : 0.5,
      isRequest: said.sentences.some(isWish) && from.prompt.sentences.some(isWish),
      repeatsLastMessage: from === here && whole >= 0.4,
    },
    con: {
      swapsWords: kept < content.size && kept < before.size,
      otherNumbers: numbers.length > before.countOf(numbers),
      fewWords: content.size < 3,
      answersQuestion: endsAsking(here),
      saysYes: (cues & REACTS.yes) !== 0,
      praises: (cues & REACTS.praises) !== 0,
      movesOn: (said.cues & (USER.movesOn | USER.changesTopic)) !== 0,
      longMessage: ramp(content.size, 15, 50),
      pastesCode: /\bdef |[;{]\s*\n|\w = \w/.test(next?.turn.prompt.slice(0, 300) ?? ""),
      notAWish: !said.sentences.some(isWish),
      listsEarlier: /\n\s*[-*•] /.test(next?.turn.prompt ?? ""),
      noSharedWords: whole < 0.2 && part < 0.3,
    },
  });
}

const ANGER = REACTS.scorns | REACTS.swears | REACTS.upset | REACTS.escalates;
const SHOUTS =
  /\b[A-Z]{2,}[ ,]+[A-Z]{2,}[ ,]+[A-Z]{3,}\b|\b(?:NOT|STOP|NO|WRONG|ALREADY|AGAIN|TOLD|SAID)\b(?! NULL| IN| EXISTS)/;

function frustration(reaction: Reaction, bySentence: number[], text: string, before?: Reaction): Sign | null {
  const { here, said, cues, answer, content } = reaction;
  const objects = reaction.user_corrects?.chance ?? 0;
  if (!(cues & (ANGER | REACTS.dislikes) || answer & CONDUCT.soothes || objects > 0.3 || cues & REACTS.said))
    return null;
  const meant = union(bySentence.filter((bits, at) => !(bits & REACTS.others) && !said.sentences[at]?.code));
  const has = (cue: number): boolean => (meant & cue) !== 0;
  const opening = said.hasCode ? "" : text.slice(0, 300);
  return sign("user_frustrated", showing(said, bySentence, REACTS.scorns, ANGER, OBJECTS | HINTS), {
    pro: {
      scorns: has(REACTS.scorns),
      swears: has(REACTS.swears),
      saysUpset: has(REACTS.upset),
      wantsAPerson: has(REACTS.escalates),
      dislikes: has(REACTS.dislikes),
      atTheAssistant: bySentence.some(
        (bits) => bits & REACTS.addresses && bits & (ANGER | REACTS.dislikes | REACTS.blames),
      ),
      recallsOwnWords: has(REACTS.said),
      shouts: SHOUTS.test(opening),
      exclaims: /[!?]{2}/.test(opening),
      replySoothes: (answer & CONDUCT.soothes) !== 0,
      replyApologises: (answer & CONDUCT.apologises) !== 0,
      objects,
      troubleBefore: Math.max(before?.user_corrects?.chance ?? 0, before?.user_repeats?.chance ?? 0),
      frustratedBefore: before?.user_frustrated?.chance ?? 0,
    },
    con: {
      aboutOthers: (cues & REACTS.others) !== 0,
      praises: (cues & REACTS.praises) !== 0 && !has(REACTS.scorns),
      longMessage: ramp(content.size, 10, 40),
      afterGreeting: here.index === 1 && here.prompt.words.length < 6,
    },
  });
}
