// mini-swe-agent: https://github.com/SWE-agent/mini-swe-agent/blob/main/docs/usage/output_files.md

import type { Message, ToolCall } from "../../../transcript/conversation.ts";
import { readItems } from "../../api/response-items.ts";
import { readContent } from "../../content.ts";
import { logEntry, paragraphs, wordOf } from "../../entries.ts";
import { factsMetadata } from "../../facts-metadata.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf, numberOf, objectsOf, type Warn } from "../../fields.ts";
import type { Draft, Format } from "../../format.ts";
import { readMessage } from "../../messages.ts";
import { readUsage } from "../../usage.ts";
import { readSweRun } from "./format.ts";

export const miniSweAgent: Format = {
  id: "mini-swe-agent",
  name: "mini-swe-agent",
  matches: ({ trajectory_format, messages, info }) =>
    wordOf(trajectory_format).startsWith("mini-swe-agent") ||
    (Array.isArray(messages) && isObject(info) && "exit_status" in info && "model_stats" in info),
  read,
};

const COMMAND_BLOCK = /```(?:mswea_bash_command|bash)[ \t]*\n([\s\S]*?)\n```/g;
/** How the interactive agent passes on what a person typed. All else under the user's role is the harness. */
const FROM_PERSON = /^(The user added a new task|Interrupted by user|Commands? not executed\. The user rejected)/;

function read(record: Fields, warn: Warn): Draft {
  const messages: Message[] = [];
  let started = false;
  let unanswered = 0;
  for (const [at, value] of listOf(record.messages, "messages").entries()) {
    const entry = fieldsOf(value);
    const extra = fieldsOf(entry.extra);
    for (const message of readEntry(entry, `messages[${at}]`)) {
      if (message.role === "assistant") {
        const reply = withCommands(message, extra);
        messages.push(reply);
        started = true;
        unanswered = reply.toolCalls?.length ?? 0;
      } else if (message.role === "tool" || (message.role === "user" && started && !FROM_PERSON.test(message.text))) {
        const answers = unanswered-- > 0 || message.role === "tool";
        messages.push(...(answers ? [asResult(message, extra)] : logEntry("notice", message.text)));
      } else messages.push(message);
    }
  }
  const config = fieldsOf(fieldsOf(record.info).config);
  const { system_template, instance_template } = fieldsOf(config.agent);
  const run = readSweRun(record, warn);
  const responses = objectsOf(record.messages).map((entry) =>
    entry.object === "response" ? entry : fieldsOf(fieldsOf(entry.extra).response),
  );
  const facts = factsMetadata({
    answeredBy: responses.map(({ model }) => model),
    fingerprints: responses.map(({ system_fingerprint }) => system_fingerprint),
    start: responses.map((response) => response.created ?? response.created_at).find(Boolean),
  });
  return {
    ...run,
    metadata: { ...run.metadata, ...facts },
    id: run.id ?? run.taskId ?? null,
    model: labelOf(fieldsOf(config.model).model_name, run.model),
    ...(isObject(config.agent) && { setup: { name: "mini-swe-agent", details: [system_template, instance_template] } }),
    messages,
  };
}

/** With a Responses model, a reply is the whole response and a result is an item. */
function readEntry(entry: Fields, where: string): Message[] {
  const extra = fieldsOf(entry.extra);
  if (wordOf(entry.role) === "exit" || "exit_status" in extra) {
    return logEntry("exit", paragraphs(extra.exit_status, readContent(entry.content).text));
  }
  const messages = entry.role
    ? readMessage(entry, where)
    : readItems(entry.object === "response" ? entry.output : [entry], where);
  const tokens = readUsage(fieldsOf(extra.response).usage ?? entry.usage);
  const reply = messages.findLast(({ role }) => role === "assistant");
  return messages.map((message) => (message === reply ? { ...message, ...tokens } : message));
}

/** Version 1 records no actions. It ran a reply's command only where there was exactly one. */
function withCommands(reply: Message, extra: Fields): Message {
  if (reply.toolCalls) return reply;
  const written = [...reply.text.matchAll(COMMAND_BLOCK)].map(([, command]) => command);
  const run = extra.actions
    ? objectsOf(extra.actions).map(({ command }) => command)
    : written.length === 1
      ? written
      : [];
  const toolCalls = run.map((command): ToolCall => ({ name: "bash", arguments: JSON.stringify({ command }) }));
  return toolCalls.length > 0 ? { ...reply, text: reply.text.replace(COMMAND_BLOCK, "").trim(), toolCalls } : reply;
}

function asResult(message: Message, extra: Fields): Message {
  const code = numberOf(extra.returncode ?? /^\s*<returncode>(-?\d+)</.exec(message.text)?.[1]);
  return { ...message, role: "tool", ...(code !== undefined && { isError: code !== 0 }) };
}
