import type { Message, Thread, ToolCall } from "../../transcript/conversation.ts";
import type { Part } from "../grammar/condition.ts";

/** One text that a search reads. `other` is all that only a search of any text reads. */
export interface Passage {
  part: Exclude<Part, "text"> | "other";
  text: string;
  /** What holds the text: a call holds its name and arguments, and a message all else. */
  owner: Message | ToolCall;
  /** The message that it is in, or whose thread it is in, by its index in the conversation. */
  message: number;
  /** Its place among the conversation's passages. */
  order: number;
}

/**
 * In order. The roles are those of the conversation itself, since a sub-agent's "user" is the assistant. A sub-agent's
 * calls count as the assistant's, and an abandoned branch counts for nothing.
 */
export function passagesOf(messages: Message[]): Passage[] {
  const passages: Passage[] = [];
  const add = (part: Passage["part"], text: string, owner: Passage["owner"], message: number): void => {
    if (text) passages.push({ part, text, owner, message, order: passages.length });
  };
  const read = (message: Message, at: number, within?: Thread["kind"]): void => {
    const { role, text, reasoning, toolCalls, thread } = message;
    const counts = within !== "branch";
    if (reasoning) add(within ? "other" : "reasoning", reasoning, message, at);
    add(role === "tool" ? (counts ? "result" : "other") : within || role === "log" ? "other" : role, text, message, at);
    const isOwn = counts && role === "assistant";
    for (const call of toolCalls ?? []) {
      add(isOwn ? "tool" : "other", call.name, call, at);
      add(isOwn ? "args" : "other", call.arguments, call, at);
    }
    for (const inner of thread?.messages ?? []) read(inner, at, counts ? thread?.kind : within);
  };
  for (const [at, message] of messages.entries()) read(message, at);
  return passages;
}

/** Arguments and results stay as written, and Python writes `é` there as `\u00e9`. Nothing where there is no other spelling. */
export function unescaped({ part, owner, text }: Passage): string | undefined {
  if ((part !== "result" && !("arguments" in owner)) || !text.includes("\\")) return undefined;
  return text.replace(ESCAPE, (one) => JSON.parse(`"${one}"`));
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** Gives a function that turns rising places in the unescaped text into places in the text as written. */
export function writtenPlaces(written: string): (place: number) => number {
  const escapes = [...written.matchAll(ESCAPE)];
  let [next, shift] = [0, 0];
  return (place) => {
    for (let one = escapes[next]; one && one.index < place + shift; one = escapes[++next]) shift += one[0].length - 1;
    return place + shift;
  };
}
