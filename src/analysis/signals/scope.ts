import type { Metadata } from "../../transcript/metadata.ts";
import { namesIn } from "../../transcript/run-facts.ts";
import { isOutOfScope, type Scope } from "../../transcript/signals.ts";
import { inQuotes } from "../text/quote.ts";
import type { Call } from "../tools/call.ts";
import { namesARead } from "../tools/effects.ts";

/** A benchmark lists expected actions to check the end state, so they leave out most reads and only limit writes. */
export function declaredScope(metadata: Metadata): Scope | null {
  const declared = namesIn(metadata.operations);
  if (declared) return { operations: declared, coversReads: declared.some(namesARead) };
  const expected = namesIn(metadata.expected_actions);
  return expected && { operations: expected, coversReads: false };
}

export function markOutOfScope(calls: Call[], scope: Scope, isDeclared: boolean): void {
  const source = isDeclared ? "the task declares" : "the task declares or its baseline runs used";
  for (const call of calls) {
    const writes = call.operation.access === "write";
    if (!isOutOfScope(scope, call.name, writes)) continue;
    const act = writes ? "Asks for a change with" : "Uses";
    call.mark("out_of_scope", () => `${act} ${inQuotes(call.name)}, which is not among the operations that ${source}.`);
  }
}
