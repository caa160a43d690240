import type { ToolCall } from "../../transcript/conversation.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import { namesIn } from "../../transcript/run-facts.ts";
import type { Mark, Scope, StepMark } from "../../transcript/signals.ts";
import type { Turn } from "../../transcript/turns.ts";
import { type Call, callsByAgent } from "../tools/call.ts";
import { markGuesses } from "./guesses.ts";
import { markLoops, markRepeatedReads } from "./repeats.ts";
import { markRetries } from "./retries.ts";
import { declaredScope, markOutOfScope } from "./scope.ts";

export interface MarkedCalls {
  /** The assistant's, then each sub-agent's. */
  calls: Call[];
  loops: number;
}

/** `baseline` is a scope worked out from other runs. It takes the place of the one that the task declares. */
export function markCalls(turns: Turn[], metadata: Metadata, baseline?: Scope | null): MarkedCalls {
  const agents = callsByAgent(turns);
  let loops = 0;
  for (const [at, calls] of agents.entries()) {
    if (calls.length === 0) continue;
    // A sub-agent has tools of its own.
    markGuesses(calls, at === 0 ? namesIn(metadata.tools) : null);
    markRetries(calls);
    markRepeatedReads(calls);
    loops += markLoops(calls);
    const scope = baseline ?? declaredScope(metadata);
    if (scope) markOutOfScope(calls, scope, !baseline);
  }
  return { calls: agents.length === 1 ? (agents[0] ?? []) : agents.flat(), loops };
}

export type MarksByCall = Map<ToolCall, Mark[]>;

export function marksByCall({ calls }: MarkedCalls): MarksByCall {
  const written = ({ kind, explain }: Call["marks"][number]): Mark => ({ kind, reason: explain().reason });
  return new Map(calls.flatMap(({ toolCall, marks }) => (marks.length > 0 ? [[toolCall, marks.map(written)]] : [])));
}

export function stepMarks({ calls }: MarkedCalls): StepMark[] {
  return calls
    .flatMap(({ turn, step, origin, message, toolCall, marks }) =>
      marks.map(({ kind, explain }) => {
        const call = (message.toolCalls ?? []).indexOf(toolCall) + 1;
        const bySubAgent = origin === "sub-agent";
        return { kind, turn, step, call, bySubAgent, tool: toolCall.name, reason: explain().reason };
      }),
    )
    .sort((a, b) => a.turn - b.turn || a.step - b.step);
}
