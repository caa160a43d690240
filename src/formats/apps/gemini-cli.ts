// Google's Gemini CLI: https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/services/chatRecordingService.ts

import type { Message } from "../../transcript/conversation.ts";
import { abandoned } from "../branches.ts";
import { readContent } from "../content.ts";
import { logEntry, mainModel, splitContext, wordOf } from "../entries.ts";
import { type Fields, fieldsOf, labelOf, objectsOf } from "../fields.ts";
import { isScriptedThanks } from "../harnesses.ts";
import { tryParseJson } from "../json/parse.ts";
import { readMessage } from "../messages.ts";
import { unknownEntry } from "../unread.ts";
import { type App, readEntries } from "./app.ts";

const CONTEXT_TAGS = ["session_context", "hook_context", "state_snapshot", "system-reminder"];
const isHeader = (record: Fields): boolean => "project_hash" in record && "session_id" in record;

export const geminiCli: App = {
  id: "gemini-cli",
  name: "Gemini CLI",
  isEntry: (line) => isHeader(line) && !("messages" in line),
  entriesIn: (record) => isHeader(record) && record.messages,
  log: "file",
  sessionOf: (line) => line.session_id,
  read(lines) {
    let header: Fields = {};
    // A message is written again under its id whenever it gains a call, a result or its tokens.
    const states = new Map<unknown, Fields>();
    for (const line of lines) {
      const update = isHeader(line) ? line : line.$set && fieldsOf(line.$set);
      if (update) {
        header = { ...header, ...update };
        // A list that replaces the messages is what the model still sees. The user saw those before it too.
        if (states.size === 0) for (const one of objectsOf(header.messages)) states.set(one.id, one);
      } else if ("$rewind_to" in line) {
        const undone = [...states].slice(Math.max(0, [...states.keys()].indexOf(line.$rewind_to)));
        for (const [id] of undone) states.delete(id);
        states.set(line, { undone: undone.map(([, one]) => one) });
      } else states.set(line.id ?? line, line);
    }
    const entries = [...states.values()];
    return {
      model: mainModel(entries.map(({ model }) => model)),
      details: { summary: header.summary, kind: header.kind },
      messages: readEntries(entries, readEntry).map(withPlainOutput),
    };
  },
};

function readEntry(entry: Fields): Message[] {
  const { content, tool_calls, thoughts, tokens } = entry;
  const type = wordOf(entry.type);
  if (entry.undone) return abandoned(readEntries(objectsOf(entry.undone), readEntry).map(withPlainOutput));
  // `displayContent` is what was typed, before the files that it names were put in.
  if (type === "user")
    return readMessage({ role: "user", content: entry.display_content ?? content }).flatMap(withoutContext);
  if (type === "info" || type === "warning" || type === "error") return logEntry(type, readContent(content).text);
  if (type !== "gemini" && type !== "qwen") return [unknownEntry("event", type, entry)];
  const calls = objectsOf(tool_calls).map((call) => ({
    ...call,
    result: labelOf(readContent(call.result).results[0]?.text, readContent(call.result).text, call.result_display),
  }));
  const said =
    calls.length > 0 && Array.isArray(content) ? content.filter((part) => !fieldsOf(part).function_call) : content;
  const messages = readMessage({ role: "assistant", content: said ?? null, tool_calls: calls, thoughts, tokens });
  return !tokens && isScriptedThanks(messages[0]) ? [] : messages;
}

export function withoutContext(message: Message): Message[] {
  if (message.role !== "user") return [message];
  const { context, text } = splitContext(message.text, CONTEXT_TAGS);
  return [...logEntry("context", context), ...(text || message.attachments ? [{ ...message, text }] : [])];
}

/** Its tools answer with one field, `output` or `error`. */
export function withPlainOutput(message: Message): Message {
  if (message.role !== "tool" || !/^\{"(output|error)":"/.test(message.text)) return message;
  const { output, error, ...rest } = fieldsOf(tryParseJson(message.text));
  if (Object.keys(rest).length > 0) return message;
  const text = labelOf(error, output) ?? "";
  return { ...message, text, ...((error || /^Exit Code: [1-9]/m.test(text.slice(-300))) && { isError: true }) };
}
