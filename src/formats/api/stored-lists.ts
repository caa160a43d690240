// OpenAI's lists of stored completions and items: https://platform.openai.com/docs/api-reference/chat/list

import type { Message } from "../../transcript/conversation.ts";
import { type Fields, fieldsOf, labelOf, listOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { isMessageList, responseApi } from "./bodies.ts";
import { readCall } from "./call.ts";
import { callOf } from "./envelope.ts";
import { readItems } from "./response-items.ts";

/** A page of calls, as OpenAI lists stored completions and Helicone its requests. */
export const storedCalls: Format = {
  id: "stored-calls",
  name: "Stored API calls",
  matches: (page) => callsOf(page) !== undefined,
  split: (page) =>
    (callsOf(page) ?? []).map(fieldsOf).map((record) => ({ record, id: labelOf(record.id, record.request_id) })),
  read: readCall,
};

function callsOf({ data, messages }: Fields): unknown[] | undefined {
  // An array of Anthropic's responses comes here as a list of messages.
  if (Array.isArray(messages)) {
    return messages.length > 1 && messages.every((one) => responseApi(fieldsOf(one))) ? messages : undefined;
  }
  return Array.isArray(data) && responseApi(fieldsOf(callOf(fieldsOf(data[0])).response)) ? data : undefined;
}

/** The items of a conversation or of a response's input, or the messages of a stored completion or a thread. */
export const storedItems: Format = {
  id: "stored-items",
  name: "OpenAI stored items",
  matches: (record) => record.object === "list" && isMessageList(record.data),
  read(page, warn) {
    const items = listOf(page.data, "data").map((item) => {
      const fields = fieldsOf(item);
      return fields.content_parts ? { ...fields, content: fields.content_parts } : item;
    });
    const forward = readItems(items, "data");
    const backward = readItems(items.toReversed(), "data");
    const lead = opening(forward) - opening(backward);
    // The page does not record its order, and the API lists items newest first unless asked otherwise.
    const isReversed = lead < 0 || (lead === 0 && !String(page.first_id).startsWith("chatcmpl"));
    if (lead === 0 && forward.length > 1) {
      warn(
        `the list does not show its order, and was read as ${isReversed ? "newest" : "oldest"} first, the API's default`,
      );
    }
    if (page.has_more === true) warn("this is one page of a longer list, so part of the conversation is missing");
    return { messages: isReversed ? backward : forward };
  },
};

/** How much the messages read as if in order: a prompt comes first, and a call before its result. */
function opening(messages: Message[]): number {
  const call = messages.findIndex(({ toolCalls }) => toolCalls);
  const result = messages.findIndex(({ role }) => role === "tool");
  const first = messages[0]?.role;
  return (call >= 0 && call < result ? 3 : 0) + (first === "system" ? 2 : first === "user" ? 1 : 0);
}
