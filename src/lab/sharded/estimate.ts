import { sum } from "d3-array";
import { chanceFor } from "../chance.ts";
import { likelyTokens, type Tokens, tokensOf } from "../model/budget.ts";
import type { ExperimentEstimate } from "../model/experiment.ts";
import { MORE_ROOM } from "../model/json.ts";
import { isScripted } from "../scripted/personas.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";
import { concatPrompt, hasFixedTurns, systemPrompt, turnPrompt } from "../tasks/prompts.ts";
import { isCheckpoint } from "./conversation.ts";
import type { Experiment } from "./experiment.ts";
import { type Runnable, runnableRuns, userModelFor } from "./plan.ts";
import { portionsOf, wholeRequest } from "./user.ts";

const LIKELY = { reply: 300, aside: 80, jobPrompt: 250 };
/** A call's worst case as a multiple of its likely cost, since the budget reserves a token for every byte. */
const WORST_CASE = 5;
/** A small experiment has too few calls for the estimate's errors to even out. */
const LEAST_BUDGET = 20_000;

/** Supposes that no conversation is solved early, and that the gate sends half the drafts back. It makes no call. */
export function estimateExperiment(
  experiment: Experiment,
  instructions: ShardedInstruction[],
  finished: ReadonlySet<string> = new Set(),
): ExperimentEstimate {
  const estimate = { conversations: 0, calls: 0, inputTokens: 0, outputTokens: 0 };
  const byKind = new Map<string, Tokens[]>();
  const cutOffTwice = (1 + MORE_ROOM) * experiment.maxTokens;
  let [whole, largest] = [0, 0];
  for (const run of runnableRuns(experiment, instructions)) {
    const kind = JSON.stringify([run.taskId, run.model, run.condition]);
    const calls = byKind.get(kind) ?? callsOf(run, experiment);
    byKind.set(kind, calls);
    const likely = sum(calls, tokensOf);
    if (likely > 0) whole += likely + Math.max(likely, cutOffTwice);
    largest = Math.max(largest, ...calls.map(({ inputTokens }) => inputTokens));
    if (finished.has(run.id)) continue;
    estimate.conversations++;
    estimate.calls += calls.length;
    estimate.inputTokens += sum(calls, ({ inputTokens }) => inputTokens);
    estimate.outputTokens += sum(calls, ({ outputTokens }) => outputTokens);
  }
  const budget = whole > 0 ? Math.max(LEAST_BUDGET, whole + WORST_CASE * largest + cutOffTwice) : 0;
  return { ...estimate, budget: Math.ceil(budget / 1000) * 1000 };
}

function callsOf({ instruction, model, condition }: Runnable, experiment: Experiment): Tokens[] {
  const { judgeModel, maxTokens, maxTurns, user } = experiment;
  if (isScripted(model) && judgeModel === null) return [];
  const calls: Tokens[] = [];
  const call = (callee: string | null, inputTokens: number, output: number): void => {
    if (callee !== null && !isScripted(callee)) calls.push({ inputTokens, outputTokens: Math.min(output, maxTokens) });
  };
  const size = (content: string): number => likelyTokens([{ role: "user", content }]);
  const reply = Math.min(LIKELY.reply, maxTokens);
  const system = size(systemPrompt(instruction));
  const everything = size(concatPrompt(instruction));
  const portions = portionsOf(instruction, condition).slice(0, maxTurns);
  const whole =
    condition === "recap" ? concatPrompt(instruction) : wholeRequest(instruction, condition, chanceFor(0, ""));
  const turns = whole === null ? portions.map((one, at) => turnPrompt(instruction, one, at === 0)) : [whole];
  const isFree = !hasFixedTurns(instruction);
  const userModel = user === "model" && isFree ? userModelFor(model, experiment) : null;
  let history = condition === "recap" ? everything + portions.length * reply : 0;
  let said = 0;
  for (const [at, text] of turns.entries()) {
    if (at > 0) call(userModel, LIKELY.jobPrompt + everything + said + at * reply, LIKELY.aside);
    if (condition === "consolidate" && isCheckpoint(at + 1)) {
      call(model, LIKELY.jobPrompt + said, said);
      history = said;
    }
    history += size(text) + (condition === "snowball" ? said : 0);
    said += size(text);
    call(model, system + history, reply);
    history += reply;
    if (isFree) call(judgeModel, LIKELY.jobPrompt + said + reply, LIKELY.aside);
    if (instruction.task === "summary" || instruction.task === "custom") {
      call(judgeModel, LIKELY.jobPrompt + 2 * reply, LIKELY.aside);
    }
    if (condition === "gate") call(model, LIKELY.jobPrompt + said + reply, LIKELY.aside);
    if (condition === "gate" && at % 2 === 0) call(model, system + history + LIKELY.aside, reply);
  }
  return calls;
}
