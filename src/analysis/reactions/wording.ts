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

/** Filled anew for each sentence. */
const slots = new Int32Array(3 * READ_WORDS);

/** Calls `visit` for each sentence at the two ends of a message, with the slots of its runs of one to three words. */
export function visitSentences(
  { sentences, words }: Scan,
  visit: (sentence: Sentence, slots: Int32Array, count: number) => void,
): void {
  let start = 0;
  for (let at = 0; at < sentences.length; at++) {
    const sentence = sentences[at] as Sentence;
    if (!sentence.code && (at < OPENING_SENTENCES || at >= sentences.length - CLOSING_SENTENCES)) {
      let count = 0;
      for (let last = start + 1; last <= start + Math.min(sentence.words + 1, READ_WORDS); last++) {
        let gram = 0;
        for (let first = last; first >= start && first > last - 3; first--) {
          gram = mix(gram, words[first] as number);
          slots[count++] = gram & (GRAM_SLOTS - 1);
        }
      }
      visit(sentence, slots, count);
    }
    // The marks of a sentence's start and end are among the words.
    start += sentence.words + 2;
  }
}

/** Keeps a long sentence from adding up to more than a short one. */
export const gramScale = (count: number): number => 4 / Math.sqrt(count + 6);

/** For each move, the sentence that is worded most like it, and by how much in log odds. */
export type Wording = Record<(typeof MOVES)[number], { odds: number; sentence?: Sentence }>;

export function wordingOf(said: Scan | null): Wording {
  const best = MOVES.map((): Wording["corrects"] => ({ odds: Number.NEGATIVE_INFINITY, sentence: undefined }));
  const { weights } = WORDING;
  if (said) {
    visitSentences(said, (sentence, slots, count) => {
      for (let move = 0; move < MOVES.length; move++) {
        let steps = 0;
        for (let at = 0; at < count; at++) steps += weights[(slots[at] as number) * MOVES.length + move] as number;
        const odds = steps * WORDING_STEP * gramScale(count);
        const own = best[move] as Wording["corrects"];
        if (odds <= own.odds) continue;
        own.odds = odds;
        own.sentence = sentence;
      }
    });
  }
  return { corrects: best[0], repeats: best[1], annoyed: best[2], supplies: best[3], wantsMore: best[4] } as Wording;
}
