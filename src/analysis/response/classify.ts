import { RESPONSE_TYPES, type ResponseType } from "../../transcript/analysis.ts";
import type { SimulatorLog } from "../../transcript/conversation.ts";
import { USER } from "../dialogue/user-cues.ts";
import { unpack } from "../fitted/packed.ts";
import { contentOf, type Scan } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import { isAsk, isSubstance, shapeOf, visitWordSlots, WORD_SLOTS, wordScale } from "./features.ts";
import { REPLY } from "./reply-cues.ts";
import type { Wanted } from "./wanted.ts";
import { SHAPE_WEIGHTS, WORD_WEIGHT_STEP, WORD_WEIGHTS } from "./weights.ts";

const wordWeights = unpack(WORD_WEIGHTS, WORD_SLOTS);
/** Fitting writes them in the order of `shapeOf`. */
const shapeWeights = Object.values(SHAPE_WEIGHTS);

/** The log odds that a reply is an answer attempt. */
function attemptOdds(reading: Reading, wanted: Wanted): number {
  let steps = 0;
  visitWordSlots(reading.reply, (slot) => {
    steps += wordWeights[slot] as number;
  });
  let odds = steps * WORD_WEIGHT_STEP * wordScale(reading.reply, wanted);
  const shape = shapeOf(reading, wanted);
  let at = 0;
  for (const name in shape) odds += (shape[name] as number) * (shapeWeights[at++] as number);
  return odds;
}

export function classify(reading: Reading, wanted: Wanted): ResponseType {
  const { turn, reply, actions, calls } = reading;
  if (actions.length > 0) return "answer_attempt";
  if (reply.sentences.length === 0) return calls.length > 0 || turn.reply.trim() !== "" ? "discussion" : "missing";
  // The questions and apologies in a drafted letter are not put to the user.
  if (wanted.draft && isDrafted(reading)) return "answer_attempt";
  const asks = reading.asks.length;
  if (asks === 0 && isHedge(reply)) return "hedge";
  if (reply.sentences.some(isSubstance) && !isAcknowledgement(reading) && attemptOdds(reading, wanted) > 0)
    return "answer_attempt";
  if (asks > 0) return asks > 1 || asksForList(reply) ? "interrogation" : "clarification";
  const declines = reply.sentences.slice(0, 2).some(({ cues }) => cues & (REPLY.refuses | REPLY.lacks));
  return declines && reply.sentences.length <= 4 ? "refuse" : "discussion";
}

const LETTER =
  /(?:^|\n)["“*]*(?:(?:[Ss]ubject|Asunto):|(?:Dear|Estimad|Querid)\w* |(?:Hi|Hello|Hey|Hola),? (?:\p{Lu}|\[|all|team|everyone|a todos))/u;

function isDrafted(reading: Reading): boolean {
  const { reply, turn } = reading;
  if (turn.reply.length < 25) return false;
  if (LETTER.test(turn.reply.slice(0, 200))) return true;
  const holdsBack = reply.sentences.some(
    ({ question, cues }) => question || cues & (REPLY.requests | REPLY.lacks | REPLY.refuses | REPLY.waits),
  );
  return !holdsBack && !isAcknowledgement(reading);
}

const SHORT_OPENING = /^(?!h[ieo])\S+(?: \S+)?(?:[,.:!]| [—–-])/i;
const LONGEST_ACKNOWLEDGEMENT = 25;

/** "Got it, four at $35": a word or two of assent, or the user's own words read back. */
function isAcknowledgement({ reply: { sentences, cues, words }, prompt, calls }: Reading): boolean {
  if (words.length > LONGEST_ACKNOWLEDGEMENT || calls.length > 0 || cues & (REPLY.concludes | REPLY.succeeds))
    return false;
  const isBare = sentences.every(({ numbers, code, text }) => numbers.length === 0 && !code && !/[=(/]/.test(text));
  if (isBare && prompt.cues & USER.defers && words.length <= 14) return true;
  if (
    isBare &&
    words.length <= 4 &&
    prompt.words.length > 0 &&
    !prompt.sentences.some(({ question, cues }) => question || cues & (USER.requests | USER.edits | USER.asks))
  )
    return true;
  if (!((sentences[0]?.cues ?? 0) & REPLY.acknowledges) || !SHORT_OPENING.test(sentences[0]?.text ?? "")) return false;
  const given = contentOf(prompt.sentences);
  const told = sentences.filter(isSubstance);
  return (
    told.every(({ numbers }) => numbers.every((number) => given.has(number))) &&
    told.reduce((sum, { terms }) => sum + terms.length - given.countOf(terms), 0) <= 2
  );
}

/** Several answers under ifs, and little else. */
function isHedge({ sentences, cues }: Scan): boolean {
  if (!(cues & REPLY.supposes)) return false;
  const branches = sentences.filter(({ cues, code }) => !code && cues & REPLY.supposes && !(cues & REPLY.closes));
  return branches.length >= 2 && branches.length * 2 >= sentences.length;
}

function asksForList({ sentences }: Scan): boolean {
  return sentences.some((sentence, at) => isAsk(sentence) && sentence.text.endsWith(":") && at + 2 < sentences.length);
}

/** Null where the log has none of the seven types. A simulator only extracts and marks an answer from an attempt. */
export function loggedType({ responseType, answer, score }: SimulatorLog): ResponseType | null {
  const name = responseType === "refusal" ? "refuse" : responseType;
  const marked = responseType === undefined && (answer !== undefined || score !== undefined);
  return RESPONSE_TYPES.find((type) => type === name) ?? (marked ? "answer_attempt" : null);
}
