import { sum } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import { tokensOf } from "./budget.ts";
import type { Chat, ChatReply } from "./chat.ts";

/** The same model, whose every reply is also added to `replies`. */
export function logged(chat: Chat, replies: ChatReply[]): Chat {
  return async (request) => {
    const reply = await chat(request);
    replies.push(reply);
    return reply;
  };
}

/** A conversation's metadata on who answered it, and at what cost. */
export function repliesMetadata(replies: ChatReply[]): Record<string, string | number> {
  const named = (pick: (reply: ChatReply) => string | null): string =>
    [...new Set(replies.map(pick))].filter(Boolean).join(", ");
  return {
    answered_by: named(({ answeredBy }) => answeredBy),
    system_fingerprint: named(({ fingerprint }) => fingerprint),
    total_tokens: sum(replies, tokensOf),
  };
}

/** The metadata that names a conversation's replies with neither text nor calls. */
export function emptyReplies(messages: Message[]): Metadata {
  const empty = sum(messages, ({ role, text, toolCalls }) =>
    Number(role === "assistant" && !text.trim() && !toolCalls),
  );
  return empty > 0 ? { empty_replies: empty } : {};
}
