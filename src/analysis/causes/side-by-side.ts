import type { Conversation } from "../../transcript/conversation.ts";
import { ConversationIndex } from "../conversation-index.ts";
import { type AlignedCall, align } from "./align.ts";
import { expectedLines } from "./aligned-calls.ts";
import { asExpected, recordedChanges } from "./recorded-changes.ts";

/** A run's changes beside those it should have made, else beside a passing run's. Null where there is neither. */
export function alignedCalls(conversation: Conversation, passing?: Conversation): AlignedCall[] | null {
  const index = new ConversationIndex(conversation);
  const lines = expectedLines(index)?.map(({ actual, ...line }) => {
    if (!actual) return { ...line, actual };
    const { call: _, ...change } = actual;
    return { ...line, actual: change };
  });
  if (lines || !passing) return lines ?? null;
  return align(asExpected(recordedChanges(new ConversationIndex(passing))), recordedChanges(index));
}
