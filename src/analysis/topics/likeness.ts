import { descending, sort, sum } from "d3-array";
import type { Likeness } from "../../transcript/check.ts";
import type { Turn } from "../../transcript/turns.ts";
import type { Terms } from "./terms.ts";

const KEPT_TERMS = 40;
const READ_LENGTH = 4000;
/** How much the turns that are not alike count against a term, beside 1 for those that are. */
const AGAINST = 0.75;

/** The stems of the reply, those of the user's message apart from them, and the tools called. Each with a word for it. */
export function termsOfTurn({ prompt, reply, steps }: Turn, terms: Terms): Map<string, string> {
  const stems = (text: string): Map<string, string> => terms.of({ text: text.slice(0, READ_LENGTH), language: null });
  const own = stems(reply);
  for (const [stem, word] of stems(prompt)) own.set(`user:${stem}`, `user:${word}`);
  for (const { exchanges } of steps)
    for (const { call } of exchanges) own.set(`tool:${call.name}`, `tool:${call.name}`);
  return own;
}

/** The cosine of a turn's terms and the weights. */
export function likenessOf(own: string[], weights: Map<string, number>): number {
  return own.length > 0 ? sum(own, (term) => weights.get(term) ?? 0) / Math.sqrt(own.length) : 0;
}

/** Rocchio's method: what the marked turns share and the others lack, weighed by how rare it is in `all`. */
export function learnTerms(alike: string[][], unlike: string[][], all: string[][]): Likeness["terms"] {
  const [inAlike, inUnlike, inAll] = [sharesIn(alike), sharesIn(unlike), sharesIn(all)];
  const weighed = [...inAlike].map(([term, share]): [string, number] => {
    const usual = Math.min(1, inAll.get(term) ?? 1 / all.length);
    // Squared, so that a term in all the marked turns outweighs the many that each has alone.
    const lead = share - Math.max(usual, AGAINST * (inUnlike.get(term) ?? 0));
    return [term, Math.max(0, lead) ** 2 * Math.sqrt(-Math.log(usual))];
  });
  const kept = sort(weighed, (a, b) => descending(a[1], b[1]) || descending(b[0], a[0]))
    .slice(0, KEPT_TERMS)
    .filter(([, weight]) => weight > 0);
  const length = Math.hypot(...kept.map(([, weight]) => weight));
  return Object.fromEntries(kept.map(([term, weight]) => [term, Number((weight / length).toFixed(3))]));
}

function sharesIn(turns: string[][]): Map<string, number> {
  const shares = new Map<string, number>();
  for (const own of turns) for (const term of own) shares.set(term, (shares.get(term) ?? 0) + 1 / turns.length);
  return shares;
}
