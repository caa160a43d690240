// Microsoft's AutoGen: https://microsoft.github.io/autogen/stable/user-guide/agentchat-user-guide/tutorial/state.html

import type { Message } from "../../transcript/conversation.ts";
import { joinSteps, logEntry } from "../entries.ts";
import { asText, type Fields, fieldsOf, isObject, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { unknownEntry } from "../unread.ts";
import { type App, readEntries } from "./app.ts";

const SAID = /^(Text|MultiModal|Structured|Handoff|ToolCallSummary|User|Assistant)Message|^CodeGenerationEvent$/;
const NOTED = /^(StopMessage|MemoryQueryEvent|SelectorEvent)$/;
const BOOKKEEPING = /^(UserInputRequested|ModelClientStreamingChunk|SelectSpeaker)Event$/;

export const autoGen: App = {
  id: "autogen",
  name: "AutoGen",
  isEntry: ({ source, type }) =>
    typeof source === "string" &&
    typeof type === "string" &&
    (SAID.test(type) || /^(ToolCall\w+|Thought)Event$/.test(type)),
  // Each agent of a team has its own copy of the dialogue. The manager's is the whole.
  entriesIn: ({ agent_states: states, llm_context }) =>
    isObject(states)
      ? Object.values(states)
          .map((state) => fieldsOf(state).message_thread)
          .find(Array.isArray)
      : isObject(llm_context) && llm_context.messages,
  log: "file",
  read(entries) {
    const people = new Set(
      entries.filter(({ type }) => type === "UserInputRequestedEvent").map(({ source }) => source),
    );
    const isPerson = ({ type, source }: Fields): boolean =>
      type === "UserMessage" || people.has(source) || /^(user|human)(_?proxy)?(_?agent)?$/i.test(String(source));
    return { messages: joinSteps(readEntries(entries, (entry) => readEntry(entry, isPerson(entry)))) };
  },
};

function readEntry(entry: Fields, isPerson: boolean): Message[] {
  const { source: name, content, models_usage, thought } = entry;
  const type = String(entry.type);
  const speaker = isPerson ? { role: "user" } : { role: "assistant", name, models_usage, thought };
  if (type === "SystemMessage") return readMessage({ role: "system", content });
  if (type === "ThoughtEvent") return readMessage({ ...speaker, content: null, thought: content });
  if (type === "ToolCallRequestEvent" || (type === "AssistantMessage" && Array.isArray(content)))
    return readMessage({ ...speaker, content: null, tool_calls: content });
  if (type === "ToolCallExecutionEvent" || type === "FunctionExecutionResultMessage")
    return objectsOf(content).flatMap((result) => readMessage({ ...result, role: "tool" }));
  if (type === "CodeExecutionEvent")
    return readMessage({
      ...speaker,
      content: null,
      tool_calls: [{ name: "code_execution", ...fieldsOf(entry.result) }],
    });
  if (NOTED.test(type)) return logEntry(type, asText(content));
  if (!SAID.test(type)) return BOOKKEEPING.test(type) ? [] : [unknownEntry("event", type, entry)];
  const parts = Array.isArray(content)
    ? content.map((part) => (isObject(part) ? { type: "image" } : part))
    : asText(content);
  return readMessage({ ...speaker, content: parts });
}
