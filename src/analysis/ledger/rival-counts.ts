import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { rememberLast } from "../remember.ts";
import { REPLY } from "../response/reply-cues.ts";
import { matchesOf } from "../text/matches.ts";
import { NUMBER_WORDS } from "../text/numbers.ts";
import { cite } from "../text/quote.ts";
import { STOP_WORDS } from "../text/stop-words.ts";
import { stemOf, stemsOf } from "../text/words.ts";
import type { Count, Fact } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

const WORD_VALUES = new Map(NUMBER_WORDS);
const COUNTED = new RegExp(
  String.raw`(?<![\w.,:$€£/-])(\d{1,4}|${[...WORD_VALUES.keys()].join("|")})(?:st|nd|rd|th)?[ -]?(?:(?:de|of) )?(\p{L}{2,})`,
  "giu",
);
const MONTH_FIRST = /\b(january|february|march|april|june|july|august|september|october|november|december) (\d\d?)\b/gi;
const ARGUMENT = /"(?:\w+_)?(\p{L}+)"\s*:\s*"?(\d{1,4})\b(?![-:/.])/gu;
const PEOPLE = stemsOf("people persons guests passengers travellers adults party covers personas comensales pasajeros");
const NOT_COUNTED = new Set(STOP_WORDS.filter((word) => word !== "am"));
const LOOSE =
  /\b(?:about|around|roughly|have|has|had|got|only|most|least|up to|under|within|or|was|were|ago|last|unos|unas|tengo|tenemos|solo|hace)\b/i;
const LONGEST_REPLY = 1200;

function count(noun: string, value: string): Count | null {
  if (NOT_COUNTED.has(noun.toLowerCase())) return null;
  const thing = stemOf(noun);
  return [PEOPLE.has(thing) ? stemOf("people") : thing, WORD_VALUES.get(value.toLowerCase()) ?? Number(value)];
}

/** Each number with the thing that it counts: "12 boxes", "a 5-day plan", "14 July", "six of us". */
function countsIn(text: string): Count[] {
  const plain = text
    .replace(/\bof us\b/gi, "people")
    .replace(/\b(?:somos|seremos|party of|table for) (\w+)/gi, "$1 people");
  return [
    ...matchesOf(COUNTED, plain).map(([, value = "", noun = ""]) => count(noun, value)),
    ...matchesOf(MONTH_FIRST, plain).map(([, month = "", day = ""]) => count(month, day)),
  ].filter((found) => found !== null);
}

/** All that an answer counts, each with the text that says so. */
const statedIn = rememberLast(({ reply, actions }: PlacedTurn) => {
  const stated: { found: Count; text: string }[] = [];
  for (const { text, numbers, code, question, cues } of reply.sentences) {
    if (numbers.length === 0 || code || question || cues & REPLY.negates) continue;
    for (const found of countsIn(text)) stated.push({ found, text });
  }
  for (const call of actions) {
    for (const [text, name = "", value = ""] of matchesOf(ARGUMENT, call.arguments.slice(0, LONGEST_REPLY))) {
      const found = count(name, value);
      if (found) stated.push({ found, text });
    }
  }
  return stated;
});

/** The answer counts the same thing as the user did, once, and with a number that the user never gave for it. */
export function countsOtherwise(fact: Fact, here: PlacedTurn, active: Fact[]): Violation | null {
  const { sentence, entry } = fact;
  if (sentence.words > 16 || fact.limit) return null;
  // The steps of a calculation count the same things over and over.
  const calculates = !here.service && (here.request.cues | here.prompt.cues) & USER.quantifies;
  if (calculates || here.turn.reply.length > LONGEST_REPLY || (here.service && here.actions.length === 0)) return null;
  if (sentence.question || fact.bans.length > 0 || fact.pasted) return null;
  fact.counts ??= LOOSE.test(sentence.text) ? [] : countsIn(sentence.text);
  const given = fact.counts;
  for (const [thing, value] of given) {
    const alternatives = statedIn(here).filter(({ found }) => found[0] === thing);
    const [rival] = alternatives;
    if (!rival || alternatives.some(({ found }) => found[1] === value || found[1] !== rival.found[1])) continue;
    const isUsers = active.some(
      (other) => other.entry.turn >= entry.turn && other !== fact && other.sentence.numbers.includes(rival.found[1]),
    );
    if (isUsers || given.some(([other, number]) => other === thing && number !== value)) continue;
    return violation(entry, here, "otherNumber", "The answer has another number than the user gave", () =>
      cite(here.index, rival.text),
    );
  }
  return null;
}
