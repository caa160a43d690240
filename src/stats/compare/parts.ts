import { group, max, sort } from "d3-array";
import type { Row } from "../../query/rows.ts";
import { type Badge, badgesOf } from "./badges.ts";
import { compare } from "./compare.ts";
import { bothSides } from "./design.ts";
import type { Sides, SignalChange } from "./result.ts";
import { mainSentence } from "./verdict.ts";

export interface Part {
  value: string;
  conversations: Sides<number>;
  verdict: string;
  changed: boolean;
  /** Something that has a bad direction moved in it. */
  worse: boolean;
  badges: Badge[];
}

/** The same comparison within each condition or task that both cohorts hold. Each is corrected on its own. */
export interface Parts {
  field: "condition" | "task";
  parts: Part[];
  /** The smallest, past the limit. */
  omitted: number;
}

const MOST_PARTS = 12;

/** The largest ratio among the signals that got worse, as a logarithm. A rise from nothing counts as a doubling. */
function harmOf(signals: SignalChange[]): number {
  return max(signals, ({ worse, ratio }) => (worse ? Math.abs(Math.log(ratio?.value ?? 2)) : 0)) ?? 0;
}

function partOf(value: string, { baseline, candidate }: Sides<Row[]>): Part & { tooFew: boolean; harm: number } {
  const comparison = compare(baseline, candidate);
  const { drift, signals, tooFew } = comparison;
  return {
    value,
    conversations: { baseline: baseline.length, candidate: candidate.length },
    verdict: mainSentence(comparison),
    changed: drift || signals.some(({ changed }) => changed),
    worse: signals.some(({ worse }) => worse),
    badges: badgesOf(comparison),
    tooFew,
    harm: harmOf(signals),
  };
}

function sharedParts(field: Parts["field"], rows: Sides<Row[]>): (Sides<Row[]> & { value: string })[] {
  const groups = bothSides(rows, (side) => group(side, (row) => row[field]));
  return [...groups.baseline].flatMap(([value, baseline]) => {
    const candidate = groups.candidate.get(value);
    return value !== null && candidate ? [{ value, baseline, candidate }] : [];
  });
}

function splitBy(field: Parts["field"], rows: Sides<Row[]>): Parts | null {
  const shared = sharedParts(field, rows);
  if (shared.length < 2) return null;
  const largest = sort(
    shared,
    ({ baseline, candidate }) => -Math.min(baseline.length, candidate.length),
    ({ value }) => value,
  ).slice(0, MOST_PARTS);
  const parts = sort(
    largest.map((sides) => partOf(sides.value, sides)),
    ({ worse }) => !worse,
    ({ harm }) => -harm,
    ({ changed }) => !changed,
    ({ tooFew }) => tooFew,
  );
  if (parts.every(({ tooFew }) => tooFew)) return null;
  return {
    field,
    parts: parts.map(({ tooFew: _tooFew, harm: _harm, ...part }) => part),
    omitted: shared.length - parts.length,
  };
}

/** A large change in one part can be lost in the whole. Null where the cohorts have no parts that can be told apart. */
export function compareParts(baseline: Row[], candidate: Row[]): Parts | null {
  return splitBy("condition", { baseline, candidate }) ?? splitBy("task", { baseline, candidate });
}
