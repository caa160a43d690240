// Coding agents whose sessions are plain messages, each wrapped in a line or an item of their own.
// Qwen Code: https://github.com/QwenLM/qwen-code/blob/main/packages/core/src/services/chatRecordingService.ts
// pi, which OpenClaw builds on: https://github.com/badlogic/pi-mono/tree/main/packages/coding-agent/docs
// Goose: https://block.github.io/goose/docs/guides/sessions/session-management
// Continue: https://github.com/continuedev/continue/blob/main/core/index.d.ts

import type { Message } from "../../transcript/conversation.ts";
import { linkedOf, readLinked } from "../branches.ts";
import { errorIn, readToolCall } from "../calls.ts";
import { readContent } from "../content.ts";
import { joinSteps, logEntry, mainModel, modelIn, paragraphs } from "../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { isProse, unknownEntry } from "../unread.ts";
import { readUsage, settleTokens } from "../usage.ts";
import { type App, type Reading, readEntries } from "./app.ts";
import { withoutContext, withPlainOutput } from "./gemini-cli.ts";

const messageOf = (line: Fields): Fields => (isObject(line.message) ? fieldsOf(line.message) : line);

function readLog(lines: Fields[], record: Fields): Reading {
  const header = { ...lines[0], ...record };
  const read = (run: Fields[]): Message[] =>
    joinSteps(readEntries(withoutDeltas(run), readLine))
      .flatMap(withoutContext)
      .map(withPlainOutput);
  const isTree = lines.some((line) => line.parent_uuid ?? line.parent_id);
  const linked = lines.filter((line) => "parent_uuid" in line || "parent_id" in line || isObject(line.message));
  const messages = isTree ? readLinked(linkedOf(linked), read) : read(lines);
  const closing = lines.findLast(({ type }) => type === "result" || type === "complete");
  const { accumulated_input_tokens: input, accumulated_output_tokens: output } = header;
  settleTokens(messages, readUsage(closing?.stats ?? closing ?? header.usage ?? { input, output }));
  const models = lines.map(
    (line) => modelIn(line) ?? modelIn(messageOf(line)) ?? objectsOf(line.prompt_logs)[0]?.model_title,
  );
  return {
    id: labelOf(
      header.is_sidechain && header.agent_id,
      header.session_id,
      !header.role && !header.message && header.id,
    ),
    model: mainModel(models) ?? labelOf(fieldsOf(header.model_config).model_name, header.chat_model_title),
    details: {
      title: header.title ?? header.description,
      cwd: header.cwd ?? header.working_dir,
      git_branch: header.git_branch,
      stop_reason: messageOf(lines.at(-1) ?? {}).stop_reason,
    },
    messages,
  };
}

/** Printed output has a line for each few words of a reply. */
function withoutDeltas(lines: Fields[]): Fields[] {
  const wordsOf = (line: Fields): string | undefined => {
    const { role, content, id } = messageOf(line);
    const isText = typeof content === "string" || objectsOf(content).every(({ type }) => type === "text");
    return role === "assistant" && isText && (line.delta === true || id) ? readContent(content).text : undefined;
  };
  const whole: Fields[] = [];
  for (const line of lines) {
    const last = whole.at(-1) ?? {};
    const [before, words] = [wordsOf(last), wordsOf(line)];
    if (before === undefined || words === undefined || messageOf(last).id !== messageOf(line).id) whole.push(line);
    else whole[whole.length - 1] = { ...last, message: { ...messageOf(last), content: before + words } };
  }
  return whole;
}

/** Roles under which pi keeps what no party said. */
const NOTED = /^(bashExecution|custom|hookMessage|branchSummary|compactionSummary)$/;

function readLine(line: Fields, where: string): Message[] {
  const message = messageOf(line);
  const { role, content = message.parts } = message;
  const type = labelOf(line.subtype, line.custom_type, line.type)?.replaceAll("_", " ") ?? "context";
  if (line.type === "tool_use")
    return readMessage({ role: "assistant", content: null, tool_calls: [{ ...line, id: line.tool_id }] });
  if (!role && line.type === "tool_result")
    return readMessage({ ...line, role: "tool", id: line.tool_id, content: line.output ?? null });
  const words = (): string => paragraphs(message.command, message.output, message.summary, readContent(content).text);
  if (NOTED.test(String(role))) return logEntry(String(role), words());
  if (!role) {
    if (/summary|compaction|custom|error|result/.test(String(line.type)))
      return logEntry(type, words() || labelOf(line.message, errorIn(line)));
    return isProse(line.content ?? line.text) ? [unknownEntry("event", line.type, line)] : [];
  }
  const isInjected =
    fieldsOf(message.metadata).user_visible === false || (line.subtype && line.subtype !== "mid_turn_user_message");
  if (isInjected && line.type !== "tool_result" && role === "user") return logEntry(type, words());
  const typed = role === "user" && labelOf(fieldsOf(line.system_payload).display_text);
  const states = objectsOf(line.tool_call_states ?? [line.tool_call_state ?? []].flat());
  const calls = states.map(({ tool_call, status, output }) => ({
    ...readToolCall(tool_call),
    status,
    output: Array.isArray(output) ? paragraphs(...objectsOf(output).map((item) => item.content)) : output,
  }));
  const own = { ...message, ...(typed && { content: typed, parts: null }), ...(calls[0] && { tool_calls: calls }) };
  const { usage_metadata, reasoning } = line;
  return readMessage({ usage_metadata, reasoning, error: message.error_message, ...own }, where);
}

const isGooseMessage = ({ role, created, content }: Fields): boolean =>
  typeof role === "string" && typeof created === "number" && Array.isArray(content);

const LOGS: Omit<App, "read">[] = [
  {
    id: "qwen-code",
    name: "Qwen Code",
    isEntry: (line) =>
      "parent_uuid" in line &&
      ("system_payload" in line || "provenance" in line || Array.isArray(fieldsOf(line.message).parts)),
    log: "file",
    sessionOf: (line) => line.session_id,
  },
  {
    id: "agent-session",
    name: "Agent session log",
    // The first line of pi, of Factory's Droid, and of what Gemini CLI prints as `stream-json`.
    isEntry: (line) =>
      line.type === "init"
        ? "session_id" in line && "model" in line
        : (line.type === "session" || line.type === "session_start") && "id" in line && "cwd" in line,
    log: "file",
    sessionOf: (line) => (line.type === "init" ? line.session_id : "cwd" in line ? line.id : undefined),
  },
  {
    id: "goose",
    name: "Goose",
    isEntry: (line) =>
      line.type === "message"
        ? isGooseMessage(fieldsOf(line.message))
        : "working_dir" in line && "message_count" in line && !line.conversation,
    entriesIn: ({ working_dir, conversation, messages = conversation }) =>
      working_dir !== undefined && objectsOf(messages).every(isGooseMessage) && messages,
    log: "file",
  },
  // Its first releases kept the messages as they were sent, and again as they were shown.
  { id: "copilot-history", name: "Copilot CLI", entriesIn: (record) => "timeline" in record && record.chat_messages },
  { id: "continue", name: "Continue", entriesIn: (record) => "workspace_directory" in record && record.history },
];

export const SESSION_LOGS = LOGS.map((app): App => ({ ...app, read: readLog }));
