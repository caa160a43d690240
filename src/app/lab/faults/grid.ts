import { isUnsettled } from "../../../stats/compare/alone.ts";
import type { Comparison, Mix, SignalChange } from "../../../stats/compare/result.ts";
import { allSignals, type Signal, type Unit } from "../../../stats/compare/signals.ts";
import { amount, movement, pValue } from "../../../stats/compare/wording.ts";
import type { FaultMatrix } from "../../../stats/faults/matrix.ts";

export interface GridCell {
  value: number | null;
  /** How it differs from the control, or null where no test says that it does. */
  change: "rose" | "fell" | "spread" | null;
  p: number | null;
  /** What the test found, in a sentence. */
  finding: string;
}

export interface GridRow {
  label: string;
  explanation: string;
  unit: Unit;
  control: number | null;
  /** By fault. */
  cells: GridCell[];
}

export interface Grid {
  success: GridRow[];
  signals: GridRow[];
  /** The labels of the signals that are 0, or not recorded, under every condition. */
  silent: string[];
}

const MIXES: { label: string; explanation: string; of(comparison: Comparison): Mix }[] = [
  {
    label: "Mix of tools",
    explanation: "The share of calls that went to other tools than in the control.",
    of: ({ toolMix }) => toolMix,
  },
  {
    label: "Answering model",
    explanation: "The share of conversations that another model answered than in the control.",
    of: ({ models }) => models,
  },
];

/** The matrix as it is drawn: a row for each signal, and a column for each fault. */
export function gridOf({ faults }: FaultMatrix): Grid {
  const comparisons = faults.map(({ comparison }) => comparison);
  const rowOf = (signal: Signal): GridRow => {
    const changes = comparisons.flatMap(({ signals }) => signals.filter(({ name }) => name === signal.name));
    const { label, explanation, unit } = signal;
    // While a run is under way, a fault is paired with only those of the control's tasks that it has met.
    const widest = changes.toSorted((a, b) => b.instructions.baseline - a.instructions.baseline)[0];
    return { label, explanation, unit, control: widest?.baseline ?? null, cells: changes.map(signalCell) };
  };
  const mixes = MIXES.map(
    ({ of, ...named }): GridRow => ({
      ...named,
      unit: "share",
      control: null,
      cells: comparisons.map(of).map(mixCell),
    }),
  );
  const others = [
    ...allSignals()
      .filter(({ name }) => name !== "success")
      .map(rowOf),
    ...mixes,
  ];
  const speaks = ({ control, cells }: GridRow): boolean => !!control || cells.some(({ value }) => value);
  return {
    success: allSignals()
      .filter(({ name }) => name === "success")
      .map(rowOf),
    signals: others.filter(speaks),
    silent: others.filter((row) => !speaks(row)).map(({ label }) => label),
  };
}

const UNCHANGED = {
  steady: "No difference from the control that chance could not explain",
  "too few": "Too few tasks to tell",
  "not recorded": "Not recorded",
};

function signalCell(signal: SignalChange): GridCell {
  const { candidate: value, state, direction, spread, p } = signal;
  if (state === "changed")
    return { value, change: direction, p, finding: `It ${movement(signal)} (corrected p ${pValue(p)})` };
  if (isUnsettled(signal)) {
    const finding = `Unclear: p is ${pValue(signal.uncorrectedP)} tested alone, and ${pValue(p)} corrected`;
    return { value, change: null, p, finding };
  }
  if (!spread?.changed) return { value, change: null, p, finding: UNCHANGED[state] };
  const finding = `Its runs vary ${spread.candidate > spread.baseline ? "more" : "less"} than the control's (corrected p ${pValue(spread.p)})`;
  return { value, change: "spread", p: spread.p, finding };
}

function mixCell({ distance: value, state, p }: Mix): GridCell {
  if (state !== "changed") return { value, change: null, p, finding: UNCHANGED[state] };
  return { value, change: "rose", p, finding: `It moved by ${amount(value, "share")} (corrected p ${pValue(p)})` };
}
