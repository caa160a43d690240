import { NumberSet } from "../text/number-set.ts";
import type { Sentence } from "../text/scan.ts";
import type { Reading } from "../turn-reading.ts";
import { USER } from "./user-cues.ts";

/** One of the user's sentences, with what it adds to the earlier ones of its topic. */
export interface Statement {
  sentence: Sentence;
  /** Stems and numbers that the user had not used. */
  terms: number[];
  numbers: number[];
  /** How many of those the assistant had not used either: a user who echoes the assistant adds nothing. */
  novelTerms: number;
  novelNumbers: number;
  /** Not a repetition or a rewording. */
  isNew: boolean;
}

const NEW_SHARE = 0.24;

/** What the user has said so far in one topic. */
export class Vocabulary {
  private readonly terms = new NumberSet(60);
  private readonly numbers = new NumberSet();
  private readonly assistantNumbers = new NumberSet();
  private readonly sentences = new Set<string>();

  /** Finds what each of a turn's sentences adds, and remembers it. */
  add({ prompt }: Reading, previous: Reading | undefined): Statement[] {
    if (previous) this.assistantNumbers.addAll(previous.numbers.values);
    const said: Statement[] = [];
    for (const sentence of prompt.sentences) {
      const terms = this.terms.lacking(sentence.terms);
      const numbers = this.numbers.lacking(sentence.numbers);
      const revises = (sentence.cues & (USER.revises | USER.corrects)) !== 0 && !this.sentences.has(sentence.text);
      if (revises) this.sentences.add(sentence.text);
      said.push({
        sentence,
        terms,
        numbers,
        novelTerms: terms.length - (previous?.terms.countOf(terms) ?? 0),
        novelNumbers: numbers.length - this.assistantNumbers.countOf(numbers),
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
