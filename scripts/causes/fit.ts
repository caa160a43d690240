import { Results } from "../../src/analysis/results.ts";
import { agentSignals } from "../../src/analysis/risk/agent.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { kindsOf } from "../../src/transcript/kind-set.ts";
import { dataFolder, groupBy } from "../detectors/data.ts";
import { fitLogistic } from "../detectors/logistic.ts";
import { writeSource } from "../detectors/write-source.ts";
import { isHeldOut, loadCoding, loadService, sourceOf } from "./data.ts";

/** No signal may lower the risk. Findings, length and changes always raise it, since they carry over to other domains. */
const FLOORS: Record<string, number> = { findings: 0.3, long: 1, changes: 0.4 };

/** Each source gets an intercept of its own, which is thrown away, so the weights only order runs within a source. */
function weightsFor(runs: Conversation[], penalty: number): Record<string, number> {
  const read = runs.map((run): [Conversation, Record<string, number>] => {
    const { index, findings } = new Results(run).fromText;
    return [run, agentSignals(index, kindsOf(findings)).signals];
  });
  const names = Object.keys(read[0]?.[1] ?? {});
  const sources = [...groupBy(read, ([run]) => sourceOf(run)).values()];
  const examples = sources.flatMap((own, at) =>
    own.map(([run, signals]) => ({
      features: [...names.keys(), names.length + at],
      values: [...names.map((name) => signals[name] ?? 0), 1],
      positive: run.score === 0,
      // Twenty runs of one task would otherwise teach that task.
      weight: 1 / own.filter(([other]) => other.taskId === run.taskId).length,
    })),
  );
  const penaltyOf = (at: number): number => (at < names.length ? penalty : 1e-4);
  const weights = fitLogistic(
    examples,
    names.length + sources.length,
    penaltyOf,
    names.map((name) => FLOORS[name] ?? 0),
  );
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]?.toFixed(2))]));
}

const data = dataFolder();
const isFitted = (run: Conversation): boolean =>
  !isHeldOut(run) && run.score !== null && !run.file.includes("toolorchestra");
const service = weightsFor((await loadService(data)).filter(isFitted), 0.02);
const code = weightsFor((await loadCoding(data)).filter(isFitted), 0.05);
writeSource(
  "src/analysis/risk/agent-weights.ts",
  `// Written by \`npm run fit:agents\`, from the runs that are not held out.

export const AGENT_WEIGHTS: Record<"service" | "code", Record<string, number>> = ${JSON.stringify({ service, code }, null, 2)};
`,
);
