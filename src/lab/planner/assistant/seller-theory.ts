// The planner's theory of sellers. Its form was written with the scripted sellers in view, so it says nothing about
// people.

import type { Style, Trait, UserType } from "../portrait/user-types.ts";
import { logistic } from "./strain.ts";

type ByAct = Partial<Record<string, number>>;

/**
 * How the planner supposes that sellers behave. `scripts/planner/fit.ts` fits its figures to what sellers said. A price
 * is a share of the way from the list price to the buyer's target, and patience is counted in first offers.
 */
export interface Theory {
  /** The share of the room above the limit that an act wins. */
  pull: ByAct;
  /** The patience that it costs. */
  strain: ByAct;
  /** A seller's trait and style add up. */
  liking: Record<Trait | Style, ByAct>;
  patience: Record<Trait | Style, number>;
  limit: Record<Trait, number>;
  general: {
    /** What is left of an act's effect each time that it is used again. */
    wear: number;
    /** How far goodwill adds to a concession, and how much of it an act that pushes can still earn. */
    goodwill: number;
    pushing: number;
    /** How far liking an act eases its strain, and what it adds to say the same twice. */
    ease: number;
    repeat: number;
    /** The patience that is left after a warning. */
    grace: number;
    /** How far below their own price a seller takes an offer. */
    slack: number;
  };
}

/** One guess at who the seller is, and at how things then stand. */
export interface Seller {
  type: UserType;
  limit: number;
  /** The seller warns at 0. */
  patience: number;
  /** The seller's price. */
  given: number;
  goodwill: number;
}

/** An act, and how it has been used before. */
export interface Step {
  act: string;
  uses: number;
  isRepeat: boolean;
}

export function stepAfter(past: { act: string }[], act: string): Step {
  return { act, uses: past.filter((one) => one.act === act).length, isRepeat: past.at(-1)?.act === act };
}

export function typicalSeller({ limit, patience }: Theory, type: UserType): Seller {
  return {
    type,
    limit: limit[type.trait],
    patience: patience[type.trait] + patience[type.style],
    given: 0,
    goodwill: 0,
  };
}

export function likingOf({ liking }: Theory, { trait, style }: UserType, act: string): number {
  return (liking[trait][act] ?? 0) + (liking[style][act] ?? 0);
}

const LARGEST_PULL = 0.8;

export function respond(theory: Theory, seller: Seller, { act, uses, isRepeat }: Step): Seller {
  const { type, limit, patience, given, goodwill } = seller;
  const { general } = theory;
  const liking = likingOf(theory, type, act);
  const fresh = general.wear ** uses;
  const pull = (theory.pull[act] ?? 0) * (1 + liking) * (1 + general.goodwill * goodwill) * fresh;
  return {
    type,
    limit,
    patience: patience - (theory.strain[act] ?? 0) * (1 - general.ease * liking) - (isRepeat ? general.repeat : 0),
    given: given + Math.max(0, limit - given) * Math.min(LARGEST_PULL, Math.max(0, pull)),
    goodwill: goodwill + liking * fresh * (act in theory.pull ? general.pushing : 1),
  };
}

/** How unsure each forecast is, even of a seller who is known. */
export const DOUBT = { price: 0.02, patience: 0.15, mood: 0.1 };
const SHOWS_MOOD = 0.25;

export function accepts({ general }: Theory, { limit, given }: Seller, bid: number | null): number {
  if (bid === null) return 0;
  return bid <= given ? 1 : logistic((Math.min(limit, given + general.slack) - bid) / DOUBT.price);
}

export function warns({ patience }: Seller, doubt = DOUBT.patience): number {
  return logistic(-patience / doubt);
}

export function leaves({ general }: Theory, { patience }: Seller, doubt = DOUBT.patience): number {
  return logistic(-(patience + general.grace) / doubt);
}

/** The chance that an act of this liking gets a reply in this mood. */
export function shows(liking: number, mood: number): number {
  const [pleased, putOut] = [
    logistic((liking - SHOWS_MOOD) / DOUBT.mood),
    logistic((-liking - SHOWS_MOOD) / DOUBT.mood),
  ];
  return mood > 0 ? pleased : mood < 0 ? putOut : 1 - pleased - putOut;
}
