import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER_LEXICON } from "../dialogue/user-cues.ts";
import { rememberRecent } from "../remember.ts";
import { setOf } from "../text/number-set.ts";
import { hasValue } from "../text/numbers.ts";
import { cite } from "../text/quote.ts";
import { scan } from "../text/scan.ts";
import type { Fact } from "./model.ts";
import { type Violation, violation } from "./violation.ts";

interface Argument {
  name: string;
  /** `name=value`, as written. */
  text: string;
  blank: boolean;
  terms: number[];
  numbers: number[];
}

const ARGUMENT = /(\w+) ?= ?(\[[^\]]{0,200}\]|"[^"]{0,200}"|'[^']{0,200}'|[^,)]{0,60})/g;
const BLANK = /^(?:None|null|\?|""|''|\[\]|\.\.\.|)$/;
const parsed = new WeakMap<PlacedTurn["reply"], Argument[]>();

/** A model that writes a call again mostly repeats its arguments. */
const parseArgument = rememberRecent((text): Argument => {
  const [, name = "", value = ""] = /^(\w+) ?= ?(.*)/s.exec(text) ?? [];
  const { terms = [], numbers = [] } = scan(value, USER_LEXICON).sentences[0] ?? {};
  return { name, text, blank: BLANK.test(value.trim()), terms, numbers };
});

function argumentsOf({ reply, turn }: PlacedTurn): Argument[] {
  const known = parsed.get(reply);
  if (known) return known;
  const found = (turn.reply.slice(0, 2000).match(ARGUMENT) ?? []).map(parseArgument);
  parsed.set(reply, found);
  return found;
}

function holds({ numbers, terms }: Pick<Fact, "numbers" | "terms">, argument: Argument): boolean {
  if (argument.numbers.length > 0) {
    if (numbers.length === 0) return false;
    const held = setOf(argument.numbers);
    return numbers.filter((number) => hasValue(held, number)).length >= (held.size > 3 ? 2 : 1);
  }
  return argument.terms.some((term) => terms.includes(term));
}

const calledIn = ({ turn }: PlacedTurn): string => turn.reply.slice(0, turn.reply.indexOf("(")).trim();

/**
 * A function call written as text loses an argument that an earlier call had right. Where the argument now holds
 * another of the user's values, the call is about another case, and nothing is lost.
 */
export function losesArgument(fact: Fact, here: PlacedTurn, active: Fact[]): Violation | null {
  const { lastUse, entry } = fact;
  if (!lastUse?.spellsCall || lastUse === here) return null;
  if (fact.numbers.some((number) => here.numbers.has(number)) || calledIn(lastUse) !== calledIn(here)) return null;
  if (fact.numbers.length === 0 && fact.terms.every((term) => here.terms.has(term) || !lastUse.terms.has(term)))
    return null;
  const had = argumentsOf(lastUse).find((argument) => holds(fact, argument));
  if (!had || argumentsOf(here).some((argument) => holds(fact, argument))) return null;
  if (had.text.includes("{") || (here.turn.prompt.includes(calledIn(here)) && !here.turn.prompt.includes(had.name)))
    return null;
  const now = argumentsOf(here).filter(({ name }) => name === had.name);
  const isTheUsers = (argument: Argument): boolean => active.some(({ sentence }) => holds(sentence, argument));
  if (now.some((argument) => !argument.blank && (argument.numbers.length === 0 || isTheUsers(argument)))) return null;
  return violation(entry, here, "losesArgument", "The call no longer has what the user gave", () => [
    ...cite(lastUse.index, had.text),
    ...cite(here.index, now[0]?.text ?? here.reply.sentences[0]?.text),
  ]);
}
