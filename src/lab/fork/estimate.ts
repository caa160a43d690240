import { max, sum } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { likelyTokens, mostTokens } from "../model/budget.ts";
import type { Usage } from "../model/endpoint.ts";
import { MORE_ROOM } from "../model/json.ts";
import { sendable } from "../rerun/sendable.ts";
import type { ForkRequest, Way } from "./request.ts";
import { scriptOf } from "./script.ts";

export interface ForkEstimate extends Usage {
  forks: number;
  /** Leaves room for a model that writes far more than the original did, and for the largest call at its worst. */
  budget: number;
}

const JUDGE_PROMPT_TOKENS = 150;
const JUDGE_REPLY_TOKENS = 60;

/** Takes the new replies to be as many and as long as the original's. */
export function estimateForks(request: ForkRequest): ForkEstimate {
  const ways = request.ways.map((way) => usageOf(request, way));
  const total = (part: keyof Usage): number => request.runs * sum(ways, (usage) => usage[part]);
  const [inputTokens, outputTokens] = [total("inputTokens"), total("outputTokens")];
  const longReplies = total("calls") * request.maxTokens;
  const budget = 2 * (inputTokens + longReplies) + (max(ways, ({ largest }) => largest) ?? 0);
  return {
    forks: request.runs * ways.length,
    calls: total("calls"),
    inputTokens,
    outputTokens,
    budget: Math.ceil(budget / 1000) * 1000,
  };
}

function usageOf(request: ForkRequest, way: Way): Usage & { largest: number } {
  const { history, cues } = scriptOf(request, way);
  const tools: Message[] = request.tools.length > 0 ? [{ role: "system", text: JSON.stringify(request.tools) }] : [];
  const usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  const seen = [...tools, ...history];
  let context = sum(seen, tokensIn);
  let lastReply: Message[] = [];
  const add = (messages: Message[]): void => {
    seen.push(...messages);
    context += sum(messages, tokensIn);
  };
  for (const cue of cues) {
    add(cue.messages);
    const steps = cue.turns.flatMap((turn) => turn.steps);
    // One message gets one answer, though it still needs every tool call.
    const likely = steps.filter((step) => way !== "concat" || step.exchanges.length > 0 || step === steps.at(-1));
    const replies = likely.map(({ message, exchanges }) => [
      message,
      ...exchanges.flatMap(({ result }) => result ?? []),
    ]);
    for (const reply of replies.length > 0 ? replies : [lastReply]) {
      usage.calls++;
      usage.inputTokens += context;
      usage.outputTokens += sum(reply.slice(0, 1), tokensIn);
      add(reply);
      lastReply = reply;
    }
  }
  if (request.judge !== null) {
    usage.calls++;
    usage.inputTokens += JUDGE_PROMPT_TOKENS + sum(lastReply, tokensIn);
    usage.outputTokens += JUDGE_REPLY_TOKENS;
  }
  return { ...usage, largest: mostTokens(sendable(seen), request.maxTokens * MORE_ROOM) };
}

function tokensIn({ role, text, toolCalls }: Message): number {
  return role === "log"
    ? 0
    : likelyTokens([{ role: "user", content: text + (toolCalls ? JSON.stringify(toolCalls) : "") }]);
}
