import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { rememberLast } from "../remember.ts";
import { REPLY, REPLY_LEXICON } from "../response/reply-cues.ts";
import { setOf, shareIn } from "../text/number-set.ts";
import { cite, inQuotes } from "../text/quote.ts";
import { type Sentence, scan, termsOf } from "../text/scan.ts";
import { stemsOf } from "../text/words.ts";
import { isUsed } from "./fact.ts";
import type { Fact } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

const ASKING = stemsOf(
  "share send remind prefer proceed first start under able check find indicar indicame decir dime facilitar podrias prefieres",
);
const YES_OR_NO = /^(?:is|are|does|did|was|were|should)\b(?!.* or )/i;
const OWN_SUBJECT = /\b(?:has|have|had|needs?|gets?|costs?|let['’]s|use|tiene)\b/i;
const COUNTS = "two|three|four|five|six|seven|eight|nine|ten|twelve";
const ABOUT_ANOTHER =
  /\b(?:new|other|another|second|next|return|each|different|else|exact|full|nuev[oa]|otr[oa]|vuelta)\b/i;

/** Things that are asked for in one set of words and given in another. */
const SLOTS: [asked: RegExp, given: RegExp][] = [
  [/\b(?:e-?mail|correo)\b/i, /\w@\w/],
  [
    /how many (?:people|guests|of you)|party size|cu[aá]nt[oa]s (?:personas|sois|son|ser[eé]is|comensales)/i,
    /\b(?:people|guests|of us|adults|party of|we['’]ll be|personas|somos|seremos)\b/i,
  ],
  [/\b(?:budget|presupuesto)\b/i, /\b(?:budget|spend|presupuesto|gastar)\b/i],
  [
    /(?:what|which) (?:date|day)|qu[eé] (?:d[ií]a|fecha)/i,
    /\b(?:january|february|march|april|june|july|august|september|october|november|december|\d de \p{L}{4})/iu,
  ],
];

/** The reply asks for something that the user has already given. */
export function asksAgain(fact: Fact, here: PlacedTurn): Violation | null {
  const { sentence, entry } = fact;
  if (fact.pasted || sentence.question || sentence.cues & USER.forbids) return null;
  // A reply that repeats the value, or that says it was no good, is not ignoring it.
  if (here.reply.cues & REPLY.admits && here.calls.length > 0) return null;
  const question = questionsIn(here).find((ask) => asksFor(ask, fact));
  if (!question || (fact.numbers.length > 0 && isUsed(fact, here))) return null;
  return violation(entry, here, "asksAgain", "The assistant asks again for something the user gave", () =>
    cite(here.index, question.text),
  );
}

const PURPOSE =
  /^¿?(?:to|before|so|para|antes)\b[^,]{0,60},| (?:so (?:that )?(?:I|we)|in order to|para (?:que|poder|\p{L}+r\p{L}{0,3}))\b.*/giu;

/** What a question asks for, without the reason for asking. */
function askedFor({ text, terms }: Sentence): number[] {
  const bare = text.replace(PURPOSE, "");
  const own = bare === text ? terms : termsOf(scan(bare, REPLY_LEXICON));
  return own.filter((term) => !ASKING.has(term));
}

const TRYING = stemsOf("tried try twice times already probado intentado veces");
const SUGGESTS =
  /^(?:\w+, )?¿?(?:(?:have|did) you (?:already )?tr|(?:please |first,? )?try\b|(?:can|could) you (?:please )?try|has probado|prueba a|intenta)/i;

/** The reply suggests the very thing that the user has said they tried. */
export function repeatsWhatWasTried({ sentence, entry }: Fact, here: PlacedTurn): Violation | null {
  const done = setOf(sentence.terms.filter((term) => !TRYING.has(term)));
  const again = here.reply.sentences.find(({ text, terms }) => {
    const step = terms.filter((term) => !TRYING.has(term));
    return (
      step.length >= 2 && SUGGESTS.test(text) && !/\bagain|more time|otra vez/i.test(text) && shareIn(step, done) === 1
    );
  });
  if (!again) return null;
  const reason = () =>
    `The assistant suggests what the user said in turn ${entry.turn} they had tried: ${inQuotes(entry.quote)}.`;
  return violation(entry, here, "suggestsTried", reason, () => cite(here.index, again.text));
}

interface Question {
  text: string;
  wanted: number[];
  /** The letter in "how long is side B?". */
  label: string | undefined;
  /** The noun after "how many". */
  counted: string | undefined;
  /** How the answers to it are worded, where that is known. */
  answerForms: RegExp[];
}

/** The reply's questions that the user could have answered already. */
const questionsIn = rememberLast(({ asks }: PlacedTurn): Question[] =>
  asks
    .filter(({ words, cues, numbers }) => words <= 25 && !(cues & REPLY.confirms) && numbers.length === 0)
    .filter(({ text }) => !ABOUT_ANOTHER.test(text) && !YES_OR_NO.test(text))
    .map((ask) => ({
      text: ask.text,
      wanted: askedFor(ask),
      label: /\b[B-HJ-Z]\b/.exec(ask.text)?.[0],
      counted: /how many (\w+)/i.exec(ask.text)?.[1],
      answerForms: SLOTS.filter(([asked]) => asked.test(ask.text)).map(([, given]) => given),
    })),
);

const givesCount = (text: string, counted: string | undefined): boolean =>
  !counted || new RegExp(`(?:\\d|${COUNTS}) (?:\\w+ )?${counted.slice(0, 4)}`, "i").test(text);

function asksFor({ wanted, label, counted, answerForms }: Question, fact: Fact): boolean {
  const { sentence, answers, numbers, terms, request } = fact;
  if (label && !sentence.text.includes(` ${label}`)) return false;
  const hasValue = numbers.length > 0 || sentence.text.includes("@");
  if (hasValue && answerForms.some((form) => form.test(sentence.text))) return true;
  if (wanted.length === 0) return false;
  if (hasValue && wanted.every((term) => sentence.terms.includes(term)) && givesCount(sentence.text, counted))
    return true;
  if (!answers || sentence.cues & (USER.requests | USER.defers)) return false;
  if (!hasValue && (sentence.words > 4 || terms.length === 0)) return false;
  if (!wanted.some((term) => answers.terms.includes(term))) return false;
  // The user may have answered a question with some other fact, and then it is right to ask again.
  const isBareAnswer = sentence.terms.length <= 2 && sentence.words <= 6 && !OWN_SUBJECT.test(sentence.text);
  const earlier = askedFor(answers);
  if (!isBareAnswer && shareIn(earlier, setOf(sentence.terms)) < 0.75) return false;
  // "Which model?" and "which model of printer?" are one question when the printer is the subject.
  const subject = request.turns[0]?.prompt.sentences[0]?.terms ?? [];
  return shareIn(wanted, setOf(earlier.concat(subject))) >= 0.6 && shareIn(earlier, setOf(wanted)) >= 0.6;
}
