// What a reader could not make out is kept in the transcript, and reported from there.

import type { Message } from "../transcript/conversation.ts";
import { asText, type Fields } from "./fields.ts";
import type { Problem } from "./problem.ts";

const UNKNOWN = "unknown ";
const UNREAD = "unread field ";
const ONCE = " (reported once for the file)";

/** Stands for a role, an event or a part of a kind that we do not know. */
export function unknownEntry(what: string, kind: unknown, written: unknown): Message {
  const named = kind ? ` ${JSON.stringify(String(kind).slice(0, 40))}` : "";
  return { role: "log", name: UNKNOWN + what + named, text: asText(written) };
}

export function isProse(value: unknown): value is string {
  return typeof value === "string" && /\p{L} \p{L}/u.test(value);
}

const NOT_SAID = /(^|_)(name|model|sender|author|speaker|title|time|timestamp|date|at|reason|status|type|role|agent)$/;

/** The words in the entry of a message that came out empty. */
export function unreadWords(fields: Fields): Message[] {
  const name = Object.keys(fields).find((key) => isProse(fields[key]) && !NOT_SAID.test(key));
  return name ? [{ role: "log", name: `${UNREAD}"${name.slice(0, 40)}"`, text: String(fields[name]) }] : [];
}

const HOLDS_WORDS = /"(text|content|message|body|utterance|value|transcript|parts)": ?\[?"[^"]{0,200}\p{L} \p{L}/u;
/** A model can be asked to answer in JSON, so a reply is in doubt only where it is shaped like a message. */
const ENVELOPE = /"(role|parts|choices|type|kind|format)":/;

function isRawJson({ role, text }: Message): boolean {
  if ((text[0] !== "{" && text[0] !== "[") || !/^\[?\{"/.test(text)) return false;
  const head = text.slice(0, 1000);
  return (role === "user" || (role === "assistant" && ENVELOPE.test(head))) && HOLDS_WORDS.test(head);
}

export function doubtsOf(messages: Message[]): Pick<Problem, "cause" | "remedy">[] {
  const unknown = new Set<string>();
  const unmapped = new Set<string>();
  const visit = (message: Message): void => {
    const { role, name = "", thread } = message;
    if (thread) thread.messages.forEach(visit);
    else if (isRawJson(message)) unmapped.add(`a message of the ${role} is shown as raw JSON`);
    else if (role === "log" && name.startsWith(UNKNOWN)) unknown.add(name.slice(UNKNOWN.length));
    else if (role === "log" && name.startsWith(UNREAD))
      unmapped.add(`a message is empty, though its ${name.slice(UNREAD.length)} holds words`);
  };
  messages.forEach(visit);
  const doubts = [...unmapped].map(
    (doubt): Pick<Problem, "cause" | "remedy"> => ({
      cause: `${doubt}; a mapping can say where the text is${ONCE}`,
      remedy: "mapping",
    }),
  );
  const listed = [...unknown].sort().slice(0, 6).join(", ");
  return listed ? [...doubts, { cause: `not understood, and shown as a log entry: ${listed}${ONCE}` }] : doubts;
}

/** Tells whether a problem is news. A doubt that holds for one record often holds for every record of its file. */
export function newsFilter(): (problem: Problem) => boolean {
  const told = new Set<string>();
  return ({ file, cause }) => !cause.endsWith(ONCE) || told.size < told.add(`${file}\0${cause}`).size;
}
