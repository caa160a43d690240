import type { Message } from "../../transcript/conversation.ts";
import { pairResults, type Turn } from "../../transcript/turns.ts";
import { hasFailed } from "../tools/failure.ts";
import type { Call } from "./call.ts";
import { requestOf } from "./request.ts";

/** The assistant's calls in order, then each sub-agent's. No agent sees another's results, so each is judged alone. */
export function strandsOf(turns: Turn[]): Call[][] {
  const busy = turns.filter(({ messages }) => messages.some(({ toolCalls, thread }) => toolCalls || thread));
  if (busy.length === 0) return [];
  const strands: Call[][] = [];
  const main = new Strand(strands, false);
  for (const { index, messages, steps } of busy) {
    main.read(messages, index, 1, new Map(steps.map((step) => [step.message, step.index])));
  }
  return strands;
}

class Strand {
  private readonly calls: Call[] = [];
  private afterUserAction = false;

  constructor(
    private readonly all: Call[][],
    private readonly bySubAgent: boolean,
  ) {
    all.push(this.calls);
  }

  read(messages: Message[], turn: number, firstStep: number, steps?: Map<Message, number>): void {
    const results = pairResults(messages);
    let step = firstStep;
    for (const message of messages) {
      const { role, thread, toolCalls = [] } = message;
      step = steps?.get(message) ?? step;
      if (thread?.kind === "sub-agent") new Strand(this.all, true).read(thread.messages, turn, step);
      this.afterUserAction ||= role === "user" && toolCalls.length > 0;
      if (role !== "assistant") continue;
      for (const toolCall of toolCalls) {
        const { bySubAgent, afterUserAction } = this;
        const answer = results.get(toolCall) ?? null;
        const place = { turn, step, bySubAgent, message, toolCall, afterUserAction };
        const outcome = { result: answer?.text ?? null, failed: hasFailed(answer), marks: [] };
        this.calls.push(Object.assign(requestOf(toolCall), place, outcome));
        this.afterUserAction = false;
      }
    }
  }
}
