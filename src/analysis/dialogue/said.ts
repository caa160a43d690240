import type { Reading } from "../reading.ts";
import { NumberSet } from "../text/number-set.ts";
import type { Sentence } from "../text/scan.ts";
import { USER } from "./user-cues.ts";

/** One of the user's sentences, weighed against what came before it in the topic. */
export interface Said {
  sentence: Sentence;
  /** Stems and numbers that the user had not used. */
  terms: number[];
  numbers: number[];
  /** How many of those the assistant had not used either: a user who echoes the assistant adds nothing. */
  unheardTerms: number;
  unheardNumbers: number;
  /** Not a repetition or a rewording. */
  isNew: boolean;
}

const NEW_SHARE = 0.24;

/** What the user has said so far in one topic. */
export class Vocabulary {
  private readonly terms = new NumberSet(60);
  private readonly numbers = new NumberSet();
  private readonly heardNumbers = new NumberSet();
  private readonly sentences = new Set<string>();

  /** Weighs a turn's sentences, and remembers them. */
  weigh({ prompt }: Reading, previous: Reading | undefined): Said[] {
    if (previous) this.heardNumbers.addAll(previous.numbers.values);
    const said: Said[] = [];
    for (const sentence of prompt.sentences) {
      const terms = this.terms.lacking(sentence.terms);
      const numbers = this.numbers.lacking(sentence.numbers);
      const revises = (sentence.cues & (USER.revises | USER.corrects)) !== 0 && !this.sentences.has(sentence.text);
      if (revises) this.sentences.add(sentence.text);
      said.push({
        sentence,
        terms,
        numbers,
        unheardTerms: terms.length - (previous?.terms.countOf(terms) ?? 0),
        unheardNumbers: numbers.length - this.heardNumbers.countOf(numbers),
        isNew: revises || numbers.length > 0 || terms.length > sentence.terms.length * NEW_SHARE,
      });
    }
    for (const { terms, numbers } of said) {
      this.terms.addAll(terms);
      this.numbers.addAll(numbers);
    }
    return said;
  }
}
