import type { Message } from "../../transcript/conversation.ts";
import { type Condition, joined, rowFieldsOf } from "../grammar/condition.ts";
import { conditionOf } from "../grammar/read.ts";
import { type Hit, matcherOf, Searched } from "./match.ts";

function shownBy(condition: Condition, isTop: boolean): Condition[] {
  const isText = rowFieldsOf(condition).length === 0;
  if ("terms" in condition && (isTop || !isText)) return condition.terms.flatMap((term) => shownBy(term, false));
  return isText ? [condition] : [];
}

/** Gives a function for the places to show in a transcript. Each term counts alone, so the run need not match them all. */
export function hitFinder(...queries: string[]): (messages: Message[]) => Hit[] {
  const terms = queries.flatMap((query) => shownBy(conditionOf(query), true));
  const matcher = matcherOf(joined("or", terms));
  return (messages) => (terms.length > 0 && matcher.hits(new Searched(messages, ""))) || [];
}
