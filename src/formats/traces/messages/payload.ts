import type { Message } from "../../../transcript/conversation.ts";
import { readSystem } from "../../content.ts";
import { asText, fieldsOf, isObject } from "../../fields.ts";
import { isPart } from "../../part-dialects.ts";
import { decoded, isPresent, listIn } from "../span.ts";
import { isFrameworkMessage, readFrameworkMessages } from "./frameworks.ts";
import { partsIn } from "./parts.ts";

const PROMPT_FIELDS = ["messages", "contents", "input", "prompt", "prompts", "question", "query", "message"];
const USER_FIELDS = ["user_input", "user_message", "user_query", "new_message"];
const REPLY_FIELDS = ["output", "answer", "response", "result", "reply", "completion", "text", "content"];

const OPENS_WITH_SPEAKER = /^(system|user|human): /i;
const SPEAKER = /^(system|user|human|assistant|ai|tool): ?/im;

/** The messages in what was sent to a model or an application. Null where it has no shape that we know. */
export function readPrompt(payload: unknown): Message[] | null {
  const value = decoded(payload);
  if (!isPresent(value)) return [];
  if (typeof value === "string" && OPENS_WITH_SPEAKER.test(value)) return readScript(value);
  if (typeof value === "string" || partsIn(value)) return said("user", value);
  if (isFrameworkMessage(value)) return readFrameworkMessages([value], "input");
  if (Array.isArray(value)) {
    // LangChain sends a batch of one.
    const [first] = value;
    if (value.length === 1 && typeof first === "string") return readPrompt(first);
    if (Array.isArray(first) && !isFrameworkMessage(first)) return readPrompt(first);
    const isList = value.some(isFrameworkMessage) || value.every((entry) => typeof entry === "string");
    return isList ? readFrameworkMessages(value, "input") : null;
  }
  const fields = { ...fieldsOf(fieldsOf(value).kwargs), ...fieldsOf(value) };
  const given = [...PROMPT_FIELDS, ...USER_FIELDS].map((name) => fields[name]).find(isPresent);
  const messages = given === undefined ? null : readPrompt(given);
  if (!messages) return null;
  const system = fields.system ?? fields.instructions ?? fields.system_instruction;
  const history = listIn(fields.chat_history ?? fields.history).filter(isFrameworkMessage);
  return [
    ...readSystemPrompt(system ?? fieldsOf(fields.config).system_instruction),
    ...readFrameworkMessages(history, "history"),
    ...messages,
  ];
}

/** OpenLIT and LangChain's older callbacks join a chat into one text, with its speakers at the starts of lines. */
function readScript(text: string): Message[] {
  const [, ...pieces] = text.split(SPEAKER);
  const entries = pieces.flatMap((role, at) => (at % 2 === 0 ? { role, content: pieces[at + 1]?.trim() } : []));
  // A completion prompt ends with the name of the one who is to speak.
  return readFrameworkMessages(entries.at(-1)?.content ? entries : entries.slice(0, -1), "input");
}

/** A traced function whose one argument is text was given the user's message, whatever the argument is called. */
export function readArgument(payload: unknown): Message[] | null {
  const { args, kwargs, ...named } = fieldsOf(decoded(payload));
  const [only, second] = [...listIn(args), ...Object.values({ ...fieldsOf(kwargs), ...named })];
  return second === undefined && only !== undefined ? readPrompt(only) : null;
}

export function readSystemPrompt(value: unknown): Message[] {
  const body = fieldsOf(decoded(value)).parts ?? value;
  return readSystem(partsIn(body) ?? body);
}

/** The messages in what a model gave back. Anything else is its structured answer, and is kept as JSON. */
export function readReply(payload: unknown): Message[] {
  const value = decoded(payload);
  return replyIn(value) ?? said("assistant", asText(value));
}

/** What an application gave back, often beside its sources or its input. */
export function readAnswer(payload: unknown): Message[] {
  const value = decoded(payload);
  const answer = REPLY_FIELDS.map((name) => fieldsOf(value)[name]).find(isPresent);
  return replyIn(value) ?? readReply(answer ?? value);
}

function replyIn(value: unknown): Message[] | null {
  if (!isPresent(value)) return [];
  if (typeof value === "string" || partsIn(value)) return said("assistant", value);
  if (isFrameworkMessage(value)) return readFrameworkMessages([value], "output");
  if (Array.isArray(value)) {
    if (value.some(isFrameworkMessage)) return readFrameworkMessages(value, "output");
    return isFrameworkMessage(fieldsOf(value[0]).message) ? replyIn(value[0]) : null;
  }
  const fields = fieldsOf(value);
  const [choice] = listIn(fields.choices ?? fields.generations ?? fields.candidates).flat();
  if (isObject(choice)) {
    const { message, content, text } = fieldsOf(choice);
    return replyIn(message ?? content ?? text);
  }
  const inner = [fields.messages, fields.message, fields.output, fields.content].find((field) =>
    [field].flat().some(isFrameworkMessage),
  );
  if (inner) return replyIn(inner);
  if ("tool_calls" in fields || listIn(fields.parts ?? fields.content).some(isPart)) {
    return readFrameworkMessages([{ ...fields, role: "assistant" }], "output");
  }
  const [only, second] = Object.keys(fields);
  return only && !second && REPLY_FIELDS.includes(only) ? replyIn(fields[only]) : null;
}

function said(role: "user" | "assistant", content: unknown): Message[] {
  return readFrameworkMessages([{ role, content }], role);
}
