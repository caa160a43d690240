// Preference pairs, as Hugging Face's TRL has them: https://huggingface.co/docs/trl/dataset_formats

import { type Message, threadMessage } from "../../transcript/conversation.ts";
import { type Fields, fieldsOf, isObject, labelOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { otherReplies } from "../mapping/exchange.ts";
import { splitLabelled, splitOpenChat } from "../mapping/labelled.ts";
import { readMessages } from "../messages.ts";
import { readRunFields } from "../run-fields.ts";
import { isMessageList, listName } from "./bodies.ts";
import { readReply } from "./reply.ts";
import { REQUEST_CONTENT, readRequest } from "./request.ts";
import { isShareGptList, readShareGpt } from "./sharegpt.ts";

const USED = [
  "preferred_output",
  "non_preferred_output",
  "chosen",
  "rejected",
  "prompt",
  "question",
  "instruction",
  ...REQUEST_CONTENT,
];

/** Preference tuning, in the layouts of OpenAI, TRL, LLaMA-Factory and HH-RLHF. The rejected answer is a branch. */
export const preference: Format = {
  id: "preference",
  name: "Preference pairs",
  matches: (record) =>
    "preferred_output" in record ||
    ("rejected" in record &&
      (isMessageList(record.chosen) ||
        (Boolean(record.chosen) && typeof record.chosen !== "boolean" && hasPrompt(record)))),
  read(record, warn) {
    const chosen = readAnswer(record.preferred_output ?? record.chosen);
    const rejected = readAnswer(record.non_preferred_output ?? record.rejected);
    // Some sets repeat the prompt at the start of both answers.
    const prompt = chosen.some(({ role }) => role === "user") ? [] : readPrompt(record);
    const differs = chosen.findIndex(({ role, text }, at) => role !== rejected[at]?.role || text !== rejected[at].text);
    const own = rejected.slice(differs < 0 ? -1 : differs);
    const branch = own.length > 0 ? [threadMessage("branch", "Rejected answer", own)] : [];
    return { ...readRunFields(record, USED, warn), messages: [...prompt, ...chosen, ...branch] };
  },
};

function hasPrompt(record: Fields): boolean {
  const { chosen, rejected, prompt, question, instruction, conversations } = record;
  if (listName(record) !== undefined || isMessageList(prompt) || isShareGptList(conversations)) return true;
  // In a table of votes, `chosen` names a side or a model, beside the replies themselves.
  if (typeof chosen !== "string" || typeof rejected !== "string" || otherReplies(record).length > 1) return false;
  return typeof (prompt ?? question ?? instruction) === "string" || splitLabelled(chosen) !== null;
}

function readPrompt(record: Fields): Message[] {
  if (isShareGptList(record.conversations)) return readShareGpt(record.conversations, "conversations");
  if (isObject(record.input)) return readRequest(fieldsOf(record.input));
  const { prompt = record.question ?? record.instruction, system, input } = record;
  if (listName(record) || typeof prompt !== "string") return readRequest(record);
  const asked = [prompt, labelOf(input)].flatMap((content) => (content ? { role: "user", content } : []));
  return readRequest({ system, messages: splitOpenChat(prompt) ?? asked });
}

function readAnswer(value: unknown): Message[] {
  const transcript = typeof value === "string" ? splitLabelled(value) : null;
  if (transcript) return readMessages(transcript, "answer");
  const list = [value].flat();
  return isShareGptList(list) ? readShareGpt(list, "answer") : readReply(value);
}
