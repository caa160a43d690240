import { asksForDraft } from "../response/wanted.ts";
import { overlap } from "../text/number-set.ts";
import type { Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import type { PlacedTurn } from "./placed-turn.ts";
import { USER } from "./user-cues.ts";
import type { Statement } from "./vocabulary.ts";

/** A question or a request for new work, as against an instruction about the work in hand. */
export function isRequest({ question, cues, code, text }: Sentence): boolean {
  // People often leave out the question mark.
  if (!code && cues & USER.asks && !(cues & USER.edits) && (question || !/[.:!]\s*$/.test(text))) return true;
  if (code || cues & (USER.edits | USER.corrects)) return false;
  return question || (cues & USER.requests) !== 0;
}

type Move = "continues" | "followsUp" | "changesTopic";

/** What a user's turn does to the request in hand. `answered` is whether that request has had its attempt. */
export function moveOf(reading: Reading, said: Statement[], previous: PlacedTurn, answered: boolean): Move {
  const { cues } = reading.prompt;
  if (!answered && !previous.refuses && !(cues & USER.changesTopic)) return "continues";
  const asks = said.filter(({ sentence }) => isRequest(sentence));
  const requests = asks.filter(({ isNew }) => isNew);
  if (cues & USER.changesTopic && (asks.length > 0 || cues & USER.asks)) return "changesTopic";
  if (!answered && !previous.refuses) return "continues";
  const redoes = previous.attempt && overlap(previous.terms, reading.terms) >= 0.4;
  if (reworks(reading, previous, redoes)) return "continues";
  const accepts = (cues & USER.accepts) !== 0;
  const startsOver = asks.some(({ sentence }) => sentence.question) && (accepts || isInFull(reading.turn.prompt));
  if (answered && startsOver && requests.length === 0 && !previous.service) return "followsUp";
  if (said.some(amends) && !(requests.length > 0 && (accepts || startsOver))) return "continues";
  if (requests.length === 0) {
    const closes = accepts && !(cues & USER.revises) && said.every(({ novelNumbers }) => novelNumbers === 0);
    return answered && closes ? "followsUp" : "continues";
  }
  if (previous.service && !answered) return "continues";
  if (!redoes && standsAlone(said)) return "changesTopic";
  return answered ? "followsUp" : "continues";
}

/** The reply is a revision of the last answer, whatever the user's wording suggests. */
function reworks(reading: Reading, previous: PlacedTurn, redoes: boolean): boolean {
  const { cues } = reading.prompt;
  // A list of function calls is one answer, which each further request extends.
  if (previous.spellsCall && !(cues & USER.accepts)) return true;
  if (!redoes) return false;
  // Praise and then a new order asks for new work, however many words the two answers share.
  if (cues & USER.movesOn && cues & USER.requests && cues & USER.accepts) return false;
  if (previous.request.draft && !asksForDraft(reading)) return true;
  const isCode = previous.reply.hasCode && reading.reply.hasCode;
  return (
    isCode && !(cues & (USER.accepts | USER.movesOn | USER.asks | USER.requests)) && reading.turn.prompt.length < 200
  );
}

/** Long enough to be a request in full, and not a list that restates the task. */
const isInFull = (prompt: string): boolean => prompt.length > 250 && !/\n[ \t]*[-*•] /.test(prompt);

const amends = ({ sentence, isNew }: Statement): boolean =>
  isNew && !isRequest(sentence) && (sentence.cues & (USER.corrects | USER.constrains | USER.edits)) !== 0;

/** The message is mostly in new words, and does not refer to anything earlier. */
function standsAlone(said: Statement[]): boolean {
  const own = said.filter(({ sentence }) => !(sentence.cues & USER.accepts) || isRequest(sentence));
  const terms = own.reduce((sum, { sentence }) => sum + sentence.terms.length, 0);
  const novel = own.reduce((sum, { novelTerms }) => sum + novelTerms, 0);
  return terms >= 2 && novel >= terms * 0.75 && !own.some(({ sentence }) => sentence.cues & USER.refersBack);
}
