import type { Message, ToolCall } from "../../transcript/conversation.ts";
import type { Chat, ChatRequest } from "../model/chat.ts";
import { askWithRoom, messageOf } from "../model/messages.ts";
import { sendable } from "./sendable.ts";

export type Result = Pick<Message, "text" | "isError">;

/** What a lookup gets where the record holds no result for it. */
export const NOT_RECORDED = "Error: this lookup is not available at the moment.";

interface Player extends Omit<ChatRequest, "messages"> {
  chat: Chat;
  mostSteps: number;
  /** Undefined for a call that ends the move. */
  resultOf(call: ToolCall): Result | undefined;
}

/** Lets the model go on from these messages, and adds its steps to them. It ends on a reply, a loop or a call with no result. */
export async function playMove(messages: Message[], player: Player): Promise<"reply" | "loop" | ToolCall> {
  const { chat, mostSteps, resultOf, tools, ...settings } = player;
  for (let step = 0; step < mostSteps; step++) {
    const reply = await askWithRoom(chat, {
      ...settings,
      messages: sendable(messages),
      ...(tools?.length && { tools }),
    });
    const message = messageOf(reply);
    messages.push(message);
    if (!message.toolCalls) return "reply";
    for (const call of message.toolCalls) {
      const result = resultOf(call);
      if (!result) return call;
      messages.push({ role: "tool", text: result.text, name: call.name, toolCallId: call.id, isError: result.isError });
    }
  }
  return "loop";
}
