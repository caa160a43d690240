import { chanceOf, type Grounds } from "../fitted/model.ts";
import type { NumberSet } from "../text/number-set.ts";
import type { Scan, Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import { REACTS } from "./cues.ts";
import type { Wording } from "./wording.ts";

export const REACTIONS = ["user_corrects", "user_repeats", "user_frustrated"] as const;

/** One way to take the user's message, and the sentence that shows it. */
export interface Sign {
  grounds: Grounds;
  chance: number;
  sentence: Sentence;
}

/** What the user said after a reply. */
export interface Reaction extends Record<(typeof REACTIONS)[number], Sign | null> {
  here: Reading;
  /** The turn that the message opens. None where nothing answers it. */
  next: Reading | undefined;
  said: Scan;
  content: NumberSet;
  wording: Wording;
  /** `REACTS` bits of the message, and `CONDUCT` bits of how the next reply opens. */
  cues: number;
  answer: number;
  /** The reply turned the user down. */
  wasDeclined: boolean;
  /** The turn whose request is made again. */
  asked: Asked | null;
}

export interface Asked {
  turn: number;
  earlier: Sentence;
  sentence: Sentence;
}

/** Wording alone proposes a reaction from these log odds on. */
export const TELLING_ODDS = 2;

export const union = (bits: number[]): number => bits.reduce((all, cues) => all | cues, 0);

/** The cues of the sentences that are about the assistant, and not about the user or someone else. */
export const meantIn = ({ sentences }: Scan, bySentence: number[]): number =>
  union(bySentence.filter((bits, at) => !(bits & (REACTS.own | REACTS.others)) && !sentences[at]?.code));

export function sign(model: string, sentence: Sentence | undefined, grounds: Grounds): Sign | null {
  return sentence ? { grounds, chance: chanceOf(model, grounds), sentence } : null;
}

/** The first sentence with the first of these cues that any has. */
export function showing({ sentences }: Scan, bySentence: number[], ...ranked: number[]): Sentence | undefined {
  for (const cues of ranked) {
    const found = sentences.find(({ code }, at) => !code && (bySentence[at] ?? 0) & cues);
    if (found) return found;
  }
  return undefined;
}
