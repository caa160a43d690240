// The scripted agent imports nothing of the API, the tasks or the faults, so it knows no more than a real model would.
// Its habits decide which signals a fault moves.

import { chanceFor } from "../../chance.ts";
import { likelyTokens } from "../../model/budget.ts";
import { type Chat, type ChatMessage, type ChatToolCall, textOf } from "../../model/chat.ts";
import { Desk } from "./desk.ts";
import { personaOf } from "./personas.ts";
import { serve } from "./serve.ts";

/**
 * A scripted support agent. It keeps nothing between calls: each reply comes from playing its work again from the
 * start, with the same draws, on the results and the customer's words in the messages.
 */
export function scriptedAgent(model: string): Chat {
  return async ({ messages, tools = [], temperature, seed = "" }) => {
    const [opening = "", ...heard] = messages.flatMap(({ role, content }) =>
      role === "user" || role === "tool" ? content : [],
    );
    const offered = tools.map(({ name }) => name);
    const work = serve(new Desk(personaOf(model), chanceFor(0, seed), textOf(messages, "system"), offered), opening);
    let { text, call } = work.next().value;
    for (const answer of heard) ({ text, call } = work.next(answer).value);

    const toolCalls: ChatToolCall[] = call
      ? [{ id: `call_${heard.length + 1}`, type: "function", function: call }]
      : [];
    const sent: ChatMessage = { role: "assistant", content: text, ...(call && { tool_calls: toolCalls }) };
    return {
      text,
      toolCalls,
      inputTokens: likelyTokens([...messages, { role: "system", content: JSON.stringify(tools) }]),
      outputTokens: likelyTokens([sent]),
      finishReason: "stop",
      answeredBy: model,
      fingerprint: null,
      temperature,
    };
  };
}
