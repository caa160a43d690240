import type { Analyses } from "../analysis/analyse.ts";
import type { Thresholds } from "../analysis/thresholds.ts";
import { ANALYSIS_VERSION } from "../analysis/version.ts";
import type { Analysis, Measures, Provenance } from "../transcript/analysis.ts";
import { MODES } from "../transcript/finding.ts";
import type { Turn } from "../transcript/turns.ts";

export const MAX_ANSWER_TURN = 10;

export function provenanceOf({ growthRatio, growthCharacters, minConfidence }: Thresholds): Provenance {
  return { version: ANALYSIS_VERSION, thresholds: { growthRatio, growthCharacters, minConfidence } };
}

export function measuresOf(turns: Turn[], { shown, fromText }: Analyses): Measures {
  return {
    textApplies: MODES.filter((mode) => fromText.turns.some(({ applies }) => applies.includes(mode))),
    textFlagged: MODES.filter((mode) =>
      fromText.turns.some(({ findings }) => findings.some((one) => one.mode === mode)),
    ),
    answerLengths: answerLengths(turns, shown),
    factSources: factSources(shown),
  };
}

/** Extracted answers and whole replies are never mixed in one run: "42" beside a page of working is not shrinkage. */
function answerLengths(turns: Turn[], analysis: Analysis): (number | null)[] {
  const extracted = turns.some(({ log }) => log.answer !== undefined || log.score !== undefined);
  return turns.flatMap(({ log }, at) => {
    const turn = analysis.turns[at];
    if (log.score === undefined && turn?.responseType !== "answer_attempt") return [];
    return [(extracted ? log.answer : turn?.answer)?.length ?? null];
  });
}

function factSources({ turns, ledger }: Analysis): number[][] {
  const sources = turns.slice(0, MAX_ANSWER_TURN).map((): number[] => []);
  for (const { origin, turn, usedAt } of ledger) {
    if (origin !== "user") continue;
    for (const at of usedAt) {
      const counts = sources[at - 1];
      if (!counts || turn > at || turns[at - 1]?.responseType !== "answer_attempt") continue;
      while (counts.length < at) counts.push(0);
      counts[turn - 1] = (counts[turn - 1] ?? 0) + 1;
    }
  }
  return sources;
}
