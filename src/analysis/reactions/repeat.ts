import { USER } from "../dialogue/user-cues.ts";
import { ramp } from "../fitted/model.ts";
import { REPLY } from "../response/reply-cues.ts";
import { likeness, NumberSet, setOf, shareIn } from "../text/number-set.ts";
import type { Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import { PASTED_CODE } from "./correction.ts";
import { REACTS } from "./cues.ts";
import { insistenceOf, objectionOf } from "./objection.ts";
import { type Asked, type Reaction, type Sign, sign, TELLING_ODDS } from "./sign.ts";

const RECENT_TURNS = 3;
const READ_SENTENCES = 8;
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

export function repeat(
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
