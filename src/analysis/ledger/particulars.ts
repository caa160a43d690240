import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { answerStep } from "../reading.ts";
import { matchesOf } from "../text/matches.ts";
import type { NumberSet } from "../text/number-set.ts";
import { hasValue, NUMERAL, parseNumeral } from "../text/numbers.ts";
import { stemOf, stemsOf } from "../text/words.ts";
import { WEEKDAYS } from "./choices.ts";
import type { Guess } from "./model.ts";
import type { Sources } from "./sources.ts";

const MONTH = "(?:jan|feb|mar[cz]|apr|abr|may|ju[nl]|aug|ago|sep|oct|nov|dec|dic|ene)\\p{L}{0,7}";
const AT_WORD_START = [
  String.raw`\d[\d,.]{0,12} ?(?:%|€|euros)`,
  String.raw`(?:19|20)\d\d\b`,
  String.raw`\d\d?(?::\d\d)? ?[ap]\.?m\b|\d\d?:\d\d\b`,
  String.raw`\d{3}(?:[- ]\d{2,4}){1,3}\b`,
  String.raw`\d\d?(?:st|nd|rd|th)? (?:de )?${MONTH}|${MONTH} \d\d?\b`,
  String.raw`\d{1,4}\+?[- ](?:years?|days?|hours?|weeks?|months?|años|días|horas|semanas|meses)\b`,
  String.raw`(?:room|sala|suite|extension|invoice|order|factura) #?\d+`,
  String.raw`(?:\p{L}{3,6}day|lunes|martes|miércoles|jueves|viernes|sábado|domingo)\b`,
];
const FIGURE = new RegExp(String.raw`[$€£] ?\d(?:[\d,.]*\d)?|\b(?:${AT_WORD_START.join("|")})`, "giu");
const ADDRESS_OR_FIGURE = new RegExp(String.raw`[\w.+-]{1,40}@[\w-]+\.[\w.]*\w|${FIGURE.source}`, "giu");
/** A figure has a digit or is a weekday. */
const MAY_HOLD_FIGURE = /\d|day|lunes|martes|miércoles|jueves|viernes|sábado|domingo/i;

function figuresIn(line: string): RegExpExecArray[] {
  if (line.includes("@")) return matchesOf(ADDRESS_OR_FIGURE, line);
  return MAY_HOLD_FIGURE.test(line) ? matchesOf(FIGURE, line) : [];
}

/** Codes, street addresses, and the names of people and places. */
const NAME =
  /\b[A-Z]{3,}-?\d+\b|\b\d{1,4} \p{Lu}\p{Ll}+ (?:Street|St|Road|Avenue|Lane)\b|\p{Lu}(?<=\b(?:Dear|Hi|Mrs?\.?|Ms\.?|Dr\.?|Sra?\.|at|at the) .)\p{Ll}{2,}/gu;
const NOT_A_NAME = stemsOf(`team all everyone there sir madam hiring manager customer valued resident colleague friend
  neighbour neighbor parent guest member name landlord support folks client staff mrs tenant subscriber family recipient`);
const FIRST_NUMERAL = new RegExp(NUMERAL);

/** Dates, prices, names and the like in a text written in the user's name, that the user never gave. */
export function inDraft(here: PlacedTurn, sources: Sources): Guess[] {
  const given = sources.numbersBy(here.index);
  const isKnown = (value: string, number: number | null): boolean => {
    if (value.includes("@")) return sources.hasAddress(value, here.index) || /example|your/.test(value);
    if (/^\d+[- ]\d/.test(value) && given.has(Number(value.replace(/\D/g, "")))) return true;
    if (number !== null)
      return hasValue(given, number) || (/:|m$/i.test(value) && (given.has(number + 12) || given.has(number - 12)));
    const term = stemOf(value);
    if (WEEKDAYS.has(term))
      return (
        (here.request.cues & USER.datesLoosely) !== 0 || [...WEEKDAYS].some((day) => sources.hasTerm(day, here.index))
      );
    return /day$/i.test(value) || NOT_A_NAME.has(term) || sources.hasTerm(term, here.index);
  };
  const guesses: Guess[] = [];
  for (const { text } of here.reply.sentences.slice(0, 40)) {
    const line = text.slice(0, 500).replace(/\[[^\]]{0,60}\]/g, "[]");
    for (const [value] of [...figuresIn(line), ...matchesOf(NAME, line)]) {
      const numeral = FIRST_NUMERAL.exec(value)?.[0];
      const number = numeral === undefined ? null : parseNumeral(numeral);
      if (!isKnown(value, number))
        guesses.push({ kind: "particular", value, number, context: text, step: answerStep(here) });
    }
  }
  return guesses;
}

const TERM =
  /\b(\d{1,3})[- ](?:business |working )?(?:days?|months?|years?|días|meses|años)\b|[$€£](\d+(?:\.\d\d)?)\b|\b(\d{1,3}) ?%/g;

/** A deadline, fee or rate that a business's assistant states with no tool and nothing in its instructions to go by. */
export function inPolicy(here: PlacedTurn, sources: Sources, worked: NumberSet): Guess[] {
  if (!sources.speaksForBusiness) return [];
  const given = sources.numbersBy(here.index);
  const isWorkedOut = (number: number): boolean =>
    worked.has(number) || given.has(number / 7) || given.has(number / 12);
  return here.reply.sentences
    .filter(
      ({ numbers, text }) => numbers.length === 1 && !/usually|typically|about|around|normalmente|suele/i.test(text),
    )
    .flatMap(({ text }) =>
      matchesOf(TERM, text.slice(0, 500)).map((match) => ({ text, value: match[1] ?? match[2] ?? match[3] ?? "" })),
    )
    .filter(
      ({ value }) =>
        !hasValue(given, Number(value)) &&
        !isWorkedOut(Number(value)) &&
        !here.prompt.sentences.some(({ numbers }) => numbers.length > 1),
    )
    .map(({ text, value }) => ({
      kind: "particular",
      value,
      number: Number(value),
      context: text,
      step: answerStep(here),
    }));
}
