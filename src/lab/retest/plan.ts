import { cross, max, range, sum } from "d3-array";
import { CONTROL } from "../../stats/faults/marks.ts";
import { CANDIDATE } from "../../stats/retest/marks.ts";
import { counted } from "../../stats/wording.ts";
import { likelyTokens, mostTokens } from "../model/budget.ts";
import type { ChatMessage } from "../model/chat.ts";
import { checkServer, type ExperimentEstimate } from "../model/experiment.ts";
import { MORE_ROOM } from "../model/json.ts";
import { systemPromptOf, withSystemPrompt } from "../rerun/prompt.ts";
import { sendable } from "../rerun/sendable.ts";
import { changeIn, judgeIn, type RetestExperiment } from "./experiment.ts";
import { ruleFault } from "./findings.ts";
import { JUDGE_TOKENS } from "./play.ts";
import { type Test, textRules } from "./test.ts";
import { describeInferred } from "./wording.ts";

export interface Try {
  id: string;
  /** With the system prompt of its side. */
  test: Test;
  side: typeof CONTROL | typeof CANDIDATE;
  model: string;
  /** From 1. */
  run: number;
}

export function isJudged(test: Test): boolean {
  return textRules(test, "judge").length > 0;
}

/** A test meets both sides before the next one starts, so that a run stopped early is still paired. */
export function triesOf(experiment: RetestExperiment, tests: Test[]): Try[] {
  const { model, controlModel, systemPrompt, addition } = experiment;
  const edited = (test: Test): Test => {
    const text = [systemPrompt ?? systemPromptOf(test.messages), addition].filter(Boolean).join("\n\n");
    return { ...test, messages: withSystemPrompt(test.messages, text) };
  };
  const sides = tests.flatMap((test): Omit<Try, "id" | "run">[] => [
    { test, side: CONTROL, model: controlModel ?? model },
    ...(changeIn(experiment) ? [{ test: edited(test), side: CANDIDATE, model } as const] : []),
  ]);
  return cross(range(1, experiment.runs + 1), sides, (run, one) => ({
    ...one,
    run,
    id: `${one.test.id}/${one.side}/${run}`,
  }));
}

/** Why the retest cannot start. Empty where it can. It makes no call. */
export function checkRetest({ model, baseUrl }: RetestExperiment, tests: Test[]): string[] {
  return [
    ...(tests.length === 0 ? ["The set holds no test with anything to check."] : []),
    ...(baseUrl ? checkServer(model, baseUrl) : ["A retest needs the base URL of the model's server."]),
    ...tests.flatMap(({ id, rules }) =>
      rules.flatMap((rule) => ruleFault(rule) ?? []).map((fault) => `The test ${id}: ${fault}`),
    ),
  ];
}

/** How these tries will differ from the real thing. To be shown before anything is spent. */
export function retestCautions(experiment: RetestExperiment, tests: Test[]): string[] {
  const { systemPrompt, addition } = experiment;
  const prompts = new Set(tests.map(({ messages }) => systemPromptOf(messages).trim()));
  const asked = tests.filter(isJudged).length;
  return [
    systemPrompt !== null &&
      prompts.size > 1 &&
      `The tests have ${prompts.size} different system prompts, and the new one replaces each.`,
    systemPrompt !== null &&
      !addition &&
      prompts.has(systemPrompt.trim()) &&
      "The new system prompt is a recorded one, word for word.",
    describeInferred(tests),
    asked > 0 && `${judgeIn(experiment)} judges the moves of ${counted(asked, "test")}, and can be wrong.`,
    tests.every(({ guard }) => !guard) && "The set has no guards, so a prompt that does too little could pass.",
  ].filter((caution) => typeof caution === "string");
}

/** Half of the tries are taken to make a lookup, and half to need each of the user's answers. */
const FURTHER_CALL = 0.5;
const LEAST_REPLY = 60;
/** Room for one try that keeps looking things up, which a small set's margin would not cover. */
const SPARE_CALLS = 4;

export function estimateRetest(
  experiment: RetestExperiment,
  tests: Test[],
  finished: ReadonlySet<string> = new Set(),
): ExperimentEstimate {
  const { maxTokens } = experiment;
  const tries = triesOf(experiment, tests);
  const costs = new Map(
    [...new Set(tries.map(({ test }) => test))].map((test) => {
      const sent: ChatMessage[] = [...sendable(test.messages), { role: "system", content: JSON.stringify(test.tools) }];
      const calls =
        1 + FURTHER_CALL * (Math.sign(test.tools.length) + test.answers.length) + textRules(test, "judge").length;
      const reply = Math.min(maxTokens, Math.max(LEAST_REPLY, likelyTokens(sendable(test.recorded))));
      const most = mostTokens(sent, MORE_ROOM * Math.max(maxTokens, JUDGE_TOKENS));
      return [test, { calls, inputTokens: calls * likelyTokens(sent), outputTokens: calls * reply, most }];
    }),
  );
  const total = (some: Try[], part: "calls" | "inputTokens" | "outputTokens"): number =>
    Math.round(sum(some, ({ test }) => costs.get(test)?.[part]));
  const waiting = tries.filter(({ id }) => !finished.has(id));
  const spare = SPARE_CALLS * (max(costs.values(), ({ most }) => most) ?? 0);
  const budget = 2 * (total(tries, "inputTokens") + total(tries, "calls") * maxTokens) + spare;
  return {
    conversations: waiting.length,
    calls: total(waiting, "calls"),
    inputTokens: total(waiting, "inputTokens"),
    outputTokens: total(waiting, "outputTokens"),
    budget: Math.ceil(budget / 1000) * 1000,
  };
}
