import { recentTurns } from "../dialogue/dialogue.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { REPLY } from "../response/reply-cues.ts";
import { isUsed } from "./fact.ts";
import type { Fact } from "./model.ts";

/** An order about how to act, as against the story that leads up to it. */
const DIRECTS =
  /^(?:\w+, )?(?:please |and |also )*(?:send|ship|deliver|use|add|put|set|make it|include|bill|charge|book|envía|manda|usa|pon|añade)/i;
const WORDING = /["“«]([^"”»]{4,80})["”»]/;

/** An agent acts without a fact that no call of its has ever carried. */
export function actionOmits(fact: Fact, here: PlacedTurn, facts: Fact[]): boolean {
  if (here.actions.length === 0 || fact.lastUse || isUsed(fact, here) || fact.novelNumbers + fact.novelTerms === 0)
    return false;
  const { text, cues } = fact.sentence;
  if (fact.numbers.length === 0)
    return (
      isSkippedAnswer(fact, here, facts) ||
      (fact.isWholeTurn && (cues & (USER.requests | USER.edits)) !== 0 && WORDING.test(text))
    );
  if (fact.novelNumbers === 0 || fact.numbers.every((number) => number < 2)) return false;
  const usesOthers = facts.some(({ numbers }) => numbers.some((number) => here.numbers.has(number)));
  return (usesOthers && DIRECTS.test(text)) || isSkippedAnswer(fact, here, facts);
}

/** The agent asked, the user answered in a few words, and the action takes up the other answers but not this one. */
function isSkippedAnswer(fact: Fact, here: PlacedTurn, facts: Fact[]): boolean {
  const { answers, sentence, terms } = fact;
  if (
    !answers ||
    !fact.isWholeTurn ||
    !OPEN_QUESTION.test(answers.text) ||
    /\b(?:I|that|my)\b/i.test(sentence.text) ||
    sentence.words > 6 ||
    sentence.cues & USER.forbids ||
    answers.cues & REPLY.confirms ||
    here.turn.reply === ""
  )
    return false;
  if (IDENTIFIES.test(answers.text) || (fact.numbers.length === 0 && terms.some((term) => here.terms.has(term))))
    return false;
  const isFirstAction = recentTurns(here).find(({ actions }) => actions.length > 0) === here;
  const isSpecific = fact.numbers.some((number) => number > 1) || NAMED_PLACE.test(sentence.text);
  return isFirstAction && (isSpecific || facts.some((other) => other !== fact && other.answers && isUsed(other, here)));
}

const NAMED_PLACE = /^(?:[Ff]rom|[Tt]o|[Ii]n|[Aa]t|[Dd]esde|[Ee]n|[Aa]) \p{Lu}\p{Ll}+/u;
const OPEN_QUESTION = /(?:^|[ ¿])(?:what|which|where|when|who|how|or|qué|cuál|dónde|cuándo|cuánt\w+|quién|o)[ ?]/i;
/** Answers to these serve to find a record or to choose from a list, and need not show in the action. */
const IDENTIFIES =
  /\b(?:id|verify|reason|why|option|which one|would you like|problem|happened|wrong|when did|motivo|opci[oó]n)\b/i;
