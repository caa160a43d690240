import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import type { Fact } from "../ledger/model.ts";
import { REPLY } from "../response/reply-cues.ts";
import { matchesOf } from "../text/matches.ts";
import { overlap, shareIn } from "../text/number-set.ts";
import type { Sentence } from "../text/scan.ts";
import type { Call } from "../tools/call.ts";

/**
 * Whether a later fact is one that an answer needed, and not a matter of taste, a change of mind, an echo or the
 * next piece of work. `redone` is the first attempt since the fact was given.
 */
export function wasNeeded(fact: Fact, previous: PlacedTurn, here: PlacedTurn, redone: PlacedTurn | undefined): boolean {
  const { cues } = fact.sentence;
  if (cues & (USER.restyles | USER.wantsMore) || (fact.changesMind && !(cues & (USER.corrects | USER.regrets))))
    return false;
  // An exercise on a finished answer, or new work with conditions of its own.
  const objects = (here.prompt.cues & (USER.corrects | USER.regrets | USER.complains)) !== 0;
  if (here.prompt.cues & USER.reworks && !objects) return false;
  if (!here.spellsCall && cues & (USER.edits | USER.requests) && cues & (USER.movesOn | USER.namesPart)) return false;
  const resembles = redone !== undefined && overlap(previous.terms, redone.terms) >= 0.25;
  if (!here.spellsCall && !resembles && !objects && here.prompt.sentences.some(asksForNewWork)) return false;
  const insists = (cues & (USER.constrains | USER.corrects)) !== 0;
  if (here.prompt.cues & USER.accepts && !insists && !resembles) return false;
  if (redone && !insists && leavesAsItWas(fact, previous, redone)) return false;
  const isCode = here.spellsCall || here.reply.hasCode;
  if (isRequest(fact.sentence) && fact.novelNumbers === 0 && !(isCode && resembles)) return false;
  if (fact.numbers.length > 0 && fact.novelNumbers + fact.novelTerms > 0) return true;
  if (fact.novelTerms === 0) return false;
  if (insists) return true;
  if (!redone || (redone.index > here.index + 1 && fact.novelTerms < 2)) return false;
  const takenUp = here.spellsCall || shareIn(fact.terms, redone.terms) > 0;
  // After a question of fact, what the user says next is mostly talk. After a piece of work, it is mostly a requirement.
  return isWork(here) && !(here.prompt.cues & USER.accepts) ? takenUp || resembles : takenUp && resembles;
}

function asksForNewWork(sentence: Sentence): boolean {
  return (sentence.cues & USER.requests) !== 0 && isRequest(sentence);
}

/** A call that comes back the same, or a sum that reaches the same result after mere words, did not need the fact. */
function leavesAsItWas(fact: Fact, previous: PlacedTurn, redone: PlacedTurn): boolean {
  if (!previous.attempt) return false;
  if (previous.spellsCall) return previous.turn.reply.trim() === redone.turn.reply.trim();
  if (fact.numbers.length > 0 || !(redone.request.cues & USER.quantifies)) return false;
  return redone.numbers.size > 0 && overlap(redone.numbers, previous.numbers) === 1;
}

export function isWork({ request: { cues } }: PlacedTurn): boolean {
  return (cues & (USER.requests | USER.constrains | USER.quantifies)) !== 0 || !(cues & USER.asks);
}

/** An agent acted too soon if the user's next words object, or make it set again something that it had set. */
export function actedTooSoon(here: PlacedTurn, redone: PlacedTurn | undefined, late: Fact): boolean {
  const action = here.actions.find(({ failed }) => !failed);
  const { cues, question, words, text } = late.sentence;
  if (!action || late.entry.turn !== here.index + 1 || late.pasted) return false;
  if (cues & USER.regrets && cues & (USER.corrects | USER.constrains | USER.revises) && !question && words < 25)
    return true;
  if (SAYS_NO.test(text) && !(here.reply.cues & REPLY.closes) && here.asks.length === 0) return true;
  if (!redone || redone.index > here.index + 2 || cues & USER.complains || ANOTHER.test(text)) return false;
  if (isRequest(late.sentence) && !(cues & USER.constrains)) return false;
  return redone.actions
    .slice(0, 10)
    .some((redo) => overwrites(redo, action, (cues & (USER.corrects | USER.constrains)) !== 0));
}

const ANOTHER = /\b(?:also|lastly|next|another|other|too|tambi[eé]n|otr[oa])\b/i;
const SAYS_NO = /^no+[,!] (?!thank|that['’]s (?:all|it|fine|ok)|gracias|nada)/i;
const CREATES = /creat|book|make|add|place|schedul|reserv(?:e|ar)|crear|agendar|programar/i;
const FIELD = /"(\w+)"\s*:\s*"?([^",{}[\]]{1,60})/g;

const fieldsOf = (call: Call): [string, string][] =>
  matchesOf(FIELD, call.arguments.slice(0, 1000)).map(([, name = "", value = ""]) => [name, value]);

function overwrites(redo: Call, action: Call, insisted: boolean): boolean {
  const fields = fieldsOf(redo);
  const before = new Map(fieldsOf(action));
  const target = fields[0]?.[1] ?? "";
  const madeByAction =
    CREATES.test(action.name) &&
    target.length > 2 &&
    !action.arguments.includes(target) &&
    (action.result ?? "").slice(0, 200).includes(target);
  const repeats = redo.name === action.name && action.arguments.includes(target);
  if (!madeByAction && !repeats) return false;
  return (madeByAction && insisted) || fields.some(([name, value]) => before.has(name) && before.get(name) !== value);
}
