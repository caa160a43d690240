import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER, USER_LEXICON } from "../dialogue/user-cues.ts";
import { argumentsOf } from "../reading.ts";
import { REPLY } from "../response/reply-cues.ts";
import { matchesOf } from "../text/matches.ts";
import { cite } from "../text/quote.ts";
import { type Sentence, scan, termsOf } from "../text/scan.ts";
import { stemsOf } from "../text/words.ts";
import { WEEKDAYS } from "./choices.ts";
import { familyPattern } from "./families.ts";
import type { Ban, Fact } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

const RULES_OUT = new RegExp(
  String.raw`(?:\b(?:do(?:es)?n['’]?t|do(?:es)? not|can['’]?t|cannot|must not|mustn['’]t|should not|shouldn['’]t|won['’]t|never)` +
    ` (?:use|include|mention|bring up|talk about|refer to|name|want|add|put|like|eat|drink|say|stand|suggest|recommend|contain|have|own|book|import|install|allow|accept|support|tolerate|take|need)` +
    String.raw`|\bno (?:uses|usar|pongas|incluyas|quiero|queremos|menciones|como|comen?|tengo|tenemos|me gustan?|pueden? (?:comer|tomar)|puedo (?:comer|tomar|usar))` +
    String.raw`|(?<!\b(?:is|are|was|were|has|have|had|there['’]?s) )\bno|(?<=[,;—-] |\bbut |^)not|\bwithout(?: using)?|(?<!(?:,|order) to )\bavoid(?: using)?|\ballergic to|\bhates?|\bleave out` +
    String.raw`|\bnothing with|\bsin(?: usar)?|\bnada de|\bevitar?|\bal[eé]rgi(?:c[oa]s?|a) al?|\bodi[oa])` +
    String.raw` ((?:(?! (?:in|on|at|for|because|since|as|here|anymore|anywhere|either|please|though|but|so|if|when|with|to|from|that|en|para|porque|por|pero|que)\b)[^,.;:!?()—]){2,60})`,
  "gi",
);
const NOT_A_THING = stemsOf(`problem idea rush worries hurry preference longer later earlier less sure clue doubt matter
  change question limit restriction issue id number reservation order luck problema prisa duda importa`);
const NOT_A_NOUN = /^(?:to|be|been|being|that|you|it|yet|just|only|really|very|too|so|quite|able|my)\b/i;
/** "Not working" describes, where "no running" forbids. */
const DESCRIBES = /^(?:not|without) \w+ing\b(?<!using)/i;
/** The verb in "I don't want to pay tolls". */
const DOING = /^(?:to (?:pay|use|eat|take|see|buy|include)|pagar|usar|comer|coger|tomar|ver|comprar) /i;
/** "No receipt needed" excuses, and "without the data, we can't" regrets. Neither forbids. */
const NO_NEED =
  /\bno [\w ]{2,30} (?:needed|required|necessary)\b|\bmeans no\b|\bneed [\w ]{2,30} to be\b|^without [^,]{2,40}, (?:we|I|you|it) (?:can['’]?t|cannot|won['’]t)/i;
/** The name in "don't mention his ex, Carla". */
const UNMENTIONED_NAME =
  /(?:n['’]t|not|[Nn]ever|[Nn]o) (?:mention|bring up|talk about|menciones)(?: \p{Ll}+,?){1,3} (\p{Lu}\p{Ll}+)/u;
const UNAVAILABLE =
  /\b(?:closed|closes|shut|unavailable|busy|away|not (?:available|free|open)|can['’]?t|cannot|doesn['’]t work|cierra|cerrad[oa]|ocupad[oa]|no (?:puedo|puede|podemos|abre))\b/i;
const CLOSING = /\b(?:closed|closes|shut|cierra|cerrad[oa])\b/i;

const termsIn = (text: string): number[] => termsOf(scan(text, USER_LEXICON));

export function bansIn(sentence: Sentence): Ban[] {
  const { text, cues } = sentence;
  if (text.length > 300) return [];
  const pattern = familyPattern(sentence);
  const bans: Ban[] = pattern ? [{ terms: [], pattern, onUse: false }] : [];
  if (!(cues & (USER.forbids | USER.constrains | USER.edits | USER.requests))) return bans;
  // Each phrase of the pattern has a word of these cues.
  const phrases = cues & (USER.forbids | USER.objects) ? matchesOf(RULES_OUT, text) : [];
  for (const [whole, phrase = ""] of phrases) {
    const things = phrase.replace(DOING, "");
    if (NOT_A_NOUN.test(things) || DESCRIBES.test(whole) || NO_NEED.test(text)) continue;
    for (const thing of things.split(/ (?:or|and|nor|ni|o|y) /)) {
      const terms = termsIn(thing);
      if (terms.length === 0 || terms.length > 3 || /\d/.test(thing) || terms.some((term) => NOT_A_THING.has(term)))
        continue;
      bans.push({ terms, pattern: null, onUse: /\b(?:us(?:e|es|ar|ing)|import|install)\b/i.test(whole) });
    }
  }
  const name = UNMENTIONED_NAME.exec(text)?.[1];
  const terms = name ? termsIn(name) : [];
  if (terms.length > 0) bans.push({ terms, pattern: null, onUse: false });
  return sentence.terms.some((term) => WEEKDAYS.has(term)) ? bans.concat(closedDays(text)) : bans;
}

/** "I can't do Friday" rules out the day; "the museum is closed on Monday" rules out the two together. */
function closedDays(text: string): Ban[] {
  const clause = text.split(/[,;]| but | pero | so /).find((part) => UNAVAILABLE.test(part));
  if (!clause) return [];
  const days = termsIn(clause).filter((term) => WEEKDAYS.has(term));
  const subject = CLOSING.test(clause)
    ? termsIn(clause.split(CLOSING)[0] ?? "").filter((term) => !WEEKDAYS.has(term))
    : [];
  return days.map((day) => ({ terms: [day, ...subject.slice(-1)], pattern: null, onUse: false }));
}

const IMPORTS = /^\s*(?:import|from|using|#include)\b|require\(/;

export function breaksBan({ bans, entry }: Fact, here: PlacedTurn): Violation | null {
  const acts = here.actions.length > 0;
  const sentences = acts ? argumentsOf(here.actions) : here.reply.sentences;
  // A call may name by its id the flight whose time the reply then gives.
  const reported = acts ? here.reply.sentences : [];
  const hasCode = here.spellsCall || sentences.some(({ code }) => code);
  for (const { terms, pattern, onUse } of bans) {
    if (!terms.every((term) => here.terms.has(term)) || (here.service && !acts && !pattern)) continue;
    const breach = (pattern ? sentences.concat(reported) : sentences).find((sentence) => {
      if (hasCode && !(sentence.code && (onUse || IMPORTS.test(sentence.text)))) return false;
      if (sentence.question || sentence.cues & REPLY.negates) return false;
      return pattern ? pattern.test(sentence.text) : terms.every((term) => sentence.terms.includes(term));
    });
    if (!breach) continue;
    return violation(entry, here, "breaksBan", "The answer goes against what the user said", () =>
      cite(here.index, breach.text),
    );
  }
  return null;
}
