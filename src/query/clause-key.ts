import { COMPARISONS } from "./quantities.ts";

/** What a key of a filter says: `model`, `-model` or `score<`. */
export interface ClauseKey {
  negated: boolean;
  name: string;
  /** Empty where the values are matched, not compared. */
  comparison: string;
}

export function readKey(key: string): ClauseKey {
  const negated = key.startsWith("-");
  const comparison = [...COMPARISONS.keys()].find((sign) => key.endsWith(sign)) ?? "";
  return { negated, name: key.slice(Number(negated), key.length - comparison.length), comparison };
}

export function writeKey({ negated, name, comparison }: ClauseKey): string {
  return `${negated ? "-" : ""}${name}${comparison}`;
}
