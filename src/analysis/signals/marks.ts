import type { Metadata, ToolCall } from "../../transcript/conversation.ts";
import { namesIn } from "../../transcript/run-facts.ts";
import type { Mark, Scope, StepMark } from "../../transcript/signals.ts";
import type { Turn } from "../../transcript/turns.ts";
import type { Call } from "./call.ts";
import { markGuesses } from "./guesses.ts";
import { markLoops, markRepeatedReads } from "./repeats.ts";
import { markRetries } from "./retries.ts";
import { declaredScope, markOutOfScope } from "./scope.ts";
import { strandsOf } from "./strands.ts";

export interface MarkedCalls {
  /** The assistant's, then each sub-agent's. */
  calls: Call[];
  loops: number;
}

/** `baseline` is a scope worked out from other runs. It takes the place of the one that the task declares. */
export function markCalls(turns: Turn[], metadata: Metadata, baseline?: Scope | null): MarkedCalls {
  const strands = strandsOf(turns);
  let loops = 0;
  for (const [at, calls] of strands.entries()) {
    // A sub-agent has tools of its own.
    markGuesses(calls, at === 0 ? namesIn(metadata.tools) : null);
    markRetries(calls);
    markRepeatedReads(calls);
    loops += markLoops(calls);
    const scope = baseline ?? declaredScope(metadata);
    if (scope) markOutOfScope(calls, scope, !baseline);
  }
  return { calls: strands.flat(), loops };
}

export type MarksByCall = Map<ToolCall, Mark[]>;

export function marksByCall({ calls }: MarkedCalls): MarksByCall {
  return new Map(calls.filter(({ marks }) => marks.length > 0).map(({ toolCall, marks }) => [toolCall, marks]));
}

export function stepMarks({ calls }: MarkedCalls): StepMark[] {
  return calls
    .flatMap(({ turn, step, bySubAgent, message, toolCall, marks }) =>
      marks.map(({ kind, reason }) => {
        const call = (message.toolCalls ?? []).indexOf(toolCall) + 1;
        return { kind, turn, step, call, bySubAgent, tool: toolCall.name, reason };
      }),
    )
    .sort((a, b) => a.turn - b.turn || a.step - b.step);
}
