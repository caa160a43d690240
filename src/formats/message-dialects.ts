import { errorIn, outputIn } from "./calls.ts";
import { wordOf } from "./entries.ts";
import { type Fields, fieldsOf, isObject, labelOf } from "./fields.ts";
import { tryParseJson } from "./json/parse.ts";
import { kindOfPart } from "./part-kinds.ts";
import { CALL_ROLE, roleNamed } from "./roles.ts";

/** Where a log keeps the message inside its own entry. */
const HOLDERS = ["message", "info", "llm_message", "content"];
const THINKING_ROLE = /^(thinking|reasoning|thought)$/;
/** Databases keep parts as JSON text. */
const STORED_PARTS = /^(\[\{\s*"type"|\{\s*"(format|parts)")\s*:/;

/** Rewrites an entry that wraps its message, or whose role says what it holds, as a plain message. */
export function plainEntry(entry: Fields): Fields {
  if (entry.role === "signal") return plainEntry(fromSignal(entry));
  const role = typeof entry.role === "string" ? roleNamed(entry.role) : undefined;
  if (role === "tool") {
    const content =
      "content" in entry || "text" in entry ? undefined : (outputIn(entry) ?? errorIn(entry) ?? undefined);
    return content === undefined ? entry : { ...entry, content };
  }
  if (role && typeof entry.content === "string") {
    return STORED_PARTS.test(entry.content) ? withStoredParts(entry, entry.content) : entry;
  }
  const name = HOLDERS.find((one) => holdsMessage(entry[one], one, role !== undefined));
  if (name) {
    const { [name]: inner, ...outer } = entry;
    return plainEntry({ ...outer, ...fieldsOf(inner), role: fieldsOf(inner).role ?? outer.role });
  }
  if (role) return entry;
  const said = entry.content ?? entry.text ?? entry.message;
  if (THINKING_ROLE.test(wordOf(entry.role))) return { role: "assistant", content: null, reasoning: said };
  if (!CALL_ROLE.test(wordOf(entry.role))) return entry;
  const tool_calls = entry.tool_calls ?? [callIn(entry, said)];
  return { ...entry, role: "assistant", name: null, content: null, tool_calls };
}

/** Mastra keeps under one role what a user sends to a running agent, and its own reminders. */
function fromSignal(entry: Fields): Fields {
  const { signal } = fieldsOf(fieldsOf(entry.content).metadata);
  const type = labelOf(fieldsOf(signal).type, entry.type) ?? "signal";
  return /^user(-message)?$/.test(type) ? { ...entry, role: "user" } : { ...entry, role: "log", name: type };
}

function holdsMessage(value: unknown, name: string, hasRole: boolean): boolean {
  if (!isObject(value)) return false;
  const inner = fieldsOf(value);
  if (!hasRole) return typeof inner.role === "string";
  // Under `content`, anything else is the message's own data.
  return name === "content"
    ? Array.isArray(inner.parts)
    : name === "message" && ("content" in inner || "parts" in inner);
}

function withStoredParts(entry: Fields, text: string): Fields {
  const content = tryParseJson(text);
  const parts = fieldsOf(content).parts ?? content;
  const areParts =
    Array.isArray(parts) &&
    (isObject(content) || parts.some((part) => kindOfPart(fieldsOf(part)) === "text" && "text" in fieldsOf(part)));
  return areParts ? plainEntry({ ...entry, content }) : entry;
}

/** The tool and its arguments, where a row has columns for them. */
export function callColumns(fields: Fields): { name: unknown; arguments: unknown } {
  return {
    name: fields.tool_name ?? fields.function_name ?? fields.tool,
    arguments: fields.tool_args ?? fields.tool_arguments ?? fields.tool_input ?? fields.arguments ?? fields.args,
  };
}

/** The call of an entry that is one: in its fields, or written whole as its text. */
export function callIn(fields: Fields, text: unknown): unknown {
  const { name, arguments: written } = callColumns(fields);
  const whole = typeof text === "string" ? tryParseJson(text) : text;
  if (name === undefined && "name" in fieldsOf(whole)) return whole;
  return { id: labelOf(fields.tool_call_id, fields.call_id), name: name ?? fields.name, arguments: written ?? text };
}
