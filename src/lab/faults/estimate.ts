import { sum } from "d3-array";
import { likelyTokens, tokensOf } from "../model/budget.ts";
import type { Usage } from "../model/endpoint.ts";
import type { ExperimentEstimate } from "../model/experiment.ts";
import { MORE_ROOM } from "../model/json.ts";
import { TOOLS } from "./api/api.ts";
import type { FaultExperiment } from "./experiment.ts";
import { type FaultRun, faultRuns } from "./plan.ts";
import { SYSTEM_PROMPT } from "./prompt.ts";
import { isScriptedAgent } from "./scripted/personas.ts";

/** The replies that the agent is expected to need: for any task, for each change, and for a follow-up message. */
const STEPS = { any: 5, change: 2, followUp: 1 };
const TOKENS = { reply: 60, result: 100 };
/** A call's worst case as a multiple of its likely cost, since the budget reserves a token for every byte. */
const WORST_CASE = 5;

/** It makes no call. Most of the cost is the documentation of the tools, which is sent at every step. */
export function estimateFaults(
  experiment: FaultExperiment,
  finished: ReadonlySet<string> = new Set(),
): ExperimentEstimate {
  const { model, maxSteps, maxTokens } = experiment;
  const runs = faultRuns(experiment);
  const waiting = runs.filter(({ id }) => !finished.has(id));
  const opening = likelyTokens([{ role: "system", content: SYSTEM_PROMPT + JSON.stringify(TOOLS) }]);
  const reply = Math.min(TOKENS.reply, maxTokens);
  const stepsOf = ({ task }: FaultRun): number =>
    Math.min(maxSteps, STEPS.any + STEPS.change * task.solution.length + (task.followUp ? STEPS.followUp : 0));
  const inputOf = (steps: number): number => steps * opening + ((steps * (steps - 1)) / 2) * (reply + TOKENS.result);
  const usageOf = (some: FaultRun[]): Usage => {
    const steps = isScriptedAgent(model) ? [] : some.map(stepsOf);
    return { calls: sum(steps), inputTokens: sum(steps, inputOf), outputTokens: sum(steps) * reply };
  };

  const likely = tokensOf(usageOf(runs));
  const cutOffTwice = (1 + MORE_ROOM) * maxTokens;
  // With room for one conversation that loops to the cap, which a small experiment's margin would not cover.
  const budget = 2 * likely + runs.length * cutOffTwice + inputOf(maxSteps) + WORST_CASE * opening;
  return { conversations: waiting.length, ...usageOf(waiting), budget: likely && Math.ceil(budget / 1000) * 1000 };
}
