import { mean, sort } from "d3-array";
import { countOf, groupBy } from "../../query/grouping.ts";
import type { Row } from "../../query/rows.ts";
import { type Estimate, wilson } from "../intervals.ts";
import { chanceOfLead, meanDifference } from "../remedies/differences.ts";
import { CANDIDATE, RETEST_MARKS } from "./marks.ts";

export type TryRow = Pick<Row, "ref" | "taskId" | "condition" | "score" | "metadata">;

/** One test's tries on one side. */
export interface Side {
  /** By more than half of the tries that settled anything. Null where none did. */
  passed: boolean | null;
  rate: number | null;
  tries: { ref: string; passed: boolean | null; reason: string }[];
}

/** What most needs reading comes first. */
export const OUTCOMES = ["broken", "mended", "failed", "undecided", "passed"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Pair {
  id: string;
  role: string;
  title: string;
  task: string;
  /** The key of the run that it was cut from. */
  original: string | null;
  outcome: Outcome;
  control: Side;
  /** Null where only the control ran. */
  candidate: Side | null;
}

/** `passed`, `failed` and `undecided` are the candidate's, or the control's where it ran alone. */
export interface Tally {
  tests: number;
  passed: number;
  failed: number;
  undecided: number;
  /** Over the tests that both sides settled. Null where only the control ran. */
  against: null | {
    controlPassed: number;
    controlFailed: number;
    mended: number;
    broken: number;
    /** The share of the control's failures that are mended. */
    mendedShare: Estimate | null;
    /** The candidate's share of passing tries less the control's, averaged over tasks. */
    gain: Estimate | null;
    /** Two-sided, by a paired permutation test over tasks. */
    p: number | null;
  };
}

export interface Retest extends Tally {
  /** "prompt", "model" or both. Null where only the control ran. */
  change: string | null;
  guards: Tally;
  /** The part of the tests that is held back. */
  heldBack: Tally;
  pairs: Pair[];
}

function sideOf(rows: TryRow[]): Side {
  const rate = mean(rows, ({ score }) => score) ?? null;
  const tries = sort(rows, ({ metadata }) => Number(metadata.run)).map(({ ref, score, metadata }) => ({
    ref,
    passed: score === null ? null : score === 1,
    reason: String(metadata[RETEST_MARKS.reason] ?? ""),
  }));
  return { passed: rate === null ? null : rate > 0.5, rate, tries };
}

function outcomeOf(control: Side, candidate: Side | null): Outcome {
  const { passed } = candidate ?? control;
  if (passed === null || control.passed === null) return "undecided";
  if (passed === control.passed) return passed ? "passed" : "failed";
  return passed ? "mended" : "broken";
}

function tallyOf(pairs: Pair[], isPaired: boolean): Tally {
  const ending = (passed: boolean | null): number =>
    countOf(pairs, (pair) => (pair.candidate ?? pair.control).passed === passed);
  const counts = { tests: pairs.length, passed: ending(true), failed: ending(false), undecided: ending(null) };
  if (!isPaired) return { ...counts, against: null };
  const settled = pairs.filter(({ outcome }) => outcome !== "undecided");
  const [mended = 0, broken = 0] = ["mended", "broken"].map((one) =>
    countOf(settled, ({ outcome }) => outcome === one),
  );
  const controlPassed = countOf(settled, ({ control }) => control.passed);
  const controlFailed = settled.length - controlPassed;
  const gains = sort(
    groupBy(settled, ({ task }) => task),
    ([task]) => task,
  ).map(([, own]) => mean(own, ({ control, candidate }) => (candidate?.rate ?? 0) - (control.rate ?? 0)) ?? 0);
  const gain = gains.length > 0 ? meanDifference(gains) : null;
  const p = gain && Math.min(1, 2 * chanceOfLead(gains.map((one) => one * Math.sign(gain.value))));
  const mendedShare = controlFailed > 0 ? wilson(mended, controlFailed) : null;
  return { ...counts, against: { controlPassed, controlFailed, mended, broken, mendedShare, gain, p } };
}

/** Null where none of the rows is a retest's. */
export function retestOf(rows: TryRow[]): Retest | null {
  const tries = rows.filter(({ metadata }) => RETEST_MARKS.role in metadata);
  if (tries.length === 0) return null;
  const change = String(tries[0]?.metadata[RETEST_MARKS.change] ?? "") || null;
  const pairs = [...groupBy(tries, ({ taskId }) => taskId ?? "")].map(([id, own]): Pair => {
    const mark = (name: keyof typeof RETEST_MARKS): string => String(own[0].metadata[RETEST_MARKS[name]] ?? "");
    const control = sideOf(own.filter(({ condition }) => condition !== CANDIDATE));
    const candidate = change ? sideOf(own.filter(({ condition }) => condition === CANDIDATE)) : null;
    const about = {
      id,
      role: mark("role"),
      title: mark("title"),
      task: mark("task"),
      original: mark("original") || null,
    };
    return { ...about, outcome: outcomeOf(control, candidate), control, candidate };
  });
  const tally = (...roles: string[]): Tally =>
    tallyOf(
      pairs.filter(({ role }) => roles.includes(role)),
      change !== null,
    );
  return {
    ...tally("test", "held back"),
    change,
    guards: tally("guard"),
    heldBack: tally("held back"),
    pairs: sort(
      pairs,
      ({ outcome }) => OUTCOMES.indexOf(outcome),
      ({ title }) => title,
      ({ task }) => task,
      ({ id }) => id,
    ),
  };
}

/** Against a control, nothing that it passes may fail. Alone, nothing may fail. Null where a test with no verdict could. */
export function passesGate({ change, pairs }: Retest): boolean | null {
  if (pairs.some(({ outcome }) => outcome === (change ? "broken" : "failed"))) return false;
  const isOpen = ({ outcome, control, candidate }: Pair): boolean =>
    outcome === "undecided" && !candidate?.passed && control.passed !== false;
  return pairs.some(isOpen) ? null : true;
}
