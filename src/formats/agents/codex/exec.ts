// OpenAI's Codex CLI, `exec --json`: https://github.com/openai/codex/blob/main/codex-rs/exec/src/exec_events.rs

import type { Message } from "../../../transcript/conversation.ts";
import { readContent } from "../../content.ts";
import { logEntry, paragraphs, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf } from "../../fields.ts";
import type { Assembled, Draft, Format, Piece } from "../../format.ts";
import { readUsage, settleTokens, sinceLastTotal } from "../../usage.ts";

/** What `codex exec --json` prints. It holds neither the prompt nor the model. */
export const codexExec: Format = {
  id: "codex-exec",
  name: "Codex CLI",
  matches: ({ type, thread_id, item }) =>
    (type === "thread.started" && thread_id !== undefined) || (type === "item.completed" && isObject(item)),
  gather: { scope: "file", claimsFile: true, assemble },
  read,
};

/** A resumed thread starts again under its own id. */
function assemble(pieces: Piece[]): Assembled[] {
  const threads = new Map<unknown, Piece[]>();
  let id: unknown;
  for (const piece of pieces) {
    const event = fieldsOf(piece.value);
    if (event.type === "thread.started") id = event.thread_id;
    const own = threads.get(id) ?? [];
    threads.set(id, own);
    own.push(piece);
  }
  return [...threads.values()].map((own) => ({ record: { events: own.map(({ value }) => value) }, pieces: own }));
}

function read(record: Fields): Draft {
  const events = listOf(record.events, "events").map(fieldsOf);
  const turns: Message[][] = [];
  const spent = sinceLastTotal();
  // An item is written again as it progresses. Its last state counts, in the place of its first.
  let items = new Map<unknown, Fields>();
  const endTurn = (usage: Fields): void => {
    const messages = readTurn([...items.values()]);
    settleTokens(messages, spent(readUsage(usage)));
    turns.push(messages);
    items = new Map();
  };
  for (const event of events) {
    const item = fieldsOf(event.item);
    if (isObject(event.item)) items.set(item.id ?? event, item);
    else if (event.type === "error") items.set(event, event);
    else if (event.type === "turn.failed") items.set(event, { ...fieldsOf(event.error), type: "error" });
    else if (event.type === "turn.completed" || event.type === "turn.started") endTurn(fieldsOf(event.usage));
  }
  endTurn({});
  return { id: labelOf(events[0]?.thread_id), messages: turns.flat() };
}

function readTurn(items: Fields[]): Message[] {
  const messages: Message[] = [];
  let reasoning = "";
  for (const item of items) {
    const type = wordOf(item.type ?? item.item_type);
    if (type === "reasoning") reasoning = paragraphs(reasoning, item.text);
    else if (type === "error") messages.push(...logEntry("error", labelOf(item.message) ?? ""));
    else {
      const [reply, ...results] = readItem(type, item);
      messages.push({ ...reply, ...(reasoning && { reasoning }) }, ...results);
      reasoning = "";
    }
  }
  return reasoning ? [...messages, { role: "assistant", text: "", reasoning }] : messages;
}

function readItem(type: string, item: Fields): [Message, ...Message[]] {
  if (typeof item.text === "string") return [{ role: "assistant", text: item.text }];
  const { id: _id, type: _type, status, aggregated_output, exit_code: _code, result, error, ...input } = item;
  const name = labelOf(item.tool) ?? type;
  const call: Message = {
    role: "assistant",
    text: "",
    toolCalls: [{ name, arguments: JSON.stringify(item.arguments ?? input) }],
  };
  if (status === "in_progress") return [call];
  const { text } = readContent(aggregated_output ?? fieldsOf(error).message ?? fieldsOf(result).content);
  return [call, { role: "tool", name, text, ...(status !== undefined && { isError: status !== "completed" }) }];
}
