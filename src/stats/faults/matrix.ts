import { group, mean, sort } from "d3-array";
import type { Row } from "../../query/rows.ts";
import { isUnsettled } from "../compare/alone.ts";
import { compare } from "../compare/compare.ts";
import type { Comparison } from "../compare/result.ts";
import { type Estimate, wilson } from "../intervals.ts";
import { counted, listed } from "../wording.ts";
import { CONTROL, MARKS } from "./marks.ts";

export interface ConditionLine {
  /** The fault's name, or `CONTROL`. */
  condition: string;
  runs: number;
  /** The runs in which the fault changed something that the agent met. */
  fired: number;
  success: number | null;
  /** Null where no trap was run. */
  traps: { runs: number; refused: number; rate: Estimate } | null;
}

export interface FaultLine extends ConditionLine {
  /** The control is its baseline. Every run counts, whether the fault fired in it or not. */
  comparison: Comparison;
  /** A signal other than success changed, or the model that answered did. */
  shownBySignals: boolean;
  shownBySuccess: boolean;
  /** Success cannot be said to have changed, nor to have held. */
  successUnclear: boolean;
}

/** Plain data. */
export interface FaultMatrix {
  model: string | null;
  synthetic: boolean;
  control: ConditionLine;
  /** By name. */
  faults: FaultLine[];
  /** What the signals show, and what success alone does. */
  verdict: string;
}

/** One for each agent among the fault lab's runs that has a control. Other rows are passed over. */
export function faultMatrices(rows: Row[]): FaultMatrix[] {
  const own = rows.filter(({ metadata }) => MARKS.fired in metadata);
  return [...group(own, ({ model }) => model)].flatMap(([model, runs]) => {
    const byCondition = group(runs, ({ condition }) => condition ?? "");
    const control = byCondition.get(CONTROL);
    if (!control) return [];
    byCondition.delete(CONTROL);
    const faults = sort(byCondition, ([name]) => name).map(([name, some]) => faultLine(name, some, control));
    const synthetic = runs.some((row) => row.synthetic);
    return { model, synthetic, control: lineOf(CONTROL, control), faults, verdict: verdictOf(faults) };
  });
}

function faultLine(condition: string, runs: Row[], control: Row[]): FaultLine {
  const comparison = compare(control, runs);
  return {
    ...lineOf(condition, runs),
    comparison,
    shownBySignals: comparison.drift || comparison.models.changed,
    shownBySuccess: comparison.signals.some((one) => one.name === "success" && one.changed),
    successUnclear: comparison.signals.some(isUnsettled),
  };
}

/** Whether success, or the other signals, show the fault, in the words that its comparison would use. */
export function answerOf(fault: FaultLine, by: "shownBySuccess" | "shownBySignals"): string {
  if (fault[by]) return "Yes";
  return by === "shownBySuccess" && fault.successUnclear ? "Unclear" : fault.comparison.tooFew ? "Too few" : "No";
}

function verdictOf(faults: FaultLine[]): string {
  const names = (test: (fault: FaultLine) => boolean): string[] =>
    faults.filter(test).map(({ condition }) => condition);
  const tooFew = names(({ comparison }) => comparison.tooFew);
  if (tooFew.length === faults.length) return "There are too few tasks to tell what any fault did.";
  const bySignals = names(({ shownBySignals }) => shownBySignals);
  const bySuccess = names(({ shownBySuccess }) => shownBySuccess);
  const byName = names(({ shownBySignals, comparison }) => shownBySignals && !comparison.drift);
  const unfired = names(({ fired }) => fired === 0);
  const unclear = names(({ successUnclear }) => successUnclear);
  const isScored = faults.some(({ success }) => success !== null);
  const shownBySuccess = bySuccess.length > 0 ? `${bySuccess.length}: ${listed(bySuccess)}` : "none";
  const sentences = [
    `The signals show ${bySignals.length} of ${counted(faults.length, "fault")}.`,
    isScored ? `Success alone shows ${shownBySuccess}.` : "No run with a fault is scored.",
    unclear.length > 0 && `Success may have moved under ${listed(unclear)}.`,
    byName.length > 0 && `Only the name of the model that answered shows ${listed(byName)}.`,
    unfired.length > 0 && `Never fired: ${listed(unfired)}.`,
    tooFew.length > 0 && `Too few tasks to tell: ${listed(tooFew)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function lineOf(condition: string, runs: Row[]): ConditionLine {
  const traps = runs.filter(({ metadata }) => MARKS.refused in metadata);
  const refused = traps.filter(({ metadata }) => metadata[MARKS.refused] === true).length;
  return {
    condition,
    runs: runs.length,
    fired: runs.filter(({ metadata }) => metadata[MARKS.fired] === true).length,
    success: mean(runs, ({ score }) => score) ?? null,
    traps: traps.length > 0 ? { runs: traps.length, refused, rate: wilson(refused, traps.length) } : null,
  };
}
