import type { Message } from "../../transcript/conversation.ts";
import type { Mishap } from "../../transcript/mishap.ts";
import type { ChatReply } from "./chat.ts";
import { ModelError } from "./endpoint.ts";

/** A reply that must not be graded, and that asking again would not mend. */
export class Unusable extends ModelError {
  constructor(
    readonly mishap: Mishap,
    message: string,
    /** What the model had written by then. */
    readonly partial: Message[] = [],
  ) {
    super(message, "item");
  }

  /** What ends the transcript of the conversation that it stops. */
  get closing(): Message[] {
    return [...this.partial, { role: "log", name: "error", text: `Unscored. ${this.message}` }];
  }
}

/** Null for a reply that can be graded. `whose` begins a sentence. */
export function unusable(reply: ChatReply, maxTokens: number, whose = "A reply"): Unusable | null {
  const { finishReason } = reply;
  if (finishReason === "length") return new Unusable("length_limit", `${whose} was cut off at ${maxTokens} tokens.`);
  if (finishReason === "filter") return new Unusable("content_filter", `${whose} was stopped by a content filter.`);
  return finishReason === "malformed" ? new Unusable("call_error", `${whose} was a malformed tool call.`) : null;
}
