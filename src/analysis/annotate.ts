import type { TurnAnalysis } from "../transcript/analysis.ts";
import type { SimulatorLog } from "../transcript/conversation.ts";
import { MODES, type Mode, type Source } from "../transcript/finding.ts";
import type { Context, Flag, Verdict } from "./modes/detector.ts";
import { DETECTORS } from "./modes/detectors.ts";
import { extractAnswer } from "./response/extract.ts";

/** Runs every detector. With `logs`, one per turn, a mode's log rule takes the place of its text rule. */
export function annotate(context: Context, logs: SimulatorLog[] | null): TurnAnalysis[] {
  const turns = context.turns.map(
    (turn, at): TurnAnalysis => ({
      index: turn.index,
      responseType: context.types[at] ?? "missing",
      answer: turn.attempt ? logs?.[at]?.answer || extractAnswer(turn) : null,
      topic: turn.request.topic,
      applies: [],
      findings: [],
      notes: [],
    }),
  );
  for (const mode of MODES) {
    const logged = logs && DETECTORS[mode].fromLog?.(context, logs);
    if (logged) record(turns, context, mode, "log", logged);
    else if (context.readable) record(turns, context, mode, "text", DETECTORS[mode].fromText(context));
  }
  return turns;
}

function record(turns: TurnAnalysis[], context: Context, mode: Mode, source: Source, verdict: Verdict): void {
  const best = new Map<number, Flag>();
  for (const flag of verdict.flags) {
    const isConfident = source === "log" || flag.confidence >= context.thresholds.minConfidence;
    if (isConfident && flag.confidence > (best.get(flag.turn)?.confidence ?? 0)) best.set(flag.turn, flag);
  }
  for (const turn of context.turns) {
    const flag = best.get(turn.index);
    if (flag) {
      const { step, confidence, reason, evidence } = flag;
      turns[turn.index - 1]?.findings.push({ mode, source, turn: turn.index, step, confidence, reason, evidence });
    }
    if (flag || verdict.applies(turn)) turns[turn.index - 1]?.applies.push(mode);
  }
  // Two rules can trace the same error. A step shows one note of each kind.
  const noted = new Set<string>();
  for (const { turn, kind, step, reason, evidence } of verdict.notes ?? []) {
    const place = `${turn} ${step} ${kind}`;
    if (!noted.has(place)) turns[turn - 1]?.notes.push({ kind, step, reason, evidence });
    noted.add(place);
  }
}
