import { sum } from "d3-array";
import { type Estimate, wilson } from "../intervals.ts";
import type { Counts } from "./counts.ts";

/** The conversations that begin within some bytes. A long one is no likelier to do so than a short one. */
export interface Cluster {
  bytes: number;
  counts: Counts;
}

/** Below this many windows that hold a conversation, their variance is too unsure for an interval. */
export const FEWEST_CLUSTERS = 30;
/** Student's t at 97.5% for that many. */
const T = 2.05;
/** At 99.5%, for the upper end of a count, which is also taken on a log scale. */
const T_SKEWED = 2.76;
/** A thing that no window holds may still be as common as three to a sample. */
const UNSEEN = 3;

/**
 * Adds the exact counts of what has been read to a ratio estimate of the rest, from windows drawn over the unread
 * bytes. Neighbours in a file are alike, so the variance is taken between windows, and not between conversations.
 */
export class Estimator {
  private readonly bytes: number;
  /** How many unread conversations each sampled one stands for. */
  private readonly weight: number;

  constructor(
    private readonly exact: Counts,
    private readonly clusters: Cluster[],
    unreadBytes: number,
  ) {
    this.bytes = sum(clusters, ({ bytes }) => bytes);
    this.weight = unreadBytes / this.bytes;
  }

  /** Those that occur in what was read or sampled. */
  names(prefix: string): string[] {
    const names = new Set<string>();
    for (const counts of [this.exact, ...this.clusters.map(({ counts }) => counts)])
      for (const name of counts.keys()) if (name.startsWith(prefix)) names.add(name);
    return Array.from(names, (name) => name.slice(prefix.length));
  }

  /** `largest` is the most that one conversation is known to add, whether or not this sample holds it. */
  total(name: string, largest = 0): Estimate {
    const [known, values] = [this.exact.get(name) ?? 0, this.sampled(name)];
    const [rest, margin] = [this.weight * sum(values), this.margin(values)];
    // Counts are skewed to the right, and a sample that lacks the few largest also understates its own spread.
    const factor = rest > 0 ? Math.exp(((T_SKEWED / T) * margin) / rest) : 1;
    // After Fay and Feuer (1997), the upper end allows for one more of the largest.
    const withLargest = rest + Math.hypot(margin, T * this.weight * largest);
    return {
      value: known + rest,
      low: known + Math.max(0, rest - margin),
      high: known + Math.max(withLargest, rest > 0 ? rest * factor : this.weight * UNSEEN),
    };
  }

  /** A ratio from 0 to 1. Null where nothing is known to be in its denominator. */
  share(part: string, whole: string): Estimate | null {
    const [parts, wholes] = [this.sampled(part), this.sampled(whole)];
    const [knownPart, knownWhole] = [this.exact.get(part) ?? 0, this.exact.get(whole) ?? 0];
    const [hits, size] = [sum(parts), sum(wholes)];
    if (knownWhole + size === 0) return null;
    const all = knownWhole + this.weight * size;
    const value = (knownPart + this.weight * hits) / all;
    const margin = this.margin(parts.map((own, at) => own - value * (wholes[at] ?? 0))) / all;
    // The normal interval fails for a rare finding, so it is widened to hold Wilson's for the unread part.
    const rest = this.weight * (size || UNSEEN);
    const { low, high } = clusteredWilson(parts, wholes);
    const mixed = (rate: number): number => (knownPart + rest * rate) / (knownWhole + rest);
    return {
      value,
      low: Math.max(0, Math.min(value - margin, mixed(low ?? 0))),
      high: Math.min(1, Math.max(value + margin, mixed(high ?? 1))),
    };
  }

  private sampled(name: string): number[] {
    return this.clusters.map(({ counts }) => counts.get(name) ?? 0);
  }

  /** Of the unread total. It takes the windows as independent, which overstates it where a file is sorted. */
  private margin(values: number[]): number {
    const { clusters, weight } = this;
    const perByte = sum(values) / this.bytes;
    const squares = sum(clusters, ({ bytes }, at) => ((values[at] ?? 0) - perByte * bytes) ** 2);
    return T * weight * Math.sqrt((squares * clusters.length) / (clusters.length - 1));
  }
}

/** Wilson's interval at the effective sample size, after Korn and Graubard (1998). */
function clusteredWilson(parts: number[], wholes: number[]): Omit<Estimate, "value"> {
  const size = sum(wholes);
  if (size === 0) return { low: null, high: null };
  const rate = sum(parts) / size;
  const variance = sum(parts, (own, at) => (own - rate * (wholes[at] ?? 0)) ** 2) / size ** 2;
  // With no spread to go by, each window counts as one conversation.
  const effective =
    variance > 1e-12 ? Math.min(size, (rate * (1 - rate)) / variance) : size ** 2 / sum(wholes, (own) => own ** 2);
  return wilson(rate * effective, effective);
}
