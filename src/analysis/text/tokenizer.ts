import { type Lexicon, STOP_WORD } from "./lexicon.ts";
import { compound, isDigit, NUMERAL, parseNumeral } from "./numbers.ts";
import {
  EMPTY_HASH,
  fold,
  isUnspaced,
  mix,
  NOT_A_LETTER,
  NUMBER,
  pack,
  roll,
  START,
  STEM_LETTERS,
  stem,
} from "./words.ts";

const NUMERAL_HERE = new RegExp(NUMERAL, "y");
const SPACE = 32;
const APOSTROPHE = 39;
const BRACKET = 41;
const COMMA = 44;
const DOT = 46;

/** A longer run of words is cut, so that whatever is done to one sentence takes bounded time. */
export const LONGEST_SENTENCE = 200;

/** Looked up on each text, it costs ten times as much, since strings come in more shapes than the engine keeps track of. */
const { charCodeAt } = String.prototype;

// These buffers serve one text after another, so that only arrays of the final size are allocated.
const sharedUnits = new Uint16Array(1 << 16);
const sharedWords = [0];
const terms = Array.from({ length: LONGEST_SENTENCE }, () => 0);
const numbers = Array.from({ length: LONGEST_SENTENCE }, () => 0.5);
const NO_NUMBERS = numbers.slice(0, 0);

/** Reads the words and numbers of one text, a sentence at a time. Each `read` method returns where to go on from. */
export class Tokenizer {
  /** The text's UTF-16 units and a closing zero. An array is several times as fast to read as a string. */
  readonly units: Uint16Array;
  /** The first `wordCount` are the text's. */
  readonly words: number[];
  wordCount = 0;
  /** These three are of the current sentence. */
  cues = 0;
  private termCount = 0;
  private numberCount = 0;

  constructor(
    readonly text: string,
    private readonly lexicon: Lexicon,
  ) {
    const { length } = text;
    const units = length < sharedUnits.length ? sharedUnits : new Uint16Array(length + 1);
    for (let at = 0; at < length; at++) units[at] = charCodeAt.call(text, at);
    units[length] = 0;
    this.units = units;
    this.words = units === sharedUnits ? sharedWords : [0];
  }

  /** Reading before the start of an array would send the whole scanner down a slow path. */
  unitAt(at: number): number {
    return at < 0 ? 0 : (this.units[at] as number);
  }

  startSentence(): void {
    this.words[this.wordCount++] = START;
    this.cues = this.termCount = this.numberCount = 0;
  }

  terms(): number[] {
    return terms.slice(0, this.termCount);
  }

  numbers(): number[] {
    return this.numberCount > 0 ? numbers.slice(0, this.numberCount) : NO_NUMBERS;
  }

  readWord(start: number): number {
    const { units, lexicon } = this;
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
    if (length === 0) return this.readPair(start);
    const hash = mix(EMPTY_HASH, rolled);
    const node = lexicon.find(hash);
    const value = lexicon.valueAt(node);
    if (value > 0) this.addNumberWord(value, start);
    else {
      this.addWord(hash, node);
      if (value !== STOP_WORD && length > 1) terms[this.termCount++] = stem(head, tail, length);
    }
    return at;
  }

  readNumber(start: number, opens: boolean): number {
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
    numbers[this.numberCount++] = value;
    this.addWord(NUMBER);
    return at;
  }

  addWord(word: number, node = this.lexicon.find(word)): void {
    this.words[this.wordCount] = word;
    this.cues |= this.lexicon.cuesAt(node, this.words, this.wordCount++);
  }

  /** In a script without spaces, overlapping pairs of characters stand in for words, at a fraction of a segmenter's cost. */
  private readPair(start: number): number {
    const second = this.units[start + 1] as number;
    const pair = mix(mix(EMPTY_HASH, this.units[start] as number), second);
    this.words[this.wordCount++] = pair;
    if (isUnspaced(second)) terms[this.termCount++] = pair;
    return start + 1;
  }

  private addNumberWord(value: number, start: number): void {
    const followsNumber = this.words[this.wordCount - 1] === NUMBER && this.unitAt(start - 2) !== COMMA;
    const joined = followsNumber ? compound(numbers[this.numberCount - 1] as number, value) : null;
    if (joined !== null) numbers[this.numberCount - 1] = joined;
    else {
      numbers[this.numberCount++] = value;
      this.addWord(NUMBER);
    }
  }
}
