import type { Message } from "../../../transcript/conversation.ts";
import { readItems } from "../../api/response-items.ts";
import { readContent } from "../../content.ts";
import { paragraphs, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, numberOf } from "../../fields.ts";
import { tryParseJson } from "../../json/parse.ts";

const INJECTED = [
  /^# AGENTS\.md instructions/,
  /^<(skill|[a-z]+(?:_[a-z]+)+)[ >][\s\S]*<\/\1>$/,
  /^Warning: (apply_patch was requested|The maximum number of unified exec)/,
];
const IMAGE_WRAPPER = /^<\/?image( [^>]*)?>$/;
const IDE_REQUEST = "## My request for Codex:";

/** `typed` holds what the log's events say that the user typed, which is never injected, however it looks. */
export function readCodexItems(items: Fields[], typed: Set<string>): Message[] {
  const own = items.filter(({ type }) => type !== "ghost_snapshot");
  return readItems(
    own.flatMap((item) => splitInjected(item, typed)),
    "items",
  ).map(withExitCode);
}

function splitInjected(item: Fields, typed: Set<string>): Fields[] {
  if (wordOf(item.role) !== "user") return [item];
  const context: string[] = [];
  const said: unknown[] = [];
  for (const part of [item.content].flat()) {
    const text = readContent(part).text.trim();
    const request = text.startsWith("# ") ? text.indexOf(IDE_REQUEST) : -1;
    if (request >= 0) {
      context.push(text.slice(0, request).trim());
      said.push(text.slice(request + IDE_REQUEST.length).trim());
    } else if (!typed.has(text) && INJECTED.some((pattern) => pattern.test(text))) context.push(text);
    else if (!IMAGE_WRAPPER.test(text)) said.push(part);
  }
  return [
    ...(context.length > 0 ? [{ role: "log", name: "context", content: paragraphs(...context) }] : []),
    ...(said.length > 0 ? [{ role: "user", content: said }] : []),
  ];
}

/** A command's result is JSON with its exit code in older versions, and opens with the code in newer ones. */
function withExitCode(message: Message): Message {
  if (message.role !== "tool") return message;
  const { output, metadata } = fieldsOf(message.text.startsWith('{"output"') && tryParseJson(message.text));
  const stated = /^(?:Exit code:|Process exited with code) (-?\d+)$/m.exec(message.text.slice(0, 120))?.[1];
  const code = numberOf(fieldsOf(metadata).exit_code ?? stated);
  if (code === undefined) return message;
  return { ...message, text: typeof output === "string" ? output : message.text, isError: code !== 0 };
}
