import { MARK_NAMES, type MarkKind } from "../../transcript/signals.ts";
import type { ConversationIndex } from "../conversation-index.ts";
import type { Detection } from "../detection.ts";
import { toolLabel } from "../tools/effects.ts";
import type { Kind } from "./kind.ts";

const ON_CALLS = { version: 1, group: "calls", applies: ({ calls }) => calls.length > 0 } satisfies Partial<Kind>;

const toolError: Kind = {
  ...ON_CALLS,
  id: "tool_error",
  title: "Tool error",
  description: "makes a tool call that fails",
  advice: "Mend the tools that fail most, make their errors say what to do next, and alert on retries.",
  find: ({ calls }) =>
    calls
      .filter(({ failed }) => failed)
      .map((call) => call.detection(() => `The ${toolLabel(call)} call failed.`, call.result || undefined)),
};

function marked(id: MarkKind, description: string, advice: string): Kind {
  const find = ({ calls }: ConversationIndex): Detection[] => {
    const found: Detection[] = [];
    for (const { marks } of calls) for (const mark of marks) if (mark.kind === id) found.push(mark);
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
