// Microsoft's Lost in Conversation simulator: https://github.com/microsoft/lost_in_conversation

import type { Message, SimulatorLog } from "../../transcript/conversation.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf, scoreOf, type Warn } from "../fields.ts";
import type { Format } from "../format.ts";
import { looksLikeMessage, readMessage } from "../messages.ts";
import { readRunFields } from "../run-fields.ts";

/** Entries that only trace the simulator's own loop. They stay in the source record. */
const BOOKKEEPING = new Set(["state_transition", "duplicate_shard_ignored", "conversation-completed"]);

/** The logs of "LLMs Get Lost In Multi-Turn Conversation" and of its forks. */
export const lostInConversation: Format = {
  id: "lost-in-conversation",
  name: "Lost in Conversation logs",
  matches: (record) =>
    "trace" in record && ("conv_type" in record || (Array.isArray(record.trace) && looksLikeMessage(record.trace[0]))),
  read(record, warn) {
    const messages = readTrace(listOf(record.trace, "trace"), warn);
    const lastMark = messages.findLast(({ log }) => log?.score !== undefined)?.log?.score;
    const run = readRunFields(record, ["trace"], warn);
    // A null score means the last mark, else the verdict, else 0: the run never answered.
    const score =
      record.score === null || record.score === undefined
        ? (lastMark ?? scoreOf(record, ["is_correct"], warn) ?? 0)
        : run.score;
    const mediated = messages.some((message) => message.role === "log" && message.name === "mediator_rewrite");
    return { ...run, score, messages, ...(mediated && { family: "other" }) };
  },
};

function readTrace(trace: unknown[], warn: Warn): Message[] {
  const messages: Message[] = [];
  let speaker: Message | undefined;
  let announced: string[] = [];
  const speakersLog = (): SimulatorLog => {
    if (speaker) speaker.log ??= {};
    return speaker?.log ?? {};
  };
  trace.forEach((entry, at) => {
    // Most entries are of this one type, and are passed over before any other work.
    if (isObject(entry) && entry.role === "log" && isObject(entry.content) && entry.content.type === "state_transition")
      return;
    const { role, content } = fieldsOf(entry);
    if (role !== "log" && String(role).toLowerCase() !== "log") {
      messages.push(...readMessage(entry, `trace[${at}]`));
      speaker = messages.at(-1);
      if (speaker?.role === "user" && announced.length > 0) {
        speakersLog().shards = announced;
        announced = [];
      }
      return;
    }
    const log = fieldsOf(content);
    const type = labelOf(log.type) ?? "log";
    if (type === "shard_revealed" || type === "hint_revealed") {
      // The original logs a shard after the user message that reveals it; snowball runs log it before.
      const shard = labelOf(log.shard_id, log.hint_id);
      if (shard === null || shard === "-1") return;
      if (speaker?.role === "user") speakersLog().shards = [...(speaker.log?.shards ?? []), shard];
      else announced.push(shard);
    } else if (type === "system-verification") {
      const responseType = labelOf(fieldsOf(log.response).response_type);
      if (responseType) speakersLog().responseType = responseType;
    } else if (type === "answer-evaluation") {
      const answer = labelOf(log.exact_answer, log.extracted_answer);
      const score = scoreOf(log, ["score", "is_correct"], warn);
      const marked = speakersLog();
      if (answer !== null) marked.answer = answer;
      if (score !== null) marked.score = score;
    } else if (!BOOKKEEPING.has(type)) {
      messages.push({ role: "log", name: type, text: isObject(content) ? entryText(log) : String(content) });
    }
  });
  return messages;
}

function entryText(entry: Fields): string {
  const names = Object.keys(entry).filter((name) => name !== "type" && name !== "turn");
  const prefix = (name: string): string => (names.length === 1 && name === "rewritten" ? "" : `${name}: `);
  return names.map((name) => prefix(name) + (labelOf(entry[name]) ?? JSON.stringify(entry[name]))).join(", ");
}
