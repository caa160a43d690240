import { cross, max, range, sum } from "d3-array";
import { rememberLast, rememberRecent } from "../../analysis/remember.ts";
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

const asSent = (content: string): ChatMessage[] => [{ role: "system", content }];

const sizeOf = (sent: ChatMessage[]): { likely: number; most: number } => ({
  likely: likelyTokens(sent),
  most: mostTokens(sent, 0),
});

/** By a test's id, all but its system prompt. Kept, since the estimate is made again at each key typed into a prompt. */
const sizesIn = rememberLast(
  (tests: Test[]) =>
    new Map(
      tests.map(({ id, messages, tools, recorded }) => {
        const sent = [...sendable(withSystemPrompt(messages, "")), ...asSent(JSON.stringify(tools))];
        return [id, { ...sizeOf(sent), reply: likelyTokens(sendable(recorded)) }];
      }),
    ),
);

export function estimateRetest(
  experiment: RetestExperiment,
  tests: Test[],
  finished: ReadonlySet<string> = new Set(),
): ExperimentEstimate {
  const { maxTokens } = experiment;
  const sizes = sizesIn(tests);
  const promptSize = rememberRecent((text) => sizeOf(asSent(text)));
  const tries = triesOf(experiment, tests).map(({ id, test }) => {
    const { likely = 0, most = 0, reply = 0 } = sizes.get(test.id) ?? {};
    const prompt = promptSize(systemPromptOf(test.messages));
    const calls =
      1 + FURTHER_CALL * (Math.sign(test.tools.length) + test.answers.length) + textRules(test, "judge").length;
    const outputTokens = calls * Math.min(maxTokens, Math.max(LEAST_REPLY, reply));
    return { id, calls, inputTokens: calls * (likely + prompt.likely), outputTokens, most: most + prompt.most };
  });
  const total = (some: typeof tries, part: "calls" | "inputTokens" | "outputTokens"): number =>
    Math.round(sum(some, (one) => one[part]));
  const waiting = tries.filter(({ id }) => !finished.has(id));
  const largest = (max(tries, ({ most }) => most) ?? 0) + MORE_ROOM * Math.max(maxTokens, JUDGE_TOKENS);
  const budget = 2 * (total(tries, "inputTokens") + total(tries, "calls") * maxTokens) + SPARE_CALLS * largest;
  return {
    conversations: waiting.length,
    calls: total(waiting, "calls"),
    inputTokens: total(waiting, "inputTokens"),
    outputTokens: total(waiting, "outputTokens"),
    budget: Math.ceil(budget / 1000) * 1000,
  };
}
