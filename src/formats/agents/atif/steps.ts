import type { Message, ToolCall } from "../../../transcript/conversation.ts";
import { readToolCall } from "../../calls.ts";
import { readContent } from "../../content.ts";
import { logEntry, paragraphs, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, labelOf, objectsOf, RecordError } from "../../fields.ts";
import { tryParseJson } from "../../json/parse.ts";
import { readMessage } from "../../messages.ts";
import { splitReasoning } from "../../reply-markup.ts";
import { unknownEntry } from "../../unread.ts";
import { tokensOf } from "../../usage.ts";
import { resultsOf } from "./links.ts";

/** Terminus hands over to itself under the user's role when its context is full. */
const HANDOFF = /^(You are picking up work from a previous AI agent|Here are the answers the other agent provided)/;

/** `opening` says that no one has spoken yet: a system step is then the prompt, and later an event. */
export function readStep(step: Fields, opening: boolean): Message[] {
  const source = wordOf(step.source);
  const { text, attachments } = readContent(step.message);
  const said = { text, ...(attachments.length > 0 && { attachments }) };
  const results = resultsOf(step).flatMap(readResult);
  if (source === "agent" || source === "assistant") return [readReply(step, said), ...results];
  const observed = results.flatMap((result) => logEntry("observation", result.text));
  if (source === "user")
    return HANDOFF.test(text) ? logEntry("summary", text) : [{ role: "user", ...said }, ...observed];
  if (source === "system")
    return opening ? [{ role: "system", ...said }, ...observed] : [...logEntry("system", text), ...observed];
  if (source) return [unknownEntry("source", source, text)];
  throw new RecordError(`step ${labelOf(step.step_id) ?? "without an id"} has no "source" of system, user or agent`);
}

function readReply(step: Fields, said: Omit<Message, "role">): Message {
  const visible = splitReasoning(said.text);
  const calls = objectsOf(step.tool_calls).map(readToolCall);
  const { text, toolCalls } = calls.length > 0 ? { text: visible.text, toolCalls: calls } : fromTerminus(visible.text);
  const reasoning = paragraphs(step.reasoning_content, visible.reasoning);
  const metrics = fieldsOf(step.metrics);
  return {
    role: "assistant",
    ...said,
    text,
    ...(reasoning && { reasoning }),
    ...(toolCalls.length > 0 && { toolCalls }),
    ...tokensOf(metrics.prompt_tokens, metrics.completion_tokens),
  };
}

/** Terminus can log the model's raw JSON. Its calls get the names that it gives them when it logs them as calls. */
function fromTerminus(text: string): { text: string; toolCalls: ToolCall[] } {
  const reply = fieldsOf(
    text.includes('"commands"') && tryParseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)),
  );
  if (!Array.isArray(reply.commands) || !("analysis" in reply)) return { text, toolCalls: [] };
  const calls = reply.commands.map((command) => ({ name: "bash_command", arguments: JSON.stringify(command) }));
  if (reply.task_complete === true) calls.push({ name: "mark_task_complete", arguments: "{}" });
  const around = [text.slice(0, text.indexOf("{")), text.slice(text.lastIndexOf("}") + 1)];
  const [before, after] = around.map((part) => part.replace(/```(json)?/, "").trim());
  return {
    text: paragraphs(before, reply.analysis, reply.plan, after),
    toolCalls: calls.map((call) => ({ ...call, inText: true })),
  };
}

function readResult(result: Fields): Message[] {
  const toolCallId = labelOf(result.source_call_id);
  if (!toolCallId && !readContent(result.content).text && result.subagent_trajectory_ref) return [];
  return readMessage({ role: "tool", content: result.content, tool_call_id: toolCallId, extra: result.extra });
}
