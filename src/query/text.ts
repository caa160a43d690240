import type { Message } from "../transcript/conversation.ts";
import { atomsOf } from "./grammar/condition.ts";
import { conditionOf } from "./grammar/read.ts";
import { phraseSource } from "./match/finder.ts";
import { passagesOf, unescaped } from "./match/passages.ts";

/** Of the phrases that a search wants to find, and not those that it leaves out. */
export function soughtPatterns(search: string): RegExp[] {
  const whole = conditionOf(search);
  return (whole.type === "and" ? whole.terms : [whole])
    .flatMap((term) => (term.type === "not" ? [] : atomsOf(term)))
    .flatMap((atom) =>
      atom.type === "text" && atom.flags === undefined ? new RegExp(phraseSource(atom.text), "i") : [],
    );
}

export function holdsSought(texts: string[], search: string): boolean {
  return soughtPatterns(search).some((pattern) => texts.some((text) => pattern.test(text)));
}

export function searchedTexts(messages: Message[]): string[] {
  return passagesOf(messages).flatMap((passage) => [passage.text, unescaped(passage) ?? ""]);
}
