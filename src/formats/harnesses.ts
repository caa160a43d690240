// Coding agents that speak to the model under the user's role. Their words are found in any log of their requests.

import type { Message, ToolCall } from "../transcript/conversation.ts";
import { inside, joined, logEntry, paragraphs, splitContext, withAnswers } from "./entries.ts";

export const CLINE_CONTEXT = "<environment_details>";
const GEMINI_CONTEXT = /^(<session_context>\s*)?This is the (Gemini CLI|Qwen Code)\. We are setting up the context/;

/** Tells what a person said from what their agent wrote in their name. */
export function withoutHarness(messages: Message[]): Message[] {
  const at = messages.findIndex(({ role }) => role === "user");
  const text = messages[at]?.text ?? "";
  if (text.includes(CLINE_CONTEXT) && (wordsIn(text) || text.trimEnd().endsWith("</environment_details>")))
    return fromCline(messages);
  if (!GEMINI_CONTEXT.test(text)) return messages;
  const length = isScriptedThanks(messages[at + 1]) ? 2 : 1;
  return messages.toSpliced(at, length, ...logEntry("context", text));
}

/** Gemini CLI answers its own context in the model's name. */
export function isScriptedThanks(message: Message | undefined): boolean {
  return !message?.toolCalls && /^Got it\. Thanks for the (additional )?context!\s*$/.test(message?.text ?? "");
}

/** Cline and its forks, Roo Code and Kilo Code, speak to the user through these tools. */
const SPEAKING = { attempt_completion: "result", ask_followup_question: "question", plan_mode_respond: "response" };
/** A command that is named in it can run over several lines. */
const RESULT = /^\[([a-z]+(?:_[a-z]+)+)(?: [^\n]*| for '[\s\S]{0,4000}?')?\] Result:\s*/m;
const WORDS = /<(task|feedback|answer|user_message)>([\s\S]*?)<\/\1>/g;
const PASSES_ON_WORDS = /^(The user (denied|approved|has provided|provided)|\[?TASK RESUMPTION)/;
const FAILED = /^(The tool execution failed|The user denied|Error\b|\{"status":"(error|denied)")/;
const NOTICE = /^(\[[A-Z][^\]\n]*\]|# (task_progress|TODO LIST|Todo List)|<(explicit_instructions|file_content))/i;

function fromCline(messages: Message[]): Message[] {
  let calls: ToolCall[] = [];
  const plain = messages.flatMap((message, at): Message[] => {
    if (message.role === "assistant") {
      const reply = withWrittenCalls(message, at);
      calls = [...(reply.toolCalls ?? [])];
      return [reply];
    }
    const answering = (result: Message, name?: string): Message[] => {
      const place = calls.findIndex((call) => (result.toolCallId ? call.id === result.toolCallId : call.name === name));
      return readResult(result, place < 0 ? undefined : calls.splice(place, 1)[0]);
    };
    if (message.role === "tool") return answering(message);
    if (message.role !== "user") return [message];
    const { context, text } = splitContext(message.text, ["environment_details"]);
    const [lead = "", ...rest] = text.split(RESULT);
    const results = rest.flatMap((name, place) =>
      place % 2 ? [] : answering({ role: "tool", name, text: rest[place + 1]?.trim() ?? "" }, name),
    );
    const isTyped = messages[at - 1]?.role !== "tool" && !NOTICE.test(lead);
    const words = wordsIn(lead) || (isTyped ? lead.trim() : "");
    const notice = lead.replace(WORDS, "").trim();
    const said = words || (message.attachments && results.length === 0) ? [{ ...message, text: words }] : [];
    return [...results, ...said, ...logEntry("context", paragraphs(notice !== words && notice, context))];
  });
  return withAnswers(plain, SPEAKING);
}

function wordsIn(text: string): string {
  return paragraphs(...Array.from(text.matchAll(WORDS), ([, , words]) => words?.trim()));
}

/** What the user types when asked, or when refusing a call, comes back inside the call's result. */
function readResult(result: Message, call: ToolCall | undefined): Message[] {
  const { context, text } = splitContext(result.text, ["environment_details"]);
  const words = (call && Object.hasOwn(SPEAKING, call.name)) || PASSES_ON_WORDS.test(text) ? wordsIn(text) : "";
  return [
    { ...result, text, ...(call?.id && { toolCallId: call.id }), ...(FAILED.test(text) && { isError: true }) },
    ...(words ? [{ role: "user" as const, text: words }] : []),
    ...logEntry("context", context),
  ];
}

const WRITTEN_CALL = /^<([a-z]+(?:_[a-z]+)+)>\s*(<[\s\S]*?>)?\s*<\/\1>/gm;
const ARGUMENT = /<(\w+)>([\s\S]*?)<\/\1>/g;

/** Where the model has no calls of its own, it writes each as XML, with an element for each argument. */
function withWrittenCalls(reply: Message, place: number): Message {
  const toolCalls = [...(reply.toolCalls ?? [])];
  const thought = inside(reply.text, "thinking");
  const text = reply.text
    .replace(/<thinking>[\s\S]*?<\/thinking>/, "")
    .replace(WRITTEN_CALL, (_, name: string, body = "") => {
      const given = Array.from(String(body).matchAll(ARGUMENT), ([, key, value]) => [key, value?.trim()]);
      toolCalls.push({
        id: `call ${place}.${toolCalls.length}`,
        name,
        arguments: JSON.stringify(Object.fromEntries(given)),
      });
      return "";
    });
  const reasoning = joined(reply.reasoning ?? "", thought);
  return { ...reply, text: text.trim(), ...(reasoning && { reasoning }), ...(toolCalls.length > 0 && { toolCalls }) };
}
