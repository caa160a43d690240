import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER, USER_LEXICON } from "../dialogue/user-cues.ts";
import { matchesOf } from "../text/matches.ts";
import { overlap } from "../text/number-set.ts";
import { scan, termsOf } from "../text/scan.ts";
import { isUsed } from "./fact.ts";
import type { Fact } from "./model.ts";
import { actionOmits } from "./omissions-in-actions.ts";
import { missesSeparator, setsOtherwise, skipsClause } from "./omissions-in-code.ts";
import { leavesOutOfSum } from "./sums.ts";
import { type Violation, violation } from "./violation.ts";

/** Quoted words, addresses, file names, identifiers, and capitalised words inside a sentence. */
const NAMED =
  /(?<!\w)["'“‘«`]([^"'”’»`]{2,40})["'”’»`](?!\w)|(\b\w+[@._]\w[\w.@-]*\w|\b[a-z]+[A-Z]\w+)|(?<=[\p{Ll},] )(\p{Lu}\p{L}{2,})/gu;

const REMOVES = /\b(?:get rid|take out|delete|cut)\b/i;
const IDENTIFIER = /\w[_.]\w|[a-z][A-Z]/;

/** An attempt leaves a fact out. This is checked only where the attempt shows its inputs, so that an absence is telling. */
export function omits(fact: Fact, here: PlacedTurn, facts: Fact[]): Violation | null {
  const { sentence, entry } = fact;
  if (fact.limit || fact.pasted || sentence.question || here.terms.size + here.numbers.size === 0) return null;
  const missing = here.service
    ? actionOmits(fact, here, facts)
    : fact.numbers.length > 0
      ? omitsNumbers(fact, here, facts)
      : omitsWords(fact, here);
  return missing ? violation(entry, here, "omits", "The answer leaves out what the user said") : null;
}

function omitsNumbers(fact: Fact, here: PlacedTurn, facts: Fact[]): boolean {
  if (fact.novelNumbers === 0 || fact.numbers.every((number) => number < 2) || isUsed(fact, here)) return false;
  if (fact.bans.length > 0) return false;
  const inputs: number[] = [];
  for (const { numbers } of facts) for (const number of numbers) if (here.numbers.has(number)) inputs.push(number);

  if (setsOtherwise(fact, here)) return true;
  if (here.reply.hasCode)
    return (
      isDemand(fact) &&
      !/\b(?:example|e\.g|up to|between|can be)\b/i.test(fact.sentence.text) &&
      (fact.lastUse !== null || inputs.length > 0)
    );
  if (here.request.draft || isDropped(fact, here)) return true;
  return ((here.request.cues | here.prompt.cues) & USER.quantifies) !== 0 && leavesOutOfSum(fact, here, facts, inputs);
}

const isDemand = ({ sentence }: Fact): boolean => (sentence.cues & USER.mandates) !== 0 && !isRequest(sentence);

/** The last attempt had it, this one is nearly the same text, and the user did not ask for a cut. */
function isDropped({ lastUse, sentence }: Fact, here: PlacedTurn): boolean {
  if (
    lastUse?.index !== here.index - 1 ||
    here.turn.reply.length > 600 ||
    !(sentence.cues & (USER.edits | USER.mandates))
  )
    return false;
  return !(here.prompt.cues & (USER.restyles | USER.revises | USER.limits)) && overlap(here.terms, lastUse.terms) > 0.6;
}

function omitsWords(fact: Fact, here: PlacedTurn): boolean {
  const { sentence } = fact;

  if (skipsClause(fact, here)) return true;
  if (fact.bans.length > 0 || sentence.cues & (USER.forbids | USER.restyles) || REMOVES.test(sentence.text))
    return false;
  const separated = missesSeparator(fact, here);
  if (separated !== null) return separated;
  // A name that the assistant asked for, given to it by itself, is wanted in the code.
  const solicited =
    fact.answers !== null && sentence.words <= 6 && IDENTIFIER.test(sentence.text) && here.reply.hasCode;
  const demanded = solicited || isDemand(fact);
  if (!demanded && !here.request.draft) return false;
  if (fact.terms.some((term) => here.terms.has(term)) && !demanded) return false;
  const names = matchesOf(NAMED, sentence.text.slice(0, 300))
    .flatMap((match) => termsOf(scan(match[0], USER_LEXICON)))
    .filter((term) => fact.terms.includes(term));
  if (names.length > 0) return !names.some((term) => here.terms.has(term)) && !NAMES_A_LANGUAGE.test(sentence.text);
  const mentions = /\b(?:mention|include|say|add|menciona|incluye|añade)\b/i.test(sentence.text);
  const absent = fact.terms.length > 0 && !fact.terms.some((term) => here.terms.has(term));
  return (
    absent &&
    ((mentions && here.request.draft && fact.terms.length > 1) ||
      (isDropped(fact, here) && (sentence.cues & USER.edits) !== 0))
  );
}

/** A language or a platform is used without being named. */
const NAMES_A_LANGUAGE =
  /\b(?:english|spanish|french|german|italian|british|american|python|javascript|typescript|java|sql|postgres\w*|mysql|bash|linux|windows|markdown|json|slack|linkedin|instagram|twitter)\b/i;
