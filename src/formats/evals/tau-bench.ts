// Sierra's tau-bench: https://github.com/sierra-research/tau-bench/blob/main/tau_bench/types.py

import type { Message } from "../../transcript/conversation.ts";
import { readToolCall } from "../calls.ts";
import { tauExpectation } from "../expectation.ts";
import { factsMetadata } from "../facts-metadata.ts";
import { fieldsOf, labelOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { tryParseJson } from "../json/parse.ts";
import { readMessages } from "../messages.ts";
import { splitReasoning } from "../reply-markup.ts";
import { readRunFields } from "../run-fields.ts";

export const tauBench: Format = {
  id: "tau-bench",
  name: "tau-bench",
  matches: (record) => "traj" in record,
  read(record, warn) {
    const run = readRunFields(record, ["traj", "info"], warn);
    const info = fieldsOf(record.info);
    const facts = factsMetadata({ expectedActions: fieldsOf(info.task).actions });
    const messages = readMessages(record.traj, "traj").map(fromReact);
    // A run that crashed has a reward of 0, no messages, and the exception here.
    const error = labelOf(info.error);
    if (error) messages.push({ role: "log", name: "error", text: error });
    return {
      ...run,
      expectation: tauExpectation(info) ?? run.expectation,
      metadata: { ...run.metadata, ...facts, ...(error && { error: error.slice(0, 200) }) },
      messages,
    };
  },
};

const API_OUTPUT = "API output: ";
const ACTION = "Action:";

/** The ReAct agent writes its thought and call into the reply, and gets results back under the user role. */
function fromReact(message: Message): Message {
  if (message.role === "user") {
    if (message.text.startsWith(API_OUTPUT)) return { role: "tool", text: message.text.slice(API_OUTPUT.length) };
    const { text, reasoning } = splitReasoning(message.text);
    return { ...message, text, ...(reasoning && { reasoning }) };
  }
  const at = message.role === "assistant" ? message.text.lastIndexOf(ACTION) : -1;
  const action = at < 0 ? {} : fieldsOf(tryParseJson(message.text.slice(at + ACTION.length)));
  if (typeof action.name !== "string") return message;
  const reasoning = [message.reasoning, message.text.slice(0, at).trim()].filter(Boolean).join("\n\n");
  const thought = { ...message, ...(reasoning && { reasoning }) };
  return action.name === "respond"
    ? { ...thought, text: labelOf(fieldsOf(action.arguments).content) ?? "" }
    : { ...thought, text: "", toolCalls: [{ ...readToolCall(action), inText: true }] };
}
