import { NUMBER_WORDS } from "./numbers.ts";
import { STOP_WORDS } from "./stop-words.ts";
import { END, hashWord, NUMBER, QUESTION, START, wordsOf } from "./words.ts";

const SLOTS = 1 << 14;
const FILTER_BITS = 1 << 16;
/** The node of every unknown word, past the last slot. */
const UNKNOWN = SLOTS * 4;
/** A node is four integers: its word, its parent, its cues and its value. Its id is the position of the first. */
const PARENT = 1;
const CUES = 2;
const VALUE = 3;
const ROOT = -1;
/** Set among a node's cues where a longer phrase ends in the same words. */
const HAS_CHILDREN = 1 << 30;
export const STOP_WORD = -1;

const bitOf = (word: number, parent: number): number => (word + parent * 31) & (FILTER_BITS - 1);

/**
 * A trie of phrases, read from the last word backwards, in one open-addressed table. Every word of every transcript is
 * looked up in it, and Maps take three times as long.
 */
export class Lexicon {
  private readonly nodes = new Int32Array(UNKNOWN + 4);
  /** A bit for each node. Most lookups find nothing, and this says so without leaving the processor's nearest cache. */
  private readonly taken = new Int32Array(FILTER_BITS >> 5);
  private size = 0;

  /** An unknown word gives an empty node, which has no cues and no value. */
  find(word: number, parent = ROOT): number {
    const bit = bitOf(word, parent);
    return (this.taken[bit >> 5] as number) & (1 << bit) ? this.slotOf(word, parent) : UNKNOWN;
  }

  private slotOf(word: number, parent: number): number {
    const { nodes } = this;
    let node = ((word + parent * 31) & (SLOTS - 1)) << 2;
    while (nodes[node + PARENT] !== 0 && (nodes[node] !== word || nodes[node + PARENT] !== (parent | 1))) {
      node = (node + 4) & (SLOTS * 4 - 1);
    }
    return node;
  }

  /** The value of a number word, or `STOP_WORD`, or 0. */
  valueAt(node: number): number {
    return this.nodes[node + VALUE] as number;
  }

  /** The cues of every phrase that ends with `words[last]`, whose node is given. */
  cuesAt(start: number, words: number[], last: number): number {
    let node = start;
    let found = this.nodes[node + CUES] as number;
    let cues = found;
    for (let at = last - 1; found & HAS_CHILDREN && at >= 0; at--) {
      node = this.find(words[at] as number, node);
      found = this.nodes[node + CUES] as number;
      cues |= found;
    }
    return cues & ~HAS_CHILDREN;
  }

  setValue(word: string, value: number): void {
    this.nodes[this.insert(hashWord(word), ROOT, 0) + VALUE] = value;
  }

  /** `choices` are the words that may stand at each place of the phrase. */
  addPhrase(choices: number[][], cue: number, at = choices.length - 1, parent = ROOT): void {
    for (const word of choices[at] ?? []) {
      this.addPhrase(choices, cue, at - 1, this.insert(word, parent, at > 0 ? HAS_CHILDREN : cue));
    }
  }

  private insert(word: number, parent: number, cues: number): number {
    const { nodes } = this;
    const node = this.slotOf(word, parent);
    const bit = bitOf(word, parent);
    this.taken[bit >> 5] = (this.taken[bit >> 5] as number) | (1 << bit);
    if (nodes[node + PARENT] === 0 && ++this.size === SLOTS) throw new RangeError("The lexicon is full.");
    nodes[node] = word;
    // Ids are even, so the lowest bit is free to mark the node as taken.
    nodes[node + PARENT] = parent | 1;
    nodes[node + CUES] = (nodes[node + CUES] as number) | cues;
    return node;
  }
}

const MARKS: Record<string, number> = { "^": START, $: END, "#": NUMBER };

/**
 * Compiles lists of phrases into one table that a single pass over a text can consult, and gives each list a bit.
 * Phrases are separated by commas and match without case, accents or punctuation. `a|b` is either word, `^` and `$`
 * are the ends of a sentence, and `#` is any number.
 */
export function compileCues<Name extends string>(
  lists: Record<Name, string>,
): { lexicon: Lexicon; cue: Record<Name, number> } {
  const lexicon = new Lexicon();
  for (const word of STOP_WORDS) lexicon.setValue(word, STOP_WORD);
  for (const [word, value] of NUMBER_WORDS) lexicon.setValue(word, value);
  const names = Object.keys(lists) as Name[];
  if (names.length > 30) throw new RangeError("A lexicon holds at most 30 cues.");
  const cue = Object.fromEntries(names.map((name, at) => [name, 1 << at])) as Record<Name, number>;
  for (const name of names) {
    for (const phrase of lists[name].split(",")) {
      const choices = wordsOf(phrase).map((slot) => slot.split("|").map((word) => MARKS[word] ?? hashWord(word)));
      lexicon.addPhrase(choices, cue[name]);
    }
  }
  return { lexicon, cue };
}

/** The cues of each sentence of a text that was scanned with another lexicon, as far as its first `most` words. */
export function cuesBySentence(words: number[], lexicon: Lexicon, most = words.length): number[] {
  const bySentence: number[] = [];
  let cues = 0;
  for (let at = 0; at < Math.min(most, words.length); at++) {
    const word = words[at] as number;
    const ends = word === END || word === QUESTION;
    const node = lexicon.find(ends ? END : word);
    cues |= lexicon.cuesAt(node, words, at);
    if (!ends && at < most - 1) continue;
    bySentence.push(cues);
    cues = 0;
  }
  return bySentence;
}

/** Stop words and number words alone, for text whose cues are of no interest. */
export const PLAIN_LEXICON = compileCues({}).lexicon;
