import { cumsum } from "d3-array";
import type { Occurrence } from "../transcript/finding.ts";
import { type KindSet, NO_KINDS } from "../transcript/kind-set.ts";
import { COUNT_BINS, countBinAt, FIFTHS, fifthAt } from "./bins.ts";

/** An axis that runs through a conversation, so that one conversation falls in several columns. */
export interface Axis {
  label: string;
  unit: "turns" | "steps";
  columns: string[];
  /** The column of a turn, or of a step counted through the whole conversation. */
  columnAt(place: number, turnCount: number): number;
}

export const BY_TURN: Axis = { label: "Turn", unit: "turns", columns: COUNT_BINS, columnAt: countBinAt };

export const AXES = new Map<string, Axis>([
  ["turn", BY_TURN],
  ["position", { label: "Position in the conversation", unit: "turns", columns: FIFTHS, columnAt: fifthAt }],
  ["step", { label: "Step", unit: "steps", columns: COUNT_BINS, columnAt: countBinAt }],
]);

/** What an axis reads of a conversation. */
export interface Turns {
  turnCount: number;
  steps: number[];
  applies: KindSet[];
  findings: Occurrence[];
}

/** Visits each turn, or each step, with its column and the kinds that apply there. */
export function eachPlace(
  row: Turns,
  axis: Axis,
  visit: (column: number, applies: KindSet, turn: number) => void,
): void {
  const { applies, turnCount } = row;
  const steps = axis.unit === "steps" ? row.steps : null;
  let place = 0;
  for (let at = 0; at < applies.length; at++) {
    const kinds = applies[at] ?? NO_KINDS;
    for (let left = steps?.[at] ?? 1; left > 0; left--) visit(axis.columnAt(++place, turnCount), kinds, at + 1);
  }
}

/** Up to this many findings, looking back is quicker than a set. */
const FEW_FINDINGS = 16;

/** Visits each kind once for each turn, or step, where it was found, however many findings it has there. */
export function eachFlagged(
  row: Turns,
  axis: Pick<Axis, "unit" | "columnAt">,
  visit: (column: number, kind: string, turn: number) => void,
): void {
  const { findings, turnCount } = row;
  if (findings.length === 0) return;
  const before = axis.unit === "steps" ? cumsum([0, ...row.steps]) : null;
  const seen = findings.length > FEW_FINDINGS ? new Set<string>() : null;
  for (const finding of findings) {
    const { kind, turn, step } = finding;
    const place = before ? (before[turn - 1] ?? 0) + step : turn;
    const isFirst = seen
      ? seen.size < seen.add(`${place} ${kind}`).size
      : finding === findings.find((one) => one.kind === kind && one.turn === turn && (!before || one.step === step));
    if (isFirst) visit(axis.columnAt(place, turnCount), kind, turn);
  }
}
