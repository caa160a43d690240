import type { Conversation } from "../../transcript/conversation.ts";
import type { MarkKind, Signals, ToolUse } from "../../transcript/signals.ts";
import type { Call } from "../tools/call.ts";
import type { MarkedCalls } from "./marks.ts";
import { recordedOf } from "./recorded.ts";

/** Without `marked`, gives what is known of a conversation before its calls are read. */
export function signalsOf(conversation: Conversation, marked?: MarkedCalls): Signals {
  const recorded = recordedOf(conversation);
  const calls = marked?.calls ?? [];
  const scope = marked && recorded.scope;
  const having = (kind: MarkKind): Call[] => calls.filter((call) => call.hasMark(kind));
  const hasResults = marked && (calls.length === 0 || calls.some(({ result }) => result !== null));
  const outside = having("out_of_scope");
  const writesOutside = outside.filter(({ operation }) => operation.access === "write").length;
  return Object.assign(recorded, {
    toolErrors: hasResults ? calls.filter(({ failed }) => failed).length : null,
    retries: hasResults ? having("retry").length : null,
    checks: hasResults ? having("check").length : null,
    guesses: marked ? having("guess").length : null,
    repeatedReads: hasResults ? having("repeated_read").length : null,
    loops: hasResults ? marked.loops : null,
    outOfScopeReads: scope?.coversReads ? outside.length - writesOutside : null,
    outOfScopeWrites: scope ? writesOutside : null,
    tools: toolsOf(calls),
  });
}

function toolsOf(calls: Call[]): ToolUse[] {
  const tools = new Map<string, ToolUse>();
  for (const { name, operation } of calls) {
    const use = tools.get(name) ?? { name, reads: 0, writes: 0 };
    tools.set(use.name, use);
    use[operation.access === "write" ? "writes" : "reads"]++;
  }
  return [...tools.values()];
}
