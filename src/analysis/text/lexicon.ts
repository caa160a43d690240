import { NUMBER_WORDS } from "./numbers.ts";
import { STOP_WORDS } from "./stop-words.ts";
import { END, hashWord, NUMBER, START, wordsOf } from "./words.ts";

export interface Entry {
  stop: boolean;
  /** Of a number word; else 0. */
  value: number;
  /** The cues that this word is on its own. */
  cues: number;
  /** Longer phrases that end in this word, by the word before it. */
  before: Map<number, Entry> | null;
}

const SLOTS = 1 << 13;

/** An open-addressed table. Every word of every transcript is looked up in one, and a Map takes three times as long. */
export class Lexicon {
  private readonly words = new Int32Array(SLOTS);
  private readonly entries: (Entry | null)[] = Array.from({ length: SLOTS }, () => null);

  private slotOf(word: number): number {
    let slot = word & (SLOTS - 1);
    while (this.words[slot] !== word && this.words[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
    return slot;
  }

  get(word: number): Entry | null {
    return this.entries[this.slotOf(word)] as Entry | null;
  }

  open(word: number): Entry {
    const slot = this.slotOf(word);
    this.words[slot] = word;
    this.entries[slot] ??= { cues: 0, before: null, stop: false, value: 0 };
    return this.entries[slot];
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
  for (const word of STOP_WORDS) lexicon.open(hashWord(word)).stop = true;
  for (const [word, value] of NUMBER_WORDS) lexicon.open(hashWord(word)).value = value;
  const names = Object.keys(lists) as Name[];
  if (names.length > 30) throw new RangeError("A lexicon holds at most 30 cues.");
  const cue = Object.fromEntries(names.map((name, at) => [name, 1 << at])) as Record<Name, number>;
  for (const name of names) {
    for (const phrase of lists[name].split(",")) {
      const [last = [], ...earlier] = wordsOf(phrase)
        .map((slot) => slot.split("|").map((word) => MARKS[word] ?? hashWord(word)))
        .reverse();
      for (const word of last) addPhrase(lexicon.open(word), earlier, cue[name]);
    }
  }
  return { lexicon, cue };
}

function addPhrase(node: Entry, [slot, ...earlier]: number[][], bit: number): void {
  if (!slot) {
    node.cues |= bit;
    return;
  }
  node.before ??= new Map();
  for (const word of slot) {
    const next = node.before.get(word) ?? { cues: 0, before: null, stop: false, value: 0 };
    node.before.set(word, next);
    addPhrase(next, earlier, bit);
  }
}

/** The cues of every phrase that ends at the last of `words`. */
export function cuesEndingHere(entry: Entry, words: number[]): number {
  let cues = entry.cues;
  let node: Entry | undefined = entry;
  for (let at = words.length - 2; at >= 0 && node?.before; at--) {
    node = node.before.get(words[at] as number);
    if (node) cues |= node.cues;
  }
  return cues;
}
