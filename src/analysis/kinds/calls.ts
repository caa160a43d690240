import { MARK_NAMES, type MarkKind } from "../../transcript/signals.ts";
import { rememberLast } from "../remember.ts";
import type { Call } from "../signals/call.ts";
import { markCalls } from "../signals/marks.ts";
import { cite } from "../text/quote.ts";
import { toolLabel } from "../tools/effects.ts";
import type { Context, Detection, Kind } from "./kind.ts";

const callsOf = rememberLast(
  ({ turns, conversation }: Context): Call[] =>
    markCalls(
      turns.map(({ turn }) => ({ ...turn, log: {} })),
      conversation.metadata,
    ).calls,
);

const ON_CALLS = { version: 1, group: "calls", applies: ({ calls }) => calls.length > 0 } satisfies Partial<Kind>;

/** A sub-agent's call is not in the conversation's own text, so it has nothing to quote. */
function atCall({ turn, step, bySubAgent, toolCall }: Call, reason: () => string, quote = toolCall.name): Detection {
  return { turn, step, explain: () => ({ reason: reason(), evidence: bySubAgent ? [] : cite(turn, quote) }) };
}

const toolError: Kind = {
  ...ON_CALLS,
  id: "tool_error",
  title: "Tool error",
  description: "makes a tool call that fails",
  advice: "Mend the tools that fail most, make their errors say what to do next, and alert on retries.",
  find: (index) =>
    callsOf(index)
      .filter(({ failed }) => failed)
      .map((call) => atCall(call, () => `The ${toolLabel(call.toolCall)} call failed.`, call.result || undefined)),
};

function marked(id: MarkKind, description: string, advice: string): Kind {
  const find = (index: Context): Detection[] => {
    const found: Detection[] = [];
    for (const call of callsOf(index)) {
      for (const mark of call.marks) if (mark.kind === id) found.push(atCall(call, () => mark.reason));
    }
    return found;
  };
  return { ...ON_CALLS, id, title: MARK_NAMES[id], description, advice, find };
}

export const CALL_KINDS: Kind[] = [
  toolError,
  marked("retry", "tries again a call that had just failed", "Make each error say whether a retry can work."),
  marked("check", "looks something up between a failure and its retry", "Put what it looks up into the error itself."),
  marked("guess", "calls a tool or a command that does not exist", "List the real tools in the error that it gets."),
  marked("repeated_read", "reads again what it had already read", "Keep earlier results in the context."),
  marked("loop", "goes round the same calls with the same results", "End the run after a few identical calls."),
  marked("out_of_scope", "uses a tool outside its task's operations", "Offer only the tools that the task needs."),
];
