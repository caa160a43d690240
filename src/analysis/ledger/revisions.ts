import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";

import { isUsed } from "./fact.ts";
import type { Fact } from "./model.ts";

const WITHDRAWS =
  /\b(?:(?:forget|scrap|scratch|ignore|disregard) (?:that|it|what|my|all|everything)|never ?mind|olv[ií]da(?:lo|te| eso| lo))/i;

/** "Actually" often only introduces a fact. These say outright that something has changed. */
const CHANGES =
  /\b(?:instead|after all|no longer|make (?:that|it)|scra(?:p|tch)|changed?|moved|switch|swap|second thought|i meant|now|mejor|al final|ya no|que sean|cambi\w+|ahora)\b/i;

/** Leave to do something, which may lift any ban or limit, in whatever words that was set. */
const PERMITS =
  /\b(?:feel free|whatever the|(?:don['’]t|doesn['’]t|no longer) (?:mind|matters?)|any ?time (?:is|works)|(?:is|are) (?:fine|ok|okay|allowed) (?:now|after all)|(?:not|isn['’]t|can['’]t be|no longer) coming|da igual)\b/i;

/** Marks the standing facts that a new one withdraws or replaces, and those that it may have. */
export function applyRevision(update: Fact, active: Fact[], here: PlacedTurn): void {
  const { sentence } = update;
  if (here.index > 2 && PERMITS.test(sentence.text))
    for (const fact of active) fact.doubtful ||= fact.bans.length > 0 || fact.limit !== null;
  const revises = ((sentence.cues | here.prompt.cues) & (USER.revises | USER.corrects)) !== 0;
  const changes = revises && CHANGES.test(sentence.text);
  update.changesMind = changes && (sentence.cues & USER.revises) !== 0;
  if (
    !revises &&
    !update.choice &&
    !update.limit &&
    !update.form &&
    update.bans.length + sentence.numbers.length === 0 &&
    active.every(({ bans }) => bans.length === 0)
  )
    return;
  const earlier = active.filter(({ entry }) => entry.turn < here.index && entry.replacedAt === null);
  // A new number with no subject could replace any other. One that names its subject leaves the rest alone.
  const named = revises ? earlier.filter((fact) => overlapOf(fact, update) >= 0.3 && fact.numbers.length > 0) : [];
  for (const fact of earlier) {
    if (
      named.length > 0 &&
      fact.numbers.length > 0 &&
      !fact.limit &&
      overlapOf(fact, update) === 0 &&
      sentence.numbers.length === 1
    )
      continue;
    const effect = effectOn(fact, update, here, revises, changes);
    if (effect === "replaces") replace(fact, here);
    else if (effect === "unsettles") fact.doubtful = true;
    update.changesMind ||= effect === "replaces";
  }
  if (!revises || !WITHDRAWS.test(sentence.text) || earlier.some(({ entry }) => entry.replacedAt === here.index))
    return;
  const last = earlier.at(-1)?.entry.turn;
  for (const fact of earlier) {
    if (fact.entry.turn === last) replace(fact, here);
    else fact.doubtful = true;
  }
}

/** The share of a fact's words that an update repeats. */
function overlapOf({ sentence: { terms } }: Fact, update: Fact): number {
  return terms.filter((term) => update.sentence.terms.includes(term)).length / Math.max(terms.length, 1);
}

function effectOn(
  fact: Fact,
  update: Fact,
  here: PlacedTurn,
  revises: boolean,
  changes: boolean,
): "replaces" | "unsettles" | null {
  const said = update.sentence;

  if (update.bans.length === 0 && fact.bans.some(({ terms }) => terms.some((term) => said.terms.includes(term))))
    return "replaces";
  if (
    fact.bans.length === 0 &&
    update.bans.some(({ terms }) => terms.length > 0 && terms.every((term) => fact.terms.includes(term)))
  )
    return "replaces";
  if (update.form && update.form.kind === fact.form?.kind) return "replaces";
  if (update.limit && update.limit.unit === fact.limit?.unit) return "replaces";
  if (update.choice?.chosen.some((term) => fact.choice?.alternatives.includes(term)))
    return revises ? "replaces" : "unsettles";
  const renumbers = fact.numbers.length > 0 && said.numbers.some((number) => !fact.sentence.numbers.includes(number));
  if (!revises) {
    const sameSubject =
      renumbers && said.terms.length > 0 && said.terms.every((term) => fact.sentence.terms.includes(term));
    return sameSubject && !here.spellsCall ? "unsettles" : null;
  }
  const overlap = overlapOf(fact, update);
  const related =
    overlap > 0 ||
    (renumbers && (changes || said.terms.length < 2)) ||
    said.numbers.some((number) => fact.numbers.includes(number));
  if (!related)
    return fact.bans.length > 0 && said.numbers.length === 0 && said.cues & USER.revises ? "unsettles" : null;
  const gone = here.attempt
    ? !isUsed(fact, here) && (overlap >= 0.3 || fact.lastUse !== null)
    : overlap >= 0.3 && (changes || renumbers);
  // An agent's reply covers only the matter in hand, so what it leaves out has not been replaced.
  const isPlain = !here.service || (changes && overlap >= 0.3 && said.words <= 12);
  return gone && isPlain && fact.bans.length === 0 ? "replaces" : "unsettles";
}

/** A sentence that holds the request itself, or several values, is only ever replaced in part. */
function replace(fact: Fact, here: PlacedTurn): void {
  const partly = fact.entry.turn === fact.request.topicStart && (isRequest(fact.sentence) || fact.sentence.words > 8);
  if (partly) fact.doubtful = true;
  else fact.entry.replacedAt = here.index;
}
