import type { Conversation } from "../../transcript/conversation.ts";
import type { MarkKind, Signals, ToolUse } from "../../transcript/signals.ts";
import type { Call } from "../tools/call.ts";
import type { MarkedCalls } from "./marks.ts";
import { recordedOf } from "./recorded.ts";

/** What is known of a conversation before its calls are read. */
export function listedSignals(conversation: Conversation): Signals {
  return Object.assign(recordedOf(conversation), {
    toolErrors: null,
    retries: null,
    checks: null,
    guesses: null,
    repeatedReads: null,
    loops: null,
    outOfScopeReads: null,
    outOfScopeWrites: null,
    tools: [],
  });
}

export function signalsOf(conversation: Conversation, { calls, loops }: MarkedCalls): Signals {
  const recorded = recordedOf(conversation);
  const { scope } = recorded;
  const marked = (kind: MarkKind): Call[] => calls.filter((call) => call.hasMark(kind));
  const hasResults = calls.length === 0 || calls.some(({ result }) => result !== null);
  const outside = marked("out_of_scope");
  const writesOutside = outside.filter(({ operation }) => operation.access === "write").length;
  return Object.assign(recorded, {
    toolErrors: hasResults ? calls.filter(({ failed }) => failed).length : null,
    retries: hasResults ? marked("retry").length : null,
    checks: hasResults ? marked("check").length : null,
    guesses: marked("guess").length,
    repeatedReads: hasResults ? marked("repeated_read").length : null,
    loops: hasResults ? loops : null,
    outOfScopeReads: scope?.coversReads ? outside.length - writesOutside : null,
    outOfScopeWrites: scope ? writesOutside : null,
    tools: toolsOf(calls),
  });
}

function toolsOf(calls: Call[]): ToolUse[] {
  if (calls.length === 0) return [];
  const tools = new Map<string, ToolUse>();
  for (const { name, operation } of calls) {
    const use = tools.get(name) ?? { name, reads: 0, writes: 0 };
    tools.set(use.name, use);
    use[operation.access === "write" ? "writes" : "reads"]++;
  }
  return [...tools.values()];
}
