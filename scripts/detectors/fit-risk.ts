import { Results } from "../../src/analysis/results.ts";
import { type Signals, signalsOf } from "../../src/analysis/risk/signals.ts";
import type { Conversation } from "../../src/transcript/conversation.ts";
import { kindsOf } from "../../src/transcript/kind-set.ts";
import { groupBy, opening } from "./data.ts";
import { fitLogistic } from "./logistic.ts";

export interface ScoredRun {
  conversation: Conversation;
  signals: Signals;
  failed: boolean;
}

/** Runs with a verdict: fractional scores, as for summaries, say nothing about passing. */
export function scoredRuns(conversations: Conversation[]): ScoredRun[] {
  return conversations
    .filter(({ score }) => score === 0 || score === 1)
    .map(opening)
    .map((conversation) => {
      const { index, findings } = new Results({ ...conversation, task: null }).fromText;
      return {
        conversation,
        signals: signalsOf(index.turns, kindsOf(findings)),
        failed: conversation.score === 0,
      };
    });
}

const PENALTY = 0.002;
/** No signal may lower the risk, and a finding always raises it: the list is there to bring findings up first. */
const FLOORS: Partial<Signals> = {
  prematureAttempt: 0.3,
  verbosityGrowth: 0.3,
  middleTurnNeglect: 0.8,
  unrecoveredError: 1.5,
};

/** Each file gets an intercept of its own, which is thrown away, so the weights only order runs within a file. */
export function fitRisk(runs: ScoredRun[]): Record<string, number> {
  const names = Object.keys(runs[0]?.signals ?? {}) as (keyof Signals)[];
  const files = [...groupBy(runs, ({ conversation }) => conversation.file).values()];
  const examples = files.flatMap((file, at) =>
    file.map(({ signals, failed }) => ({
      features: [...names.keys(), names.length + at],
      values: [...names.map((name) => signals[name]), 1],
      positive: failed,
      weight: 1 / Math.sqrt(file.length),
    })),
  );
  const floors = names.map((name) => FLOORS[name] ?? 0);
  const weights = fitLogistic(
    examples,
    names.length + files.length,
    (at) => (at < names.length ? PENALTY : 1e-5),
    floors,
  );
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at]?.toFixed(2))]));
}

export function riskSource(weights: Record<string, number>): string {
  const lines = Object.entries(weights).map(([name, weight]) => `  ${name}: ${weight},\n`);
  return `// Written by \`npm run fit\`, from tau-bench and tau2-bench runs.

export const RISK_WEIGHTS: Record<string, number> = {\n${lines.join("")}};\n`;
}
