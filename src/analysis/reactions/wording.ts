import { unpack } from "../fitted/packed.ts";
import type { Scan, Sentence } from "../text/scan.ts";
import { mix } from "../text/words.ts";
import { WORDING_WEIGHTS } from "./wording-weights.ts";

/** What a user's message can do about the reply before it. `supplies` is to give a fact that the answer needed. */
export const MOVES = ["corrects", "repeats", "annoyed", "supplies", "wantsMore"] as const;

export const GRAM_SLOTS = 1 << 18;
export const WORDING_STEP = 0.1;
const READ_WORDS = 30;
const OPENING_SENTENCES = 4;
const CLOSING_SENTENCES = 2;

/** A weight for each slot and move. Fitting replaces them with those that leave a source out. */
export const WORDING = { weights: unpack(WORDING_WEIGHTS, GRAM_SLOTS * MOVES.length) };

/** Calls `visit` for each sentence at the two ends of a message, with the slots of its runs of one to three words. */
export function visitSentences({ sentences, words }: Scan, visit: (sentence: Sentence, slots: number[]) => void): void {
  let start = 0;
  for (const [at, sentence] of sentences.entries()) {
    if (!sentence.code && (at < OPENING_SENTENCES || at >= sentences.length - CLOSING_SENTENCES)) {
      const slots: number[] = [];
      for (let last = start + 1; last <= start + Math.min(sentence.words + 1, READ_WORDS); last++) {
        let gram = 0;
        for (let first = last; first >= start && first > last - 3; first--) {
          gram = mix(gram, words[first] as number);
          slots.push(gram & (GRAM_SLOTS - 1));
        }
      }
      visit(sentence, slots);
    }
    // The marks of a sentence's start and end are among the words.
    start += sentence.words + 2;
  }
}

/** Keeps a long sentence from adding up to more than a short one. */
export const gramScale = (slots: number[]): number => 4 / Math.sqrt(slots.length + 6);

/** For each move, the sentence that is worded most like it, and by how much in log odds. */
export type Wording = Record<(typeof MOVES)[number], { odds: number; sentence?: Sentence }>;

export function wordingOf(said: Scan | null): Wording {
  const none = { odds: Number.NEGATIVE_INFINITY };
  const wording: Wording = { corrects: none, repeats: none, annoyed: none, supplies: none, wantsMore: none };
  const { weights } = WORDING;
  if (!said) return wording;
  visitSentences(said, (sentence, slots) => {
    MOVES.forEach((move, at) => {
      let steps = 0;
      for (const slot of slots) steps += weights[slot * MOVES.length + at] as number;
      const odds = steps * WORDING_STEP * gramScale(slots);
      if (odds > wording[move].odds) wording[move] = { odds, sentence };
    });
  });
  return wording;
}
