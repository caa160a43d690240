import { ascending, sum } from "d3-array";
import type { Row } from "../../query/rows.ts";
import { movedCauses } from "./causes.ts";
import { bothSides, type Design, designOf, sampleOf } from "./design.ts";
import { ALPHA, correctFamily } from "./inference/holm.ts";
import type { Test } from "./inference/sample.ts";
import { type Measured, measure, type Pending } from "./measure.ts";
import { type MeasuredMix, measureMix, sharesOf, toolParts, whole } from "./mix.ts";
import { movedTasks, movedTools, pairsOf, provenTasks } from "./moved.ts";
import { notesOn } from "./notes.ts";
import type { Comparison, Mix, Sides, SignalChange, Tested } from "./result.ts";
import { answeringModel, type Run, runOf } from "./runs.ts";
import { judgeScope } from "./scope.ts";
import { cohortsOf } from "./sides.ts";
import { allSignals } from "./signals.ts";
import { verdictOf } from "./verdict.ts";

/** "Steady" needs enough instructions to have passed a correction this large: 10 pairs, or 7 against 6. */
const USUAL_FAMILY = 25;

type Family = Map<Test, number>;

function tested({ test, best }: Pending, family: Family): Tested {
  if (!test) return { state: "not recorded", changed: false, p: null, uncorrectedP: null };
  const p = family.get(test) ?? 1;
  if (p <= ALPHA) return { state: "changed", changed: true, p, uncorrectedP: test.p };
  const isEnough = best * Math.max(USUAL_FAMILY, family.size) <= ALPHA;
  return { state: isEnough ? "steady" : "too few", changed: false, p: isEnough ? p : null, uncorrectedP: test.p };
}

function signalChange(measured: Measured, family: Family): SignalChange {
  const { signal, figures, spread } = measured;
  const level = tested(measured, family);
  return {
    ...figures,
    ...level,
    worse: level.changed && figures.direction === signal.worse,
    spread: spread && {
      between: spread.between,
      baseline: spread.baseline,
      candidate: spread.candidate,
      ...tested(spread, family),
    },
  };
}

function mixChange(mix: MeasuredMix, family: Family): Mix {
  return { ...tested(mix, family), distance: mix.distance, shares: mix.shares };
}

/** Every signal reads the runs in order of instruction, which is quickest where they were made in that order. */
function runsOf(rows: Row[]): Run[] {
  return rows.toSorted((a, b) => ascending(a.instruction, b.instruction)).map(runOf);
}

export function designFor(rows: Sides<Row[]>): Design {
  const design = designOf(bothSides(rows, runsOf));
  judgeScope(design);
  return design;
}

/** What changed from one cohort to another. The same rows give the same result, in any order. */
export function compare(baseline: Row[], candidate: Row[]): Comparison {
  return compareAs(designFor({ baseline, candidate }), { baseline, candidate });
}

export function compareAs(design: Design, rows: Sides<Row[]>): Comparison {
  const { baseline, candidate } = rows;
  const measured = allSignals().map((signal) => measure(design, signal));
  const tools = measureMix(design, toolParts);
  const models = measureMix(design, (run) => whole(answeringModel(run)));
  const pending = [...measured, ...measured.map(({ spread }) => spread), tools, models];
  const family = correctFamily(pending.flatMap((one) => one?.test ?? []));

  const signals = measured.map((one) => signalChange(one, family));
  const toolMix = mixChange(tools, family);
  const success = signals.find(({ name }) => name === "success");
  const drift = toolMix.changed || signals.some((one) => one !== success && (one.changed || one.spread?.changed));
  const tooFew = !drift && !signals.some(({ state }) => state === "changed" || state === "steady");
  const changed = signals.filter((one) => one.changed);

  const keys = new Set(baseline.map(({ key }) => key));
  const figures = {
    paired: design.paired,
    drift,
    masked: drift && success?.state !== "not recorded" && !success?.changed,
    tooFew,
    cohorts: cohortsOf(rows, design),
    sharedInstructions: design.shared,
    sharedConversations: sum(candidate, ({ key }) => Number(keys.has(key))),
    tests: family.size,
    signals,
    toolMix,
    models: mixChange(models, family),
    fingerprints: sharesOf(sampleOf(design, ({ signals }) => whole(signals.fingerprint))),
    tools: movedTools(design, drift),
    causes: movedCauses(design),
    tasks: tooFew ? provenTasks(design, signals) : movedTasks(design, changed),
    pairs: pairsOf(design),
  };
  return { verdict: verdictOf(figures), notes: notesOn(figures, rows, design), ...figures };
}
