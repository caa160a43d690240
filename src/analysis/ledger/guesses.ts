import { recentTurns } from "../dialogue/dialogue.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { answerStep } from "../reading.ts";
import { rememberLast } from "../remember.ts";
import { matchesOf } from "../text/matches.ts";
import { NumberSet } from "../text/number-set.ts";
import { hasValue, tidy } from "../text/numbers.ts";
import type { Guess } from "./model.ts";

import { follows, inCalculation } from "./operands.ts";
import { inDraft, inPolicy } from "./particulars.ts";
import type { Sources } from "./sources.ts";

/** A longer text is a plan or an essay, whose particulars are the assistant's to propose. */
const LONGEST_DRAFT = 1000;

/** `worked` holds the numbers of the assistant's earlier replies. */
export function guessesIn(here: PlacedTurn, sources: Sources, worked: NumberSet): Guess[] {
  if (here.actions.length > 0) {
    return here.actions
      .slice(0, 20)
      .flatMap((call) => inArguments(call.arguments.slice(0, 1000), call.step, here, sources));
  }
  if (here.spellsCall)
    return inArguments(here.turn.reply.slice(0, 1000).split("\n")[0] ?? "", answerStep(here), here, sources);
  if (here.service || here.reply.hasCode) return [];
  if (here.request.draft && !(here.request.cues & USER.quantifies && /\btotal\b/i.test(here.turn.reply)))
    return here.turn.reply.length < LONGEST_DRAFT ? inDraft(here, sources) : [];
  const stated = here.request.cues & USER.quantifies ? inCalculation : inPolicy;
  return stated(here, sources, worked).filter(({ context }) => !PROPOSES.test(context));
}

/** A figure that the assistant puts forward for the user to take or leave is not passed off as a fact. */
const PROPOSES =
  /\b(?:(?:how|what) about|offers?|willing to|meet you|would you (?:take|accept|do)|(?:I|we) (?:can|could) (?:do|go|pay)|looking to pay|ofrezco|qué (?:tal|te parece))\b/i;

const ARGUMENT =
  /"?\b(\w{1,40})["']?\s*[:=]\s*\[?["']?(\d{4}-\d\d-\d\d|\d\d?:\d\d|[\w.+-]{1,40}@[\w.-]+|[#\w-]{0,40}\d[\w.-]{0,40})(?:["']|(?=[,)\]}\sT]))/g;
/** Settings that are the assistant's to choose, and totals that are its to work out. */
const OWN_CHOICE =
  /limit|timeout|page|offset|max|top|retr|line|index|precision|decimal|version|priority|total|content|command|code|text|body|string/i;

function inArguments(written: string, step: number, here: PlacedTurn, sources: Sources): Guess[] {
  const given = sources.numbersBy(here.index);
  const guesses: Guess[] = [];
  for (const [context, name = "", value = ""] of matchesOf(ARGUMENT, written)) {
    if (OWN_CHOICE.test(name)) continue;
    const parts = (value.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
    const [first = 0, , day = 0] = parts;
    const loose = (here.request.cues | here.prompt.cues) & USER.datesLoosely;
    let known: boolean;
    if (value.includes("@")) known = sources.hasAddress(value, here.index);
    else if (/^\d{4}-\d\d-/.test(value)) known = loose !== 0 || given.has(day);
    else if (value.includes(":")) known = loose !== 0 || given.has(first) || given.has(first - 12);
    else if (Number.isNaN(Number(value))) known = parts.every((part) => given.has(part));
    else
      known =
        Math.abs(first) <= 1 ||
        hasValue(given, first) ||
        (first > 12 && first <= 24 && /hour|time/.test(name) && given.has(first - 12)) ||
        (here.service && name === "amount" && here.index > 2) ||
        isWorkedOut(first, here);
    if (!known) guesses.push({ kind: "argument", value, number: parts.length === 1 ? first : null, context, step });
  }
  return guesses;
}

/** The numbers that the user has lately given. Null after a lookup, from whose many numbers nearly any amount can be made. */
const recentNumbers = rememberLast((here: PlacedTurn): NumberSet | null => {
  const recent = recentTurns(here);
  if (recent.some(({ calls }) => calls.some(({ effect, result }) => effect === "read" && /\d/.test(result ?? ""))))
    return null;
  const numbers = new NumberSet();
  for (const { prompt } of recent) for (const sentence of prompt.sentences) numbers.addAll(sentence.numbers);
  return numbers;
});

function isWorkedOut(value: number, here: PlacedTurn): boolean {
  const numbers = recentNumbers(here);
  return (
    !numbers || UNITS.some((unit) => numbers.has(tidy(value / unit))) || (!here.spellsCall && follows(value, numbers))
  );
}

const UNITS = [12, 24, 7, 3600, 365];
