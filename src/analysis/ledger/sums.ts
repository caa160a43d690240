import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import type { NumberSet } from "../text/number-set.ts";
import { tidy } from "../text/numbers.ts";
import type { Fact } from "./model.ts";

/** Marks a sentence as the user's own reasoning or supposition, whose numbers are not inputs. */
const REASONS =
  /^(?:if|so|considering|based on|si|entonces)\b|\b(?:so|therefore|which (?:is|means)|that['’]s|should|(?:you|I) get)\b/i;
const MOST_RESULTS = 30;

/** A calculation is done afresh from most of the user's numbers, and this one is not among them in any form. */
export function leavesOutOfSum(fact: Fact, here: PlacedTurn, facts: Fact[], inputs: number[]): boolean {
  if (inputs.length === 0 || fact.numbers.every((number) => number < 3) || REASONS.test(fact.sentence.text))
    return false;
  const others = facts.filter((other) => other !== fact && other.novelNumbers > 0 && !other.doubtful);
  const isMultiplied = ({ numbers: [count = 0, price = 0] }: Fact): boolean =>
    price > 0 && here.numbers.has(count * price);
  const used = others.filter(
    (other) => other.numbers.some((number) => here.numbers.has(number)) || isMultiplied(other),
  );
  if (Math.max(inputs.length, used.length) < 2 || used.length * 3 < others.length * 2 || here.asks.length > 0)
    return false;
  if (isSuperseded(fact, others)) return false;
  const isGiven = (number: number): boolean => others.some(({ numbers }) => numbers.includes(number));
  const isCarried = [...workedOutFrom(fact)].some((result) => here.numbers.has(result) && !isGiven(result));
  return !isCarried && !isFolded(fact, inputs, here.numbers) && /=|total/i.test(here.turn.reply);
}

/** The user has since stated a result worked from it, and the attempt may start from there. */
function isSuperseded({ numbers, entry }: Fact, others: Fact[]): boolean {
  const known = new Set(others.flatMap(({ sentence }) => sentence.numbers));
  const later = others.filter((other) => other.entry.turn > entry.turn).flatMap((other) => other.numbers);
  return numbers.some((value) =>
    later.some(
      (result) =>
        result > 3 && (known.has(tidy(result / value)) || (value - result !== result && known.has(value - result))),
    ),
  );
}

/** The value went into a sum or a product that the attempt shows without its parts. */
function isFolded({ numbers, sentence }: Fact, inputs: number[], shown: NumberSet): boolean {
  const isResult = (result: number): boolean => shown.has(tidy(result)) && !inputs.includes(result);
  if (sentence.text.includes("%")) {
    const rates = numbers.flatMap((percent) => [percent / 100, 1 + percent / 100, 1 - percent / 100]);
    return shown.values.slice(0, MOST_RESULTS).some((base) => base > 0 && rates.some((rate) => isResult(base * rate)));
  }
  const factors = [...inputs, ...sentence.numbers, 2].filter((factor) => factor > 1);
  return numbers.some(
    (value) =>
      factors.some((factor) => shown.has(tidy(value * factor)) || isResult(value / factor)) ||
      inputs.some((input) => isResult(value + input)),
  );
}

/** What replies have worked out from a fact, since a later one may build on that and not repeat the fact. */
function workedOutFrom(fact: Fact): Set<number> {
  fact.results ??= new Set();
  for (const use of fact.unreadUses.splice(0)) if (!use.service && !use.spellsCall) addResults(fact, use, fact.results);
  return fact.results;
}

function addResults(fact: Fact, { reply }: PlacedTurn, results: Set<number>): void {
  let follows = false;
  for (const { numbers } of reply.sentences) {
    const result = numbers.at(-1);
    if (result === undefined || results.size > MOST_RESULTS) continue;
    const takesPart = numbers.some((number) => fact.numbers.includes(number) || results.has(number));
    if (result > 3 && (takesPart || (follows && numbers.length === 1))) results.add(result);
    follows = takesPart;
  }
}
