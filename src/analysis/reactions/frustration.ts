import { ramp } from "../fitted/model.ts";
import { endsAsking } from "./correction.ts";
import { CONDUCT, REACTS } from "./cues.ts";
import { insistenceOf, objectionOf } from "./objection.ts";
import { meantIn, type Reaction, type Sign, showing, sign, TELLING_ODDS } from "./sign.ts";

const ANGER = REACTS.scorns | REACTS.swears | REACTS.upset | REACTS.escalates;
const SHOUTS =
  /\b[A-Z]{2,}[ ,]+[A-Z]{2,}[ ,]+[A-Z]{3,}\b|\b(?:NOT|STOP|NO|WRONG|ALREADY|AGAIN|TOLD|SAID)\b(?! NULL| IN| EXISTS)/;

export function frustration(reaction: Reaction, bySentence: number[], text: string, before?: Reaction): Sign | null {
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
