// LangChain: https://docs.langchain.com/oss/python/langchain/messages

import { type Fields, fieldsOf, labelOf, listOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { readRunFields } from "../run-fields.ts";
import { isFrameworkMessage, readFrameworkMessages } from "../traces/messages/frameworks.ts";

/** LangChain's messages name their class, where those of an API have a role. */
export const langChain: Format = {
  id: "langchain",
  name: "LangChain messages",
  matches: ({ messages }) =>
    Array.isArray(messages) && isOfLangChain(messages[0]) && messages.every(isFrameworkMessage),
  read(record, warn) {
    const list = listOf(record.messages, "messages");
    const run = readRunFields(record, ["messages"], warn);
    const models = list.map((entry) => fieldsOf(bodyOf(entry).response_metadata).model_name).reverse();
    return { ...run, model: run.model ?? labelOf(...models), messages: readFrameworkMessages(list, "messages") };
  },
};

function isOfLangChain(entry: unknown): boolean {
  return !("role" in fieldsOf(entry)) && ("lc" in fieldsOf(entry) || "additional_kwargs" in bodyOf(entry));
}

function bodyOf(entry: unknown): Fields {
  const fields = fieldsOf(entry);
  return fieldsOf(fields.kwargs ?? fields.data ?? fields);
}
