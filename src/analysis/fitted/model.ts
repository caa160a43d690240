import type { Detection } from "../detection.ts";
import type { Reading } from "../turn-reading.ts";
import { WEIGHTS } from "./weights.ts";

/** Each from 0 to 1. */
export type Features = Record<string, number | boolean>;

/** What speaks for a finding and what against. Fitting decides how much each counts, and never on which side. */
export interface Grounds {
  pro: Features;
  con: Features;
  /** No second sign bears it out. Such cases carry over worst to new data, so they need more to be flagged. */
  unconfirmed?: boolean;
}

/** What a rule proposes. The kind's fitted model gives it its confidence. */
export interface Candidate extends Omit<Detection, "confidence" | "note"> {
  grounds: Grounds;
}

/** A note, or a finding that a record proves, needs no model. */
export type Proposal = Candidate | Detection;

export const logistic = (odds: number): number => 1 / (1 + Math.exp(-odds));

export function weighed(features: Features, weights: Record<string, number>): number {
  let odds = 0;
  for (const name in features) {
    const value = features[name];
    if (value) odds += (value === true ? 1 : value) * (weights[name] ?? 0);
  }
  return odds;
}

/** The chance that a reader would agree, by the logistic regression of that name. */
export function chanceOf(model: string, { pro, con }: Grounds, caution = 0): number {
  const weights = WEIGHTS[model] ?? {};
  return logistic((weights.bias ?? 0) - caution + weighed(pro, weights) + weighed(con, weights));
}

/** In log odds. By default it raises the bar from a chance of 0.5 to 0.75. */
const UNCONFIRMED_CAUTION = 1.1;

/** The confidence that a finding is shown with. Other models read the plain chance, on which they were fitted. */
export const confidenceOf = (model: string, grounds: Grounds): number =>
  Math.round(100 * chanceOf(model, grounds, grounds.unconfirmed ? UNCONFIRMED_CAUTION : 0)) / 100;

/** 0 up to `low`, 1 from `high`, and a straight line between. */
export const ramp = (value: number, low: number, high: number): number =>
  Math.min(Math.max((value - low) / (high - low), 0), 1);

/** Matching words says less of a long answer, which has room to use a thing in passing or in other words. */
export const lengthOf = ({ turn }: Reading): number => ramp(turn.reply.length, 300, 1500);
