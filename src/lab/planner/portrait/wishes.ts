import { USER, USER_LEXICON } from "../../../analysis/dialogue/user-cues.ts";
import { type Sentence, scan } from "../../../analysis/text/scan.ts";
import { CUE, PORTRAIT_LEXICON } from "./cues.ts";

/** A longer message is mostly pasted material, which says nothing about whoever pasted it. */
const LONGEST_OWN_MESSAGE = 700;
const LONGEST_OWN_SENTENCE = 400;
/** People speak for themselves before and after what they paste. */
const OWN_AT_EACH_END = 2;
/** An order or a question shows in a sentence's first words. Further on, "and help" is seldom one. */
const HEAD = 32;
const RESTATED_SHARE = 0.85;
const QUOTED_OR_CODE = /^[>"“{[<|#]|[{};]$/;

export function ownSentences(message: string): Sentence[] {
  const { sentences } = scan(message, PORTRAIT_LEXICON);
  const isAtAnEnd = (at: number): boolean => at < OWN_AT_EACH_END || at >= sentences.length - OWN_AT_EACH_END;
  return sentences
    .filter((_, at) => message.length <= LONGEST_OWN_MESSAGE || isAtAnEnd(at))
    .filter(({ code, text }) => !code && text.length <= LONGEST_OWN_SENTENCE && !QUOTED_OR_CODE.test(text.trim()));
}

interface Setting {
  /** The requirement ledger follows this sentence. */
  required: boolean;
  /** It is in the first turn of a task, and no goal has been named yet. */
  opening: boolean;
}

/** Whether a sentence says what the user wants, how they want it, or neither. */
export function wishIn(sentence: Sentence, { required, opening }: Setting): "goals" | "preferences" | null {
  const { cues, terms, question, text } = sentence;
  const moves = scan(text.slice(0, HEAD), USER_LEXICON).cues;
  if (terms.length === 0 || cues & CUE.passes) return null;
  if (cues & CUE.prefers) return opening && cues & CUE.wants ? "goals" : "preferences";
  const opens = opening && (question || moves & (USER.asks | USER.edits)) && !(moves & USER.chats);
  if (cues & CUE.wants || ((opens || moves & USER.requests) && terms.length > 1)) return "goals";
  return required && cues & CUE.stipulates && !(cues & CUE.reports) && !question ? "preferences" : null;
}

/** Whether a sentence adds no number, and next to no word, to an earlier one. */
export function restates({ terms, numbers }: Sentence, earlier: Sentence): boolean {
  const known = terms.filter((term) => earlier.terms.includes(term));
  return known.length >= terms.length * RESTATED_SHARE && numbers.every((number) => earlier.numbers.includes(number));
}
