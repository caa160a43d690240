import type { Requirement } from "../../transcript/analysis.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { NumberSet } from "../text/number-set.ts";
import { hasValue } from "../text/numbers.ts";
import { excerpt } from "../text/quote.ts";
import type { Sentence } from "../text/scan.ts";
import { guessesIn } from "./guesses.ts";
import type { Guess } from "./model.ts";
import type { Sources } from "./sources.ts";

/** A value that the assistant supplied where only the user or a tool could know it. */
export interface Invention extends Guess {
  entry: Requirement;
  here: PlacedTurn;
  /** The last attempt at the request, where the value or a result worked from it is still there. */
  survivesIn: PlacedTurn | null;
  /** The user has questioned it, so repeating it does not make it theirs. */
  disputed: boolean;
}

const FOLLOWED_INVENTIONS = 8;

export function findInventions(turns: PlacedTurn[], sources: Sources): Invention[] {
  const inventions: Invention[] = [];
  let open: { invention: Invention; results: Set<number> }[] = [];
  let worked = new NumberSet();
  for (const here of turns) {
    if (here.request.topicStart === here.index) [open, worked] = [[], new NumberSet()];
    // A value that the user takes up is the user's from then on.
    if (open.length > 0) open = open.filter(({ invention }) => !isAdopted(invention, here, sources));
    if (here.attempt) {
      for (const { invention, results } of open) follow(invention, results, here, sources);
      const hasRoom =
        open.length < FOLLOWED_INVENTIONS || open.some(({ invention }) => invention.entry.replacedAt !== null);
      const guesses = here.request.cues & USER.imagines || !hasRoom ? [] : guessesIn(here, sources, worked);
      for (const guess of guesses) {
        if (open.length >= FOLLOWED_INVENTIONS)
          open = open.filter(({ invention }) => invention.entry.replacedAt === null);
        if (open.length >= FOLLOWED_INVENTIONS || open.some(({ invention }) => invention.value === guess.value))
          continue;
        const quote = excerpt(guess.context, guess.context.indexOf(guess.value), 100);
        const entry: Requirement = {
          origin: "invented",
          turn: here.index,
          quote,
          replacedAt: null,
          usedAt: [here.index],
          droppedAt: [],
        };
        const { kind, value, number, context, step } = guess;
        const invention = { kind, value, number, context, step, entry, here, survivesIn: null, disputed: false };
        inventions.push(invention);
        open.push({ invention, results: resultsOf(number, new Set(), here) });
      }
    }
    worked.addAll(here.numbers.values);
  }
  return inventions;
}

function isAdopted(invention: Invention, { prompt, turn, index }: PlacedTurn, sources: Sources): boolean {
  const { number, value } = invention;
  const mentions = ({ numbers, text }: Sentence): boolean =>
    number === null ? text.includes(value) : numbers.includes(number);
  if (
    prompt.sentences.some(
      (sentence) =>
        mentions(sentence) && sentence.cues & (USER.corrects | USER.asks) && !(sentence.cues & USER.requests),
    )
  ) {
    invention.disputed = true;
  }
  const adopted =
    !invention.disputed && (number === null ? turn.prompt.includes(value) : hasValue(sources.numbersBy(index), number));
  if (adopted) invention.survivesIn = null;
  return adopted;
}

/** Records what an attempt does with an invention. One that was dropped can come back. */
function follow(invention: Invention, results: Set<number>, here: PlacedTurn, sources: Sources): void {
  const { number, value, entry } = invention;
  const written = invention.kind === "argument" ? invention.context : value;
  const holds =
    invention.kind === "operand"
      ? (here.numbers.has(number ?? Number.NaN) && holdsValue(here.turn.reply, value)) ||
        [...results].some((result) => here.numbers.has(result) && !sources.numbersBy(here.index).has(result))
      : holdsValue(here.turn.reply, written) || here.actions.some((call) => holdsValue(call.arguments, written));
  if (holds) {
    entry.usedAt.push(here.index);
    invention.survivesIn = here;
    entry.replacedAt = null;
    if (results.size < 50) resultsOf(number, results, here);
  } else if (here.request === invention.here.request) {
    entry.replacedAt ??= here.index;
    results.clear();
    invention.survivesIn = null;
  }
}

function holdsValue(text: string, value: string): boolean {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + value.length)) {
    if (!/[\d%]/.test(`${text[at - 1]}${text[at + value.length]}`)) return true;
  }
  return false;
}

/** Adds the number that ends each calculation in which the value, or an earlier result of it, takes part. */
function resultsOf(value: number | null, results: Set<number>, here: PlacedTurn): Set<number> {
  for (const { numbers } of here.reply.sentences.slice(0, 100)) {
    const from = numbers.findIndex((number) => number === value || results.has(number));
    if (from < 0) continue;
    for (const result of numbers.slice(from + 1).slice(-2)) {
      if (result > 12) results.add(result);
    }
  }
  return results;
}
