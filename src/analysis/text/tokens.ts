import { cuesEndingHere, type Lexicon } from "./lexicon.ts";
import { compound, isDigit, NUMERAL, parseNumeral } from "./numbers.ts";
import type { Sentence } from "./scan.ts";
import { unitAt, unitsOf } from "./units.ts";
import { EMPTY_HASH, fold, isUnspaced, mix, NOT_A_LETTER, NUMBER, pack, roll, STEM_LETTERS, stem } from "./words.ts";

const NUMERAL_HERE = new RegExp(NUMERAL, "y");
const SPACE = 32;
const APOSTROPHE = 39;
const BRACKET = 41;
const COMMA = 44;
const DOT = 46;

/** Reads the words and numbers of one text. Each method adds to a sentence, and returns where to go on from. */
export class Tokens {
  readonly text: string;
  readonly units: Uint16Array;
  readonly words: number[] = [];
  private readonly lexicon: Lexicon;

  constructor(text: string, lexicon: Lexicon) {
    this.text = text;
    this.units = unitsOf(text);
    this.lexicon = lexicon;
  }

  readWord(start: number, sentence: Sentence): number {
    const { units, words } = this;
    let rolled = 0;
    let head = 0;
    let tail = 0;
    let length = 0;
    let at = start;
    for (; ; at++) {
      const unit = units[at] as number;
      let letter = unit | 0x20;
      if (letter < 97 || letter > 122) {
        if (unit < 128 && unit !== APOSTROPHE) break;
        if ((unit === APOSTROPHE || unit === 0x2019) && fold(units[at + 1] as number) !== NOT_A_LETTER) continue;
        letter = fold(unit);
        if (letter === NOT_A_LETTER || isUnspaced(unit)) break;
      }
      rolled = roll(rolled, letter);
      tail = pack(tail, letter);
      if (++length <= STEM_LETTERS) head = tail;
    }
    if (length === 0) return this.readPair(start, sentence);
    const hash = mix(EMPTY_HASH, rolled);
    const entry = this.lexicon.get(hash);
    if (entry !== null && entry.value > 0) this.addNumberWord(entry.value, start, sentence);
    else {
      words.push(hash);
      if (entry !== null) sentence.cues |= cuesEndingHere(entry, words);
      if ((entry === null || !entry.stop) && length > 1) sentence.terms.push(stem(head, tail, length));
    }
    return at;
  }

  readNumber(start: number, opens: boolean, sentence: Sentence): number {
    const { units, text } = this;
    let value = 0;
    let at = start;
    for (; isDigit(units[at] as number); at++) value = value * 10 + (units[at] as number) - 48;
    const next = units[at];
    const numbersAList = opens && value < 100 && (next === DOT || next === BRACKET) && units[at + 1] === SPACE;
    if (numbersAList) return at + 1;
    if ((next === DOT || next === COMMA) && isDigit(units[at + 1] as number)) {
      NUMERAL_HERE.lastIndex = start;
      if (NUMERAL_HERE.test(text)) at = NUMERAL_HERE.lastIndex;
      value = parseNumeral(text.slice(start, at));
    }
    sentence.numbers.push(value);
    this.addMark(NUMBER, sentence);
    return at;
  }

  addMark(mark: number, sentence: Sentence): void {
    this.words.push(mark);
    const entry = this.lexicon.get(mark);
    if (entry !== null) sentence.cues |= cuesEndingHere(entry, this.words);
  }

  /** In a script without spaces, overlapping pairs of characters stand in for words, at a fraction of a segmenter's cost. */
  private readPair(start: number, sentence: Sentence): number {
    const second = this.units[start + 1] as number;
    const pair = mix(mix(EMPTY_HASH, this.units[start] as number), second);
    this.words.push(pair);
    if (isUnspaced(second)) sentence.terms.push(pair);
    return start + 1;
  }

  private addNumberWord(value: number, start: number, sentence: Sentence): void {
    const { numbers } = sentence;
    const previous =
      this.words.at(-1) === NUMBER && unitAt(this.units, start - 2) !== COMMA ? numbers.at(-1) : undefined;
    const joined = previous === undefined ? null : compound(previous, value);
    if (joined !== null) numbers[numbers.length - 1] = joined;
    else {
      numbers.push(value);
      this.addMark(NUMBER, sentence);
    }
  }
}
