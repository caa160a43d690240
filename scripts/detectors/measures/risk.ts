import { riskOf } from "../../../src/analysis/risk/risk.ts";
import type { Conversation } from "../../../src/transcript/conversation.ts";
import { splitTurns } from "../../../src/transcript/turns.ts";
import { groupBy } from "../data.ts";
import { fitRisk, type ScoredRun, scoredRuns } from "../fit-risk.ts";
import { auroc, figure, mean } from "../metrics.ts";
import { bucket, isHeldOutName, sideOf } from "../split.ts";

const FOLDS = 5;
const foldOf = ({ conversation }: ScoredRun): number => bucket(`fold ${conversation.taskId}`, FOLDS);

function familyOf({ conversation: { model, file } }: ScoredRun): string {
  return (/grok|claude|qwen|gpt-4o|gpt-4\.1/.exec(model ?? file)?.[0] ?? "other").toLowerCase();
}

function withinFiles(runs: ScoredRun[], rank: (run: ScoredRun) => number): number[] {
  return [...groupBy(runs, ({ conversation }) => conversation.file).values()]
    .map((file) => auroc(file.map((run) => ({ truth: run.failed, value: rank(run) }))))
    .filter((area) => !Number.isNaN(area));
}

function report(name: string, runs: ScoredRun[], riskAt: (run: ScoredRun) => number): void {
  const areas = withinFiles(runs, riskAt);
  const messages = mean(withinFiles(runs, ({ conversation }) => conversation.messages.length));
  const turns = mean(withinFiles(runs, ({ conversation }) => splitTurns(conversation.messages).turns.length));
  console.log(
    `  ${name}: risk ${figure(mean(areas))}, messages ${figure(messages)}, turns ${figure(turns)} (${areas.length} files, ${runs.length} runs)`,
  );
}

/** Every run is scored by weights fitted without its model family and without its task. */
export function measureRisk(tau: Conversation[], simulated: Conversation[]): void {
  const runs = scoredRuns(tau);
  const risks = new Map<ScoredRun, number>();
  for (const group of groupBy(runs, (run) => `${familyOf(run)} ${foldOf(run)}`).values()) {
    const [family, fold] = [group.map(familyOf)[0], group.map(foldOf)[0]];
    const weights = fitRisk(runs.filter((run) => familyOf(run) !== family && foldOf(run) !== fold));
    for (const run of group) risks.set(run, riskOf(run.signals, weights));
  }
  const crossValidated = (run: ScoredRun): number => risks.get(run) ?? Number.NaN;
  const shipped = ({ signals }: ScoredRun): number => riskOf(signals);
  console.log("Risk: AUROC for failure within each file, averaged");
  report("tau, cross-validated", runs, crossValidated);
  report(
    "  tasks not seen when the signals were chosen",
    runs.filter(({ conversation }) => isHeldOutName(conversation.taskId ?? "")),
    crossValidated,
  );
  report("tau, shipped weights (fitted on these runs)", runs, shipped);
  report(
    "simulator logs, held out",
    scoredRuns(simulated.filter((run) => sideOf(run) === "held out" && run.family !== "concat")),
    shipped,
  );
}
