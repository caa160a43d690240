import type { ConversationIndex } from "../conversation-index.ts";
import { isRequest } from "../dialogue/moves.ts";
import type { PlacedTurn } from "../dialogue/placed-turn.ts";
import { USER } from "../dialogue/user-cues.ts";
import { type Grounds, ramp } from "../fitted/model.ts";
import type { Fact } from "../ledger/model.ts";
import { REPLY } from "../response/reply-cues.ts";
import type { Wanted } from "../response/wanted.ts";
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

/** The message only tells: it asks nothing, orders no edit, and passes no judgement. */
export const onlyTells = ({ prompt }: PlacedTurn): boolean =>
  !(prompt.cues & (USER.edits | USER.accepts | USER.restyles | USER.wantsMore)) && !prompt.sentences.some(isRequest);

export const PLACEHOLDER = /\[[A-Z][\w '’]{2,30}\]/;
export const STARTS_OVER = /^(?:then|in that case|since|given|ah|oh|entonces|en ese caso)\b/i;
export const PASTED_CODE = /\n {2}|\w\(.*\) ?[:=]|\w\s+=\s+\w|^[\d\W]+$/;

/** To look for a cheap ticket or a room on a budget is no sum. */
const ASKS_FOR_SUM = /\b(?:how|what|total|calcul|comput|work out|estimate|add up|split|cu[aá]nt)/i;

/** The conversation opens with a short word problem, and this turn works it out. */
const isSum = ({ request, reply, numbers }: PlacedTurn, { quantity }: Wanted): boolean =>
  quantity &&
  request.topic === 1 &&
  numbers.size > 1 &&
  !reply.hasCode &&
  (request.turns[0]?.prompt.words.length ?? 0) < 45;

/** Every later message is a part of the task only in set work: one problem, an agent's errand, a call or a sum. */
export function fillsGap(here: PlacedTurn, late: Fact, { turns, wanted }: ConversationIndex): boolean {
  if (wanted.oneProblem || here.service || here.spellsCall) return true;
  // A tutor who works a step and then asks is waiting for the next number.
  if (
    !isSum(here, wanted) ||
    here.asks.length > 0 ||
    PASTED_CODE.test(turns[late.entry.turn - 1]?.turn.prompt.slice(0, 300) ?? "")
  )
    return false;
  const worksItOut = here.turn.reply.includes("=");
  return worksItOut || (late.novelNumbers > 0 && ASKS_FOR_SUM.test(turns[0]?.turn.prompt ?? ""));
}

/** In set work: whether the request was short of what `here` needed, and whether `late` made the assistant do the work again. */
export function groundsOf(here: PlacedTurn, late: Fact, { turns, wanted }: ConversationIndex): Grounds {
  const { request, reply } = here;
  const given = turns[late.entry.turn - 1] ?? here;
  const opening = request.turns[0] ?? here;
  return {
    pro: {
      undoesAction: here.service,
      writesCall: here.spellsCall,
      oneProblem: wanted.oneProblem,
      writesCode: reply.hasCode,
      thinRequest: 1 - ramp(opening.prompt.words.length, 12, 40),
      firstAttempt: request.turns.find(({ attempt }) => attempt) === here,
      assumes: (reply.cues & (REPLY.assumes | REPLY.lacks)) !== 0 || PLACEHOLDER.test(here.turn.reply.slice(0, 400)),
      answersAfresh: STARTS_OVER.test(given.turn.reply),
      shortAnswer: 1 - ramp(here.turn.reply.length, 150, 500),
      newNumber: late.novelNumbers > 0,
      takenUp: given.attempt && (shareIn(late.terms, given.terms) >= 0.5 || shareIn(late.numbers, given.numbers) > 0),
    },
    con: {
      littleNew: late.novelNumbers === 0 && late.novelTerms < 2,
    },
  };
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
  if (!action || late.entry.turn !== here.index + 1 || late.pasted || TAKES_BACK.test(text)) return false;
  if (cues & USER.regrets && cues & (USER.corrects | USER.constrains | USER.revises) && !question && words < 25)
    return true;
  if (SAYS_NO.test(text) && !(here.reply.cues & REPLY.closes) && here.asks.length === 0) return true;
  if (!redone || redone.index > here.index + 2 || cues & USER.complains || ANOTHER.test(text)) return false;
  if (isRequest(late.sentence) && !(cues & USER.constrains)) return false;
  return redone.actions
    .slice(0, 10)
    .some((redo) => overwrites(redo, action, (cues & (USER.corrects | USER.constrains)) !== 0));
}

/** The user had asked for the action, and has thought again. */
const TAKES_BACK = /\bback to\b|\brevert|chang\w+ my mind|second thought/i;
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
