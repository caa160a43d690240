import type { Change } from "../../transcript/cause.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { ConversationIndex } from "../conversation-index.ts";
import { effectOf } from "../tools/effects.ts";
import { type AlignedCall, align } from "./align.ts";

export function changesIn({ calls }: ConversationIndex): Change[] {
  return calls
    .filter((call) => call.effect === "write" && !call.failed && !call.operation.inShell)
    .map(({ name, arguments: given, turn, step }) => ({ name, arguments: given, turn, step, byUser: false }));
}

/** A run's changes beside those it should have made, else beside a passing run's. Null where there is neither. */
export function alignedCalls(conversation: Conversation, passing?: Conversation): AlignedCall[] | null {
  const expected =
    conversation.expectation?.actions?.filter(({ name }) => effectOf({ name, arguments: "" }) === "write") ??
    (passing && changesIn(new ConversationIndex(passing)));
  return expected ? align(expected, changesIn(new ConversationIndex(conversation))) : null;
}
