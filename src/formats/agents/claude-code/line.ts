import type { Message } from "../../../transcript/conversation.ts";
import { readContent } from "../../content.ts";
import { logEntry, paragraphs, stamped, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, labelOf } from "../../fields.ts";
import { readMessage } from "../../messages.ts";
import { unknownEntry } from "../../unread.ts";
import { readUserContent } from "./user-text.ts";

export const BOOKKEEPING = new Set([
  ...["summary", "ai-title", "custom-title", "tag", "last-prompt", "pr-link", "file-history-snapshot"],
  ...["attribution-snapshot", "agent-name", "agent-color", "agent-setting", "mode", "permission-mode"],
  ...["worktree-state", "progress", "stream_event", "tool_progress", "rate_limit_event"],
]);

/** The model of a notice that Claude Code writes in the assistant's place. */
export const SYNTHETIC = "<synthetic>";

/** Why a prompt left the queue, where the model was given it while it worked. */
export const ABSORBED = "absorbed_mid_turn";

export function isSaid(line: Fields): boolean {
  return wordOf(line.type) === "user" || wordOf(line.type) === "assistant";
}

export function readLine(line: Fields): Message[] {
  return stamped(messagesOf(line), line.timestamp);
}

function messagesOf(line: Fields): Message[] {
  const type = wordOf(line.type);
  switch (type) {
    case "user":
      return readUser(line);
    case "assistant":
      return readAssistant(line);
    case "system":
      return logEntry((labelOf(line.subtype) ?? "notice").replaceAll("_", " "), readContent(line.content).text);
    case "attachment":
      return readAttachment(fieldsOf(line.attachment));
    case "queue-operation":
      if (line.reason === ABSORBED) return readUserContent(line.content);
      // The other operations repeat a prompt that gets a line of its own.
      return line.operation === "remove" ? logEntry("queued message", readContent(line.content).text) : [];
    case "result":
      return line.is_error === true ? logEntry("error", paragraphs(line.subtype, line.result)) : [];
    default:
      return BOOKKEEPING.has(type) ? [] : [unknownEntry("event", type, line)];
  }
}

function readUser(line: Fields): Message[] {
  const { content } = fieldsOf(line.message);
  const { results, text } = readContent(content);
  if (line.is_compact_summary === true) return logEntry("summary", text);
  if (line.is_meta === true || line.is_synthetic === true) return [...results, ...logEntry("context", text)];
  return [...results, ...readUserContent(content)];
}

function readAssistant(line: Fields): Message[] {
  const message = fieldsOf(line.message);
  if (line.is_api_error_message === true) return logEntry("API error", readContent(message.content).text);
  if (message.model === SYNTHETIC) return logEntry("notice", readContent(message.content).text);
  return readMessage({ role: "assistant", content: message.content, usage: message.usage });
}

/** What the user types while the assistant works reaches it as an attachment. */
function readAttachment(attachment: Fields): Message[] {
  const type = wordOf(attachment.type);
  const typed = type === "queued_command" && (attachment.command_mode ?? "prompt") === "prompt" && !attachment.is_meta;
  if (typed) return readUserContent(attachment.prompt);
  return logEntry(type.replaceAll("_", " ") || "context", readContent(attachment.content ?? attachment.prompt).text);
}
