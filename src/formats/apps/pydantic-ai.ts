// Pydantic AI: https://ai.pydantic.dev/message-history/

import type { Message } from "../../transcript/conversation.ts";
import { readSystem } from "../content.ts";
import { logEntry, withAnswers } from "../entries.ts";
import { asText, type Fields, fieldsOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { FINAL_RESULT } from "../traces/messages/frameworks.ts";
import { unknownEntry } from "../unread.ts";
import { type App, readEntries } from "./app.ts";

export const pydanticAi: App = {
  id: "pydantic-ai",
  name: "Pydantic AI",
  isEntry: ({ kind, parts }) =>
    (kind === "request" || kind === "response") && Array.isArray(parts) && "part_kind" in fieldsOf(parts[0]),
  log: "file",
  sessionOf: (entry) => entry.conversation_id,
  read(entries) {
    const messages = readEntries(entries, ({ kind, parts, usage }) =>
      kind === "response"
        ? readMessage({ role: "assistant", content: parts, usage })
        : readEntries(objectsOf(parts), readPart),
    );
    const instructions = entries.find((entry) => entry.instructions)?.instructions;
    return {
      details: { finish_reason: entries.at(-1)?.finish_reason },
      messages: [...readSystem(instructions), ...withAnswers(messages, FINAL_RESULT)],
    };
  },
};

function readPart(part: Fields): Message[] {
  const { part_kind: kind, content } = part;
  if (kind === "system-prompt") return readSystem(content);
  if (kind === "user-prompt" || kind === "speech") return readMessage({ role: "user", content: content ?? [part] });
  const isRetry = String(kind).startsWith("retry");
  if (kind === "tool-return" || (isRetry && part.tool_name)) {
    const is_error = isRetry || part.outcome === "retried" || undefined;
    return readMessage({ ...part, role: "tool", content: asText(content), is_error, metadata: null });
  }
  if (isRetry || kind === "capability") return logEntry(isRetry ? "prompt to retry" : "context", asText(content));
  return /-(delta|baseline)$/.test(String(kind)) ? [] : [unknownEntry("part", kind, part)];
}
