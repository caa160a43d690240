import type { Scan, Sentence } from "../text/scan.ts";
import { mix } from "../text/words.ts";
import type { Reading } from "../turn-reading.ts";
import { REPLY } from "./reply-cues.ts";
import type { Wanted } from "./wanted.ts";

export const WORD_SLOTS = 1 << 18;
const HEAD_WORDS = 50;
const TAIL_WORDS = 70;
const ENDING_WORDS = 25;

/** Calls `visit` with the slot of each word and word pair at the two ends of a reply. The very end counts again. */
export function visitWordSlots({ words }: Scan, visit: (slot: number) => void): void {
  for (let at = 1; at < words.length; at++) {
    if (at === HEAD_WORDS) at = Math.max(at, words.length - TAIL_WORDS);
    const word = words[at] as number;
    visit(mix(word, 1) & (WORD_SLOTS - 1));
    visit(mix(mix(words[at - 1] as number, 2), word) & (WORD_SLOTS - 1));
    if (at >= words.length - ENDING_WORDS) visit(mix(word, 3) & (WORD_SLOTS - 1));
  }
}

/** Nearly all labelled replies are maths and code, so elsewhere their words count for less. */
const EVERYDAY_SCALE = 0.35;

/** Keeps a long reply's words from outweighing its shape. */
export function wordScale({ words }: Scan, wanted: Wanted): number {
  const domain = wanted.code || wanted.quantity ? 1 : EVERYDAY_SCALE;
  return domain / Math.sqrt(Math.min(words.length, HEAD_WORDS + TAIL_WORDS) + 10);
}

/** A question or a request for information, other than a closing "anything else?". */
export function isAsk({ question, cues, code, text }: Sentence): boolean {
  if (code || cues & REPLY.closes) return false;
  return question || (cues & REPLY.requests) !== 0 || ((cues & REPLY.inverts) !== 0 && !/[:!*]\s*$/.test(text));
}

const NOT_SUBSTANCE = REPLY.closes | REPLY.lacks | REPLY.refuses;

/** Whether a sentence tells the user something, as against asking, apologising or being polite. */
export function isSubstance(sentence: Sentence): boolean {
  if (sentence.code) return true;
  if (isAsk(sentence) || sentence.cues & NOT_SUBSTANCE) return false;
  return !(sentence.cues & (REPLY.acknowledges | REPLY.waits)) || sentence.terms.length + sentence.numbers.length > 3;
}

const CALL = /\((?<=\w\.*\()\w+ ?=/;
const BLANK_ARGUMENT = /= ?(?:None|null|\?|""|''|\[\]|\.\.\.|["']?<|["']?(?:your|unknown))/;
const STATED_RESULT =
  /\\boxed|\*\*[^*\n]{0,30}\d[^*\n]{0,30}\*\*|(?:answer|total|result)[^.\n]{0,12}[:=]\s*\D{0,40}\d/i;
const UNKNOWN_QUANTITY = /\d[a-z]\b|[=+] \(?[a-z]\b(?! [a-z])|\bbetween \$?\d/;
const FORMULA = /=[A-Z.]{2,}\(/;
const ENDING = 300;

/** The shape of a reply, in terms that mean the same in any domain and in both languages. */
export function shapeOf(
  { reply: { sentences, cues, hasCode }, spellsCall, turn }: Reading,
  wanted: Wanted,
): Record<string, number> {
  let [words, substance, asks] = [0, 0, 0];
  for (const sentence of sentences) {
    words += sentence.words;
    if (isAsk(sentence)) asks++;
    else if (isSubstance(sentence)) substance += sentence.words;
  }
  const first = sentences[0];
  const last = sentences.findLast((sentence) => !(sentence.cues & REPLY.closes));
  const conclusion =
    cues & REPLY.concludes ? sentences.findLast((sentence) => sentence.cues & REPLY.concludes) : undefined;
  const has = (bits: number | undefined, cue: number): number => ((bits ?? 0) & cue ? 1 : 0);
  const ending = turn.reply.slice(-ENDING);
  const calls = spellsCall || (wanted.code && CALL.test(turn.reply.slice(0, 1000)));
  const code =
    calls ||
    hasCode ||
    FORMULA.test(turn.reply.slice(0, ENDING)) ||
    sentences.some((sentence) => sentence.text.startsWith("def "));
  const concludesWithNumber = conclusion !== undefined && conclusion.numbers.length > 0;
  const endsWithNumber = last !== undefined && last.numbers.length > 0 && isSubstance(last);
  const statesResult = wanted.quantity && STATED_RESULT.test(ending);
  return {
    bias: 1,
    wantsCode: Number(wanted.code),
    wantsQuantity: Number(wanted.quantity),
    spellsCall: Number(spellsCall),
    code: Number(code),
    blankArgument: Number(calls && BLANK_ARGUMENT.test(ending)),
    lacksWantedCode: Number(wanted.code && !code),
    lacksWantedNumber: Number(wanted.quantity && !code && !concludesWithNumber && !endsWithNumber && !statesResult),
    statesResult: Number(statesResult),
    leavesUnknown: Number(wanted.quantity && !code && UNKNOWN_QUANTITY.test(ending)),
    substanceShare: substance / Math.max(words, 1),
    substanceLength: Math.min(Math.log1p(substance) / 4, 1),
    noSubstance: Number(substance === 0),
    asks: Number(asks > 0),
    asksSeveral: Number(asks > 1),
    endsAsking: Number(last !== undefined && isAsk(last)),
    endsWithNumber: Number(endsWithNumber),
    endsLacking: has(last?.cues, REPLY.lacks | REPLY.refuses),
    endsSupposing: has(last?.cues, REPLY.supposes),
    opensLacking: has(first?.cues, REPLY.lacks | REPLY.refuses),
    lacks: has(cues, REPLY.lacks),
    concludes: has(cues, REPLY.concludes),
    concludesWithNumber: Number(concludesWithNumber),
    concludesLacking: has(conclusion?.cues, REPLY.lacks),
    succeeds: has(cues, REPLY.succeeds),
    assumes: has(cues, REPLY.assumes),
    illustrates: has(cues, REPLY.illustrates),
  };
}
