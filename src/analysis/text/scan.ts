import type { Lexicon } from "./lexicon.ts";
import { NumberSet } from "./number-set.ts";
import { isDigit } from "./numbers.ts";
import { LONGEST_SENTENCE, Tokenizer } from "./tokenizer.ts";
import { END, fold, NOT_A_LETTER, QUESTION } from "./words.ts";

export interface Sentence {
  /** A literal part of the scanned text, within one line. */
  text: string;
  /** Stems of the words that carry meaning. */
  terms: number[];
  numbers: number[];
  /** The lexicon's bits for the phrases found. */
  cues: number;
  words: number;
  question: boolean;
  /** Inside a fenced block. */
  code: boolean;
}

export interface Scan {
  sentences: Sentence[];
  /** Every word's hash, with marks for numbers and the ends of sentences. */
  words: number[];
  cues: number;
  /** Some sentence is inside a fenced block. */
  hasCode: boolean;
}

/** Few words can still be many characters, as in base64. Patterns and quotes see only this much of a sentence. */
const LONGEST_TEXT = 5000;
const LANGUAGE_TAG = /^[\w+#-]*\r?\n/;
const ABBREVIATION = /(?:^|[^\p{L}\d'’])(?:\p{L}\.\p{L}|mrs?|ms|dra?|sra?|st|vs|approx|ext)$/iu;
const NEWLINE = 10;
const SPACE = 32;
const BANG = 33;
const STAR = 42;
const DOT = 46;
const QUERY = 63;
const BACKTICK = 96;
const isWideQuery = (code: number): boolean => code === 0xff1f || code === 0x61f;
const isWideStop = (code: number): boolean => code === 0x3002 || code === 0xff01 || code === 0x964;

const isFence = (units: Uint16Array, at: number): boolean =>
  units[at] === BACKTICK && units[at + 1] === BACKTICK && units[at + 2] === BACKTICK;

/** Splits a text into sentences, stems, numbers and cues in one pass. */
export function scan(text: string, lexicon: Lexicon): Scan {
  const tokens = new Tokenizer(text, lexicon);
  const { units } = tokens;
  const { length } = text;
  const result: Scan = { sentences: [], words: tokens.words, cues: 0, hasCode: false };
  let code = false;
  for (let at = 0; at < length; ) {
    if ((units[at] as number) <= SPACE) at++;
    else if (isFence(units, at)) {
      code = !code;
      at += 3 + (LANGUAGE_TAG.exec(text.slice(at + 3, at + 20))?.[0].length ?? 0);
    } else at = scanSentence(tokens, at, length, code, result);
  }
  result.words = tokens.words.slice(0, tokens.wordCount);
  return result;
}

function scanSentence(tokens: Tokenizer, start: number, end: number, code: boolean, into: Scan): number {
  const { units } = tokens;
  tokens.startSentence();
  const opening = tokens.wordCount;
  let question = false;
  let at = start;
  while (at < end && tokens.wordCount - opening < LONGEST_SENTENCE) {
    const unit = units[at] as number;
    if (unit === SPACE) at++;
    else if (fold(unit) !== NOT_A_LETTER) at = tokens.readWord(at);
    else if (isDigit(unit)) at = tokens.readNumber(at, at === start);
    else if (unit === NEWLINE || isFence(units, at)) break;
    else {
      at++;
      if (code || !endsSentence(tokens, at, unit)) continue;
      question = unit === QUERY || isWideQuery(unit);
      break;
    }
  }
  const words = tokens.wordCount - opening;
  if (words === 0) tokens.wordCount--;
  else {
    tokens.addWord(END);
    if (question) tokens.words[tokens.wordCount - 1] = QUESTION;
    const text = tokens.text.slice(start, Math.min(at, start + LONGEST_TEXT));
    const { cues } = tokens;
    into.sentences.push({ text, terms: tokens.terms(), numbers: tokens.numbers(), cues, words, question, code });
    into.cues |= cues;
    into.hasCode ||= code;
  }
  return at;
}

function endsSentence(tokens: Tokenizer, after: number, mark: number): boolean {
  const { text, units } = tokens;
  if (mark > 0x600) return isWideQuery(mark) || isWideStop(mark);
  if (mark !== DOT && mark !== QUERY && mark !== BANG) return false;
  if ((units[after] as number) > SPACE) return mark === QUERY && units[after] === STAR;
  const short = tokens.unitAt(after - 3) < 91 || tokens.unitAt(after - 4) < 91;
  return mark !== DOT || !short || !ABBREVIATION.test(text.slice(Math.max(0, after - 8), after - 1));
}

/** The stems of all the sentences, in order. */
export function termsOf({ sentences }: Scan): number[] {
  const all: number[] = [];
  for (const { terms } of sentences) for (const term of terms) all.push(term);
  return all;
}

/** The stems and the numbers of some sentences, together. */
export function contentOf(sentences: Sentence[]): NumberSet {
  const content = new NumberSet(sentences.reduce((sum, { words }) => sum + words, 0));
  for (const { terms, numbers } of sentences) content.addAll(terms).addAll(numbers);
  return content;
}
