import type { Message } from "../../../transcript/conversation.ts";
import { readContent } from "../../content.ts";
import { inside, logEntry, paragraphs, splitContext } from "../../entries.ts";

export const COMMAND = "command";
const COMMAND_OUTPUT = "command output";

/** What Claude Code writes under the user's role, by how it opens. */
const INJECTED: [name: string, opening: RegExp][] = [
  [COMMAND_OUTPUT, /^<(local-command-std|bash-std)(out|err)>/],
  ["shell command", /^<bash-input>/],
  ["interruption", /^\[Request interrupted by user/],
  ["summary", /^This session is being continued from a previous conversation/],
  ["notification", /^<((task|bash|agent)-notification|(cross-session|teammate)-message)[ >]/],
  ["context", /^<(local-command-caveat|user-memory-input|[a-z-]+-hook)>|^Caveat: The messages below were generated/],
];

/** Context that is put before or after the user's own words. */
const CONTEXT_TAGS = ["system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics"];

/** The user's own words as one message, after a log entry for each thing that was written around them. */
export function readUserContent(content: unknown): Message[] {
  const entries = (Array.isArray(content) ? content : [content]).flatMap((part) => readText(readContent(part).text));
  const text = paragraphs(...entries.filter(({ role }) => role === "user").map((entry) => entry.text));
  const logs = entries.filter(({ role }) => role === "log");
  const { attachments } = readContent(content);
  if (attachments.length > 0) return [...logs, { role: "user", text, attachments }];
  return text === "" ? logs : [...logs, { role: "user", text }];
}

function readText(whole: string): Message[] {
  const { context, text } = splitContext(whole, CONTEXT_TAGS);
  const logs = logEntry("context", context);
  const command = /^<command-(name|message)>/.test(text) && inside(text, "command-name");
  if (command) return [...logs, ...logEntry(COMMAND, `${command} ${inside(text, "command-args")}`.trim())];
  const [name] = INJECTED.find(([, opening]) => opening.test(text)) ?? [];
  return name ? [...logs, ...logEntry(name, text)] : [...logs, { role: "user", text }];
}

/** A slash command that the model answers is the user's prompt. One that Claude Code answers itself is not. */
export function withAnsweredCommands(messages: Message[]): Message[] {
  const answered = new Set<Message>();
  let command: Message | undefined;
  for (const message of messages) {
    if (command && message.role === "assistant") answered.add(command);
    if (message.role !== "log" || message.name === COMMAND_OUTPUT) command = undefined;
    else if (message.name === COMMAND) command = message;
  }
  return messages.map((message) => {
    const { name: _, ...said } = message;
    return answered.has(message) ? { ...said, role: "user" } : message;
  });
}
