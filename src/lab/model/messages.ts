import type { Message } from "../../transcript/conversation.ts";
import type { Chat, ChatMessage, ChatReply, ChatRequest } from "./chat.ts";
import { ModelError } from "./endpoint.ts";
import { MORE_ROOM } from "./json.ts";
import { thoughtOf } from "./thinking.ts";
import { unusable } from "./unusable.ts";

/** A transcript as a model is sent it: without log entries, marks or reasoning. */
export function chatMessages(messages: Message[]): ChatMessage[] {
  return messages.flatMap((message): ChatMessage | [] => {
    const { role, text: content, toolCalls, toolCallId = "" } = message;
    if (role === "log") return [];
    if (role === "tool") return { role, content, tool_call_id: toolCallId };
    if (role !== "assistant") return { role, content };
    if (!toolCalls?.length) return { role, content, ...thoughtOf(message) };
    const calls = toolCalls.map(({ id = "", name, arguments: written }) => ({
      id,
      type: "function" as const,
      function: { name, arguments: written },
    }));
    return { role, content, tool_calls: calls, ...thoughtOf(message) };
  });
}

export function messageOf(reply: ChatReply): Message {
  const { text, reasoning, toolCalls, inputTokens, outputTokens } = reply;
  const calls = toolCalls.map(({ id, function: called }) => ({ id, ...called }));
  return {
    role: "assistant",
    text,
    ...(reasoning && { reasoning }),
    ...(calls.length > 0 && { toolCalls: calls }),
    inputTokens,
    outputTokens,
    ...thoughtOf(reply),
  };
}

/**
 * A reply that can be graded, or else it throws. One that is cut off is asked for once more with more room, and a
 * malformed call once more as it was.
 */
export async function askWithRoom(chat: Chat, request: ChatRequest, whose?: string): Promise<ChatReply> {
  const first = await chat(request);
  const maxTokens = request.maxTokens * (first.finishReason === "length" ? MORE_ROOM : 1);
  const again = ["length", "malformed"].includes(first.finishReason) ? chat({ ...request, maxTokens }) : null;
  const second = await again?.catch((error) => {
    // The room may be more than the model or its context allows. The first reply then stands.
    if (first.finishReason !== "length" || !(error instanceof ModelError && error.scope === "item")) throw error;
  });
  const reply = second ?? first;
  const error = unusable(reply, second ? maxTokens : request.maxTokens, whose);
  if (!error) return reply;
  // A scorer's words are no part of the transcript.
  if (!whose) error.partial.push(messageOf(reply));
  throw error;
}

/** A model as a scorer asks it: one message, and the text of the reply. */
export function scoringJudge(judge: Chat, maxTokens: number): (prompt: string) => Promise<string> {
  return async (content) => {
    const request: ChatRequest = { messages: [{ role: "user", content }], temperature: 0, maxTokens };
    return (await askWithRoom(judge, request, "The judge's reply")).text;
  };
}
