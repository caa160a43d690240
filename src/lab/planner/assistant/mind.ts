import { greatest } from "d3-array";
import { estimatePortrait } from "../portrait/estimate.ts";
import type { Portrait } from "../portrait/portrait.ts";
import { actOf, type Utterance } from "../tasks/acts.ts";
import { type Exchange, habitOf, type Rules } from "../tasks/rules.ts";
import { AVERAGE_USER, beliefsFrom } from "./beliefs.ts";
import { imaginedSeller } from "./imagined-seller.ts";
import { imaginedUser } from "./imagined-user.ts";
import type { Imagination } from "./lookahead.ts";
import { believe, describeBelief } from "./seller-belief.ts";
import type { Seller } from "./seller-theory.ts";

/** What differs between a scripted assistant and a model. */
export interface Mind {
  portray(said: string[], earlier: Portrait | null): Portrait | Promise<Portrait>;
  /** With no portrait it imagines an average user. `belief` says what it takes a seller's limit and patience to be. */
  imagine(past: Exchange[], portrait: Portrait | null): { imagination: Imagination; belief?: string };
  /** Says one of these acts, choosing without looking ahead. */
  speak(past: Exchange[], acts: string[]): Utterance | Promise<Utterance>;
}

export function scriptedUtterance(rules: Rules, past: Exchange[], move: string): Utterance {
  const [act, price] = [actOf(move), rules.priceOf?.(past, move) ?? null];
  return { act, move, price, text: rules.word(past, act, price) };
}

/** `sellers` are those that it thinks possible before it has heard anything. */
export function scriptedMind(rules: Rules, sellers?: Seller[]): Mind {
  const { span } = rules;
  return {
    portray: estimatePortrait,
    imagine(past, portrait) {
      if (!span) return { imagination: imaginedUser(rules, portrait ? beliefsFrom(portrait, past) : AVERAGE_USER) };
      const guesses = believe(span, past, portrait, sellers);
      return {
        imagination: imaginedSeller(span, past, guesses),
        ...(portrait && { belief: describeBelief(guesses, span) }),
      };
    },
    speak: (past, acts) => scriptedUtterance(rules, past, greatest(acts, (act) => habitOf(rules, past, act)) ?? ""),
  };
}
