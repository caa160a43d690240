import type { Row } from "../../../query/rows.ts";
import { compareAs, designFor } from "../compare.ts";
import type { Comparison, Sides } from "../result.ts";
import { pValue } from "../wording.ts";
import { type Limits, MODEL, RUNS, type Ruling } from "./limits.ts";
import { ruleOnLosses, type Unread } from "./losses.ts";
import { ruleOnParts } from "./parts.ts";
import { ruleOnSignal } from "./signals.ts";

export interface Gate {
  outcome: "passed" | "failed" | "cannot tell";
  /** Why it failed or cannot tell, a sentence each. */
  reasons: { name: string; sentence: string }[];
  /** What got worse and was let through and, where it failed, what it could not check besides. */
  remarks: string[];
}

export interface Gated extends Comparison {
  gate: Gate;
}

/** Fails on what got worse both significantly and by more than its limit, and passes only what it has checked. */
export function compareAndGate(rows: Sides<Row[]>, limits: Limits = new Map(), unread?: Sides<Unread>): Gated {
  const design = designFor(rows);
  const comparison = compareAs(design, rows);
  const { signals, models, tooFew } = comparison;
  const rulings = [
    ...(tooFew ? [] : signals.flatMap((signal) => ruleOnSignal(signal, limits.get(signal.name)) ?? [])),
    ...ruleOnParts(design, limits),
    ...ruleOnLosses(design, comparison, limits, unread),
  ];
  if (models.changed && limits.get(MODEL) !== "off") {
    rulings.push({ name: MODEL, kind: "failed", sentence: `The answering model changed (p ${pValue(models.p)}).` });
  }
  if (!signals.some(({ state }) => state === "steady")) {
    rulings.push({ name: RUNS, kind: "cannot tell", sentence: "There are too few runs to tell." });
  }
  const outcome = (["failed", "cannot tell"] as const).find((kind) => rulings.some((one) => one.kind === kind));
  const failed = new Set(rulings.flatMap(({ name, kind }) => (kind === "failed" ? name : [])));
  const isRemark = ({ name, kind }: Ruling): boolean => kind !== outcome && !failed.has(name);
  const gate: Gate = {
    outcome: outcome ?? "passed",
    reasons: rulings.filter(({ kind }) => kind === outcome).map(({ name, sentence }) => ({ name, sentence })),
    remarks: rulings.filter(isRemark).map(({ sentence }) => sentence),
  };
  return { ...comparison, gate };
}
