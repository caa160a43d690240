/** Words are compared as integers, which is what keeps the detectors at tens of megabytes a second. */

export const NOT_A_LETTER = 0;

/** Each UTF-16 unit in lower case and without its accent. Filled on first use; -1 until then. */
const FOLDED = new Int32Array(0x10000).fill(-1);

export function fold(code: number): number {
  const known = FOLDED[code] as number;
  return known >= 0 ? known : learnFolded(code);
}

function learnFolded(code: number): number {
  const character = String.fromCharCode(code);
  const plain = code < 0x250 ? character.normalize("NFD") : character;
  const folded = /[\p{L}\p{M}]/u.test(character) ? plain.toLowerCase().charCodeAt(0) : NOT_A_LETTER;
  FOLDED[code] = folded;
  return folded;
}

/** Thai, Lao, Burmese, Khmer, kana and Han: scripts that put no spaces between words. */
export function isUnspaced(code: number): boolean {
  if (code < 0xe00) return false;
  return code <= 0x109f || (code >= 0x1780 && code <= 0x17ff) || (code >= 0x3040 && code <= 0x9fff);
}

/** Extends a hash. Thirty bits, so that the engine keeps it as a small integer. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x2c1b3c6d);
  return (product ^ (product >>> 15)) & 0x3fffffff;
}

export const EMPTY_HASH = 0x1505;
/** Stand-ins among the words: any number, and the start and end of a sentence. */
export const NUMBER = 1;
export const START = 2;
export const END = 3;
export const QUESTION = 4;

/** Adds a letter to a word's running hash, which `mix` then finishes. */
export const roll = (hash: number, letter: number): number => (Math.imul(hash, 131) + letter) | 0;

function lettersOf(word: string): number[] {
  const letters: number[] = [];
  for (let at = 0; at < word.length; at++) {
    const letter = fold(word.charCodeAt(at));
    if (letter !== NOT_A_LETTER) letters.push(letter);
  }
  return letters;
}

export const hashWord = (word: string): number => mix(EMPTY_HASH, lettersOf(word).reduce(roll, 0));

export const STEM_LETTERS = 5;
/** Adds a letter to a packed run of letters, six bits each, that keeps the last five. */
export const pack = (packed: number, letter: number): number => ((packed << 6) | (letter & 63)) & 0x3fffffff;
const packed = (letters: string): number => lettersOf(letters).reduce(pack, 0);
const [S, E, ED, ING] = [packed("s"), packed("e"), packed("ed"), packed("ing")];

/**
 * A word's first five letters once a plural or verb ending is cut: crude, and as good in Spanish as in English.
 * `head` and `tail` are its first and last five letters, packed.
 */
export function stem(head: number, tail: number, length: number): number {
  let kept = length;
  let ending = tail;
  if (kept > 3 && (ending & 63) === S) {
    kept--;
    ending >>= 6;
  }
  if (kept > 5 && (ending & 0x3ffff) === ING) kept -= 3;
  else if (kept > 4 && (ending & 0xfff) === ED) kept -= 2;
  else if (kept > 3 && (ending & 63) === E) kept -= 1;
  return mix(EMPTY_HASH, head >> (6 * Math.max(Math.min(length, STEM_LETTERS) - kept, 0)));
}

export function stemOf(word: string): number {
  const letters = lettersOf(word);
  return stem(letters.slice(0, STEM_LETTERS).reduce(pack, 0), letters.reduce(pack, 0), letters.length);
}

export const wordsOf = (list: string): string[] => list.trim().split(/\s+/);

export const stemsOf = (list: string): Set<number> => new Set(wordsOf(list).map(stemOf));
