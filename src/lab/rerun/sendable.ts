import type { Message } from "../../transcript/conversation.ts";
import { pairResults } from "../../transcript/turns.ts";
import { type ChatMessage, callId } from "../model/chat.ts";
import { chatMessages } from "../model/messages.ts";
import { thoughtOf } from "../model/thinking.ts";

const NO_RESULT = "No result was recorded.";

/**
 * A recorded transcript as servers take it: each call has an id of its own and is followed by its result, and the user
 * never speaks twice in a row. The result of a call that was written in text goes back as text.
 */
export function sendable(messages: Message[]): ChatMessage[] {
  const results = pairResults(messages);
  const answers = new Set([...results].flatMap(([call, result]) => (call.inText ? [] : result)));
  const sent: Message[] = [];
  let calls = 0;
  for (const message of messages) {
    const { role, text, toolCalls = [] } = message;
    if (role === "log" || answers.has(message)) continue;
    const last = sent.at(-1);
    if (role === "system") sent.push(message);
    else if (role === "assistant") {
      const own = toolCalls.filter(({ inText }) => !inText).map((call) => ({ call, id: callId(++calls) }));
      const renamed = own.map(({ call, id }) => ({ id, name: call.name, arguments: call.arguments || "{}" }));
      sent.push({ role, text, toolCalls: renamed, ...thoughtOf(message) });
      for (const { call, id } of own)
        sent.push({ role: "tool", toolCallId: id, text: results.get(call)?.text ?? NO_RESULT });
    } else if (last?.role === "user") last.text += `\n\n${text}`;
    else sent.push({ role: "user", text });
  }
  return chatMessages(sent);
}
