import { range, sum } from "d3-array";
import type { Conversation } from "../../src/transcript/conversation.ts";
import scenario from "./apps/scenario.json" with { type: "json" };
import { usageOf } from "./model.ts";

interface Outline {
  said: string[];
  outputTokens: number;
}

/** What was said and called, in order. Some producers wrap a tool's result, so only the scenario's words in it count. */
export function outlineOf({ messages }: Conversation): Outline {
  const said = messages.flatMap(({ role, text, toolCalls = [] }) => {
    if (role === "system" || role === "log") return [];
    const result = role === "tool" && scenario.turns.find(({ result }) => result && text.includes(result))?.result;
    const calls = toolCalls.map((call) => `call: ${call.name} ${call.arguments.replace(/\s/g, "")}`);
    return [...(text ? [`${role}: ${result || text}`] : []), ...calls];
  });
  return { said, outputTokens: sum(messages, ({ outputTokens }) => outputTokens) };
}

const replies = sum(scenario.turns, ({ order }) => (order ? 2 : 1));

/** What every producer was made to record, by the script of the mock model. */
export const EXPECTED: Outline = {
  said: scenario.turns.flatMap(({ prompt, order, result, reply }) => [
    `user: ${prompt}`,
    ...(order ? [`call: lookup_order {"order_id":"${order}"}`, `tool: ${result}`] : []),
    `assistant: ${reply}`,
  ]),
  outputTokens: sum(range(replies), (reply) => usageOf(reply).output),
};
