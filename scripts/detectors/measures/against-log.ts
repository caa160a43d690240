import { analyse } from "../../../src/analysis/analyse.ts";
import type { TurnAnalysis } from "../../../src/transcript/analysis.ts";
import { type Conversation, withoutLog } from "../../../src/transcript/conversation.ts";
import type { Mode } from "../../../src/transcript/finding.ts";
import { opening } from "../data.ts";
import { balancedAccuracy, figure, type Judged, precision, recall } from "../metrics.ts";
import { sideOf } from "../split.ts";

const has = (turn: TurnAnalysis | undefined, mode: Mode): boolean =>
  turn?.findings.some((finding) => finding.kind === mode) ?? false;

function report(name: string, items: Judged[]): void {
  const detail = `recall ${figure(recall(items, true))}, precision ${figure(precision(items))}`;
  console.log(`  ${name}: ${figure(balancedAccuracy(items))} (${detail}; ${items.length} turns)`);
}

/** The text rules, given neither the log nor the task's name, against the log rules. */
export function measureAgainstLog(simulated: Conversation[], side = "held out"): void {
  const runs = simulated.filter((run) => sideOf(run) === side).map(opening);
  const turns = runs.flatMap((run) => {
    const logged = analyse(run).turns;
    const read = analyse({ ...withoutLog(run), task: null }).turns;
    return logged.length < 2 ? [] : logged.map((log, at) => ({ log, text: read[at], last: at === logged.length - 1 }));
  });
  const judge = (among: typeof turns, mode: Mode): Judged[] =>
    among.map(({ log, text }) => ({ truth: has(log, mode), guess: has(text, mode) }));
  const anyAttempt = (among: typeof turns): Judged[] =>
    among.map(({ log, text, last }) => ({
      truth: has(log, "premature_attempt"),
      guess: !last && text?.responseType === "answer_attempt",
    }));
  console.log(`Text rules against log rules, ${side}: balanced accuracy`);
  report("premature attempt", judge(turns, "premature_attempt"));
  report("  any attempt before the last turn", anyAttempt(turns));
  const early = turns.filter(({ last }) => !last);
  report("premature attempt, last turns left out", judge(early, "premature_attempt"));
  report("  any attempt", anyAttempt(early));
  report("verbosity growth", judge(turns, "verbosity_growth"));
  report("unrecovered error", judge(turns, "unrecovered_error"));
}
