import type { ConversationIndex } from "../../conversation-index.ts";
import type { PlacedTurn } from "../../dialogue/placed-turn.ts";
import { USER } from "../../dialogue/user-cues.ts";
import { lengthOf, type Proposal } from "../../fitted/model.ts";
import type { Fact } from "../../ledger/model.ts";
import { argumentsOf, citeAnswer } from "../../reading.ts";
import { REPLY } from "../../response/reply-cues.ts";
import { matchesOf } from "../../text/matches.ts";
import { shareIn } from "../../text/number-set.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import type { Sentence } from "../../text/scan.ts";
import { STOP_WORDS } from "../../text/stop-words.ts";
import { candidate, note } from "../kind.ts";

import { bodyOf } from "./unchanged.ts";

const VALUE = String.raw`(?:(?:an?|the|on|at|in|el|la|los|las|un|una|en|a las) )?["'“‘«\x60]?([$€£]?[\p{L}\d](?:[\p{L}\d_@:/-]|[.,](?=[\p{L}\d]))*)`;
/** Ways of naming the wrong value. */
const REJECTS = [
  String.raw`(?:(?:[,;—-]|\band|\by) (?:not|no)|\binstead of|\brather than|\ben (?:vez|lugar) de|there(?:['’]s| is| are| was) no|\b(?:it|that)(?:['’]s not| is not| isn['’]t)|\bno (?:es|son|era|hay|existe)|never (?:said|mentioned)|^not) ${VALUE}`,
  `${VALUE}["'”’»\x60]? (?:is wrong|is incorrect|is a typo|doesn['’]t exist|does not exist|should be|está mal|no existe)`,
].map((source) => new RegExp(source, "giu"));
/** One quick test that most sentences fail, for a word that each of those ways has. */
const MAY_REJECT = /not? |n['’]t |instead of|rather than| de |never|wrong|incorrect|typo|should be| mal/i;
const GRAMMAR = new Set(STOP_WORDS);
const FOLLOWED_TURNS = 30;

/** The user points out a wrong value, and the assistant's last answer still has it. */
export function ignoredCorrections({ turns, ledger }: ConversationIndex): Proposal[] {
  const errors: Proposal[] = [];
  for (const here of turns) {
    const previous = turns[here.index - 2];
    if (!previous?.commits || previous.request.topic !== here.request.topic) continue;
    for (const fact of ledger.factsByTurn[here.index - 1] ?? []) {
      if (!(fact.sentence.cues & (USER.corrects | USER.revises | USER.forbids)) || fact.sentence.question) continue;
      const wrong = rejectedValues(fact).find((value) => holder(previous, value));
      if (
        !wrong ||
        !(isDistinctive(wrong) || (here.reply.cues & REPLY.concedes && !fact.sentence.text.includes("should be")))
      )
        continue;
      const later = turns
        .slice(here.index - 1, here.index + FOLLOWED_TURNS)
        .filter((turn) => turn.commits && turn.request.topic === here.request.topic);
      judge(fact, wrong, previous, later, errors);
      break;
    }
  }
  return errors;
}

/** A number, a name or an identifier. An ordinary word counts only where the assistant concedes the point. */
const isDistinctive = (value: string): boolean => /[\d_@\p{Lu}]/u.test(value);

function rejectedValues({ sentence }: Fact): string[] {
  const text = sentence.text.slice(0, 300);
  if (!MAY_REJECT.test(text)) return [];
  return REJECTS.flatMap((pattern) => matchesOf(pattern, text).map((match) => match[1] ?? "")).filter(
    (value) => !GRAMMAR.has(value.toLowerCase()) && (value.length > 2 || /\d/.test(value)),
  );
}

const DISOWNS = /\b(?:not|no|instead|rather|from|without|removed|sorry|mistake|sin|vez|lugar)\b/i;
const JOINED_BEFORE = /[\p{L}\d_]$/u;
const JOINED_AFTER = /^(?:[\p{L}\d_]|[.,]\d)/u;

function hasWord(text: string, word: string): boolean {
  const [lower, wanted] = [text.toLowerCase(), word.toLowerCase()];
  for (let at = lower.indexOf(wanted); at >= 0; at = lower.indexOf(wanted, at + wanted.length)) {
    const end = at + wanted.length;
    if (!JOINED_BEFORE.test(lower.slice(Math.max(at - 1, 0), at)) && !JOINED_AFTER.test(lower.slice(end, end + 2)))
      return true;
  }
  return false;
}

/** The sentence that states the value, as against one that disowns it. */
function holder({ reply, service, actions }: PlacedTurn, value: string): Sentence | undefined {
  const code = reply.sentences.filter((sentence) => sentence.code);
  const literal = service ? argumentsOf(actions) : code;
  if (service || code.length > 0) return literal.find(({ text }) => hasWord(text, value));
  return reply.sentences.find(
    ({ text, cues }) => hasWord(text, value) && !(cues & (REPLY.negates | REPLY.concedes) && DISOWNS.test(text)),
  );
}

function judge(fact: Fact, wrong: string, origin: PlacedTurn, later: PlacedTurn[], errors: Proposal[]): void {
  const correction = { turn: fact.entry.turn, quote: fact.entry.quote };
  const repeats = later.filter((turn) => holder(turn, wrong) && !takesCorrection(fact, turn, wrong));
  const last = later.findLast((turn) => turn.request === fact.request || repeats.includes(turn));
  // A long text that takes in the right value has room to keep the old one for another reason.
  const isTakenIn = (turn: PlacedTurn): boolean =>
    lengthOf(turn) > 0.3 && !turn.reply.hasCode && shareIn(fact.terms, turn.terms) >= 0.5;
  if (!last || (repeats.includes(last) && isTakenIn(last))) return;
  if (!repeats.includes(last)) {
    const fixed = later.find((turn) => turn.index > (repeats.at(-1)?.index ?? 0)) ?? last;
    errors.push(
      note(fixed, "recovered", () => ({
        reason: `The user corrected ${inQuotes(wrong)} in turn ${correction.turn}, and this answer drops it.`,
        evidence: [correction, ...citeAnswer(fixed)],
      })),
    );
    return;
  }
  const quoted = (turn: PlacedTurn): ReturnType<typeof cite> => cite(turn.index, holder(turn, wrong)?.text);
  errors.push(
    candidate(origin, { pro: { keepsRejectedValue: true }, con: { longAnswer: lengthOf(origin) } }, () => ({
      reason: `The user corrected ${inQuotes(wrong)} in turn ${correction.turn}, but the answer in turn ${last.index} still has it.`,
      evidence: [...quoted(origin), correction, ...quoted(last)],
    })),
  );
  const reason = (): string => `Still has ${inQuotes(wrong)}, which the user corrected in turn ${correction.turn}.`;
  for (const repeat of repeats)
    errors.push(note(repeat, "inherited", () => ({ reason: reason(), evidence: quoted(repeat) })));
}

/** The right value stands in the answer itself, and not only in the apology, so the old one is there for another reason. */
function takesCorrection({ numbers, terms }: Fact, turn: PlacedTurn, wrong: string): boolean {
  const body = bodyOf(turn);
  if (/\d/.test(wrong))
    return numbers.some(
      (number) => !wrong.includes(String(number)) && body.some((sentence) => sentence.numbers.includes(number)),
    );
  return (
    terms.length > 0 &&
    terms.every((term) => body.some((sentence) => sentence.terms.includes(term))) &&
    terms.length > 1
  );
}
