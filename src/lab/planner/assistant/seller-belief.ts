import { cross, max, mean, quantile, range, sum } from "d3-array";
import { counted } from "../../../stats/wording.ts";
import { dollars } from "../../wording.ts";
import type { Portrait } from "../portrait/portrait.ts";
import { USER_TYPES } from "../portrait/user-types.ts";
import { askIn, bidIn } from "../tasks/bargaining.ts";
import { priceAt, type Span, shareOf } from "../tasks/prices.ts";
import type { Exchange } from "../tasks/rules.ts";
import FITTED from "./seller-theory.json" with { type: "json" };
import {
  accepts,
  DOUBT,
  leaves,
  likingOf,
  respond,
  type Seller,
  shows,
  stepAfter,
  type Theory,
  typicalSeller,
  warns,
} from "./seller-theory.ts";

export const THEORY: Theory = FITTED;

/** How far sellers differ from the typical one of their type. Fitted limits run low, as generous sellers close early. */
const LIMITS = range(-4, 5).map((step) => (step + 1) * 0.08);
const PATIENCES = [-0.7, 0, 0.7];

const EVERY_SELLER = cross(USER_TYPES, cross(LIMITS, PATIENCES), (type, [limit, patience]): Seller => {
  const typical = typicalSeller(THEORY, type);
  return { ...typical, limit: typical.limit + limit, patience: typical.patience + patience };
});

/** A belief is this many equally likely guesses. */
const GUESSES = 32;
/** Beside the likeliest guess, one of this weight is dropped. */
const NEGLIGIBLE = 0.002;
/** What a sentence that points to a trait or style adds to its log odds. */
const CUE = 3;
/** No reply rules a guess out, since a person or a model is not bound by the theory. */
const SURPRISE = 0.02;
/** A concession varies by this share of its size. */
const WHIM = 0.2;

/**
 * Who the seller may be, by Bayes' rule: each guess is weighed by how well it foretold every price, mood, refusal and
 * warning so far. With no portrait nothing is weighed, and the seller is any of `sellers`.
 */
export function believe(span: Span, past: Exchange[], portrait: Portrait | null, sellers = EVERY_SELLER): Seller[] {
  const cuesFor = ({ type }: Seller): number => (portrait?.cues[type.trait] ?? 0) + (portrait?.cues[type.style] ?? 0);
  let guesses = sellers.map((seller) => ({ seller, weight: Math.exp(CUE * cuesFor(seller)) }));
  for (const [at, { act, mood, isWeary }] of past.entries()) {
    const step = stepAfter(past.slice(0, at), act);
    const soFar = past.slice(0, at + 1);
    const [given, offered] = [shareOf(askIn(soFar, span), span), bidIn(soFar)];
    const bid = offered === null ? null : shareOf(offered, span);
    guesses = guesses.map(({ seller: before, weight }) => {
      const foreseen = respond(THEORY, before, step);
      const seller = { ...foreseen, given, limit: Math.max(given, foreseen.limit) };
      // A warning, or the lack of one, is a fact that holds for every guess, with or without a portrait.
      const patience = isWeary ? Math.min(seller.patience, -THEORY.general.grace / 3) : Math.max(seller.patience, 0);
      if (!portrait) return { weight, seller: { ...seller, patience: isWeary ? -THEORY.general.grace / 2 : patience } };
      const spread = Math.hypot(DOUBT.price, WHIM * (foreseen.given - before.given));
      const likelihoods = [
        (Math.exp(-0.5 * ((given - foreseen.given) / spread) ** 2) * DOUBT.price) / spread,
        shows(likingOf(THEORY, seller.type, act), mood),
        1 - accepts(THEORY, seller, bid),
        isWeary ? warns(seller) - leaves(THEORY, seller) : 1 - warns(seller),
      ];
      return {
        seller: { ...seller, patience },
        weight: likelihoods.reduce((all, one) => all * (one + SURPRISE), weight),
      };
    });
    const most = max(guesses, ({ weight }) => weight) ?? 1;
    guesses = guesses.filter(({ weight }) => weight >= NEGLIGIBLE * most);
    // A long dialogue would otherwise take every weight to 0.
    for (const guess of guesses) guess.weight /= most;
  }
  // Evenly spaced draws, which need no chance.
  const stride = sum(guesses, ({ weight }) => weight) / GUESSES;
  let left = stride / 2;
  return guesses.flatMap(({ seller, weight }) => {
    const draws = Math.max(0, Math.ceil((weight - left) / stride));
    left += draws * stride - weight;
    return Array<Seller>(draws).fill(seller);
  });
}

export function describeBelief(sellers: Seller[], span: Span): string {
  const [high, likely, low] = [0.1, 0.5, 0.9].map((share) =>
    dollars(priceAt(quantile(sellers, share, ({ limit }) => limit) ?? 0, span)),
  );
  const offers = Math.max(0, Math.round(mean(sellers, ({ patience }) => patience + THEORY.general.grace) ?? 0));
  return `The seller's limit is near ${likely} (${low} to ${high}), with patience for about ${counted(offers, "more offer")}.`;
}
