// Open WebUI: https://docs.openwebui.com/features/chat-features/data-controls/import-export
// LibreChat: https://github.com/danny-avila/LibreChat/blob/main/client/src/hooks/Conversations/useExportConversation.ts
// Mastra: https://mastra.ai/reference/memory/recall
// Google's AI Studio saves prompts to Drive, with no published schema.

import { sort } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { momentOf } from "../../transcript/run-facts.ts";
import { readItems } from "../api/response-items.ts";
import { lineTo, linkedOf, readLinked } from "../branches.ts";
import { errorIn } from "../calls.ts";
import { readSystem } from "../content.ts";
import { joinSteps, logEntry, mainModel, modelIn, wordOf } from "../entries.ts";
import { feedbackOf } from "../expectation.ts";
import { asText, type Fields, fieldsOf, isObject, labelOf, numberOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { readUsage, tokensOf } from "../usage.ts";
import { type App, failedReply, type Reading, readEntries } from "./app.ts";

function readChat(entries: Fields[], read: (entry: Fields, where: string) => Message[], current?: unknown): Reading {
  const nodes = linkedOf(entries);
  // The rows of a query can come without their links.
  if (nodes.every(({ parent }) => parent === null)) return { messages: readEntries(inTimeOrder(entries), read) };
  return {
    model: mainModel(lineTo(nodes, current).map(({ entry }) => modelIn(entry))),
    messages: readLinked(nodes, (run) => readEntries(run, read), current),
  };
}

function inTimeOrder(entries: Fields[]): Fields[] {
  const times = new Map(entries.map((entry) => [entry, momentOf(entry.created_at)]));
  return [...times.values()].includes(null) ? entries : sort(entries, (entry) => times.get(entry));
}

function withFiles(messages: Message[], files: unknown): Message[] {
  const attachments = objectsOf(files).map(({ type }) => (wordOf(type).startsWith("image") ? "image" : "file"));
  return messages.map((message) => (message.role === "user" && attachments[0] ? { ...message, attachments } : message));
}

export const openWebUi: App = {
  id: "open-webui",
  name: "Open WebUI",
  entriesIn({ history }) {
    const { messages } = fieldsOf(history);
    return (
      isObject(messages) &&
      ("current_id" in fieldsOf(history) || "parent_id" in fieldsOf(Object.values(messages)[0])) &&
      Object.entries(messages).map(([id, one]) => ({ id, ...fieldsOf(one) }))
    );
  },
  read(entries, { history, params, system, meta, tags }) {
    // A status that arrived for a deleted message leaves an entry with no role.
    const said = entries.filter(({ role }) => role);
    const { model, messages } = readChat(said, readOpenWebUiMessage, fieldsOf(history).current_id);
    const named = [fieldsOf(meta).tags ?? tags ?? []].flat().map((tag) => labelOf(tag, fieldsOf(tag).name));
    // A mapping finds the model only in a chat of one reply, and labels made under it must stay with the chat.
    const isKeyed = said.filter(({ role }) => role === "assistant").length === 1;
    return {
      ...(isKeyed ? { model } : { modelOfReplies: model }),
      details: { tags: named.join(", ") },
      messages: [...readSystem(fieldsOf(params).system ?? system), ...messages],
    };
  },
};

function readOpenWebUiMessage(
  { role, content, output, usage, info, annotation, error, files }: Fields,
  where: string,
): Message[] {
  // Later versions keep a reply as Responses items, with some of their own among them.
  const items = objectsOf(output).flatMap((item) => {
    if (item.type === "open_webui:code_interpreter") return { ...item, type: "code_interpreter_call" };
    return wordOf(item.type).startsWith("open_webui:") ? [] : item;
  });
  const messages = items.length > 0 ? readItems(items, where) : readMessage({ role, content }, where);
  const { rating, comment, reason } = fieldsOf(annotation);
  // Its thumbs are 1 and -1, and no marks on a scale.
  const feedback = feedbackOf({ rating: rating ? Number(rating) > 0 : null, comment: labelOf(comment, reason) });
  const reply = messages.findLast((message) => message.role === "assistant");
  if (reply) Object.assign(reply, readUsage(usage ?? info), feedback && { feedback });
  const failure = fieldsOf(error).content;
  return [
    ...withFiles(messages, files),
    ...logEntry("error", labelOf(failure, fieldsOf(failure).message, errorIn({ error }))),
  ];
}

export const libreChat: App = {
  id: "librechat",
  name: "LibreChat",
  isEntry: (entry) => "is_created_by_user" in entry && "message_id" in entry,
  log: "file",
  sessionOf: (entry) => entry.conversation_id,
  read(entries, { options }) {
    const withChildren = (entry: Fields): Fields[] => [entry, ...objectsOf(entry.children).flatMap(withChildren)];
    const { model, messages } = readChat(entries.flatMap(withChildren), readLibreChatMessage);
    const settings = fieldsOf(options);
    return { model: model ?? labelOf(settings.model), messages: [...readSystem(settings.prompt_prefix), ...messages] };
  },
};

function readLibreChatMessage({
  is_created_by_user,
  text,
  content,
  error,
  feedback,
  files,
  token_count,
}: Fields): Message[] {
  // In its CSV export every value is text.
  const isSet = (flag: unknown): boolean => String(flag).toLowerCase() === "true";
  const said = objectsOf(content).length > 0 ? content : (text ?? "");
  if (isSet(is_created_by_user)) return withFiles(readMessage({ role: "user", content: said }), files);
  if (isSet(error) && said === text) return failedReply(labelOf(text));
  return readMessage({ role: "assistant", content: said, feedback, usage: { output: token_count } });
}

export const mastra: App = {
  id: "mastra",
  name: "Mastra",
  isEntry: ({ role, thread_id, content }) => Boolean(role && thread_id) && numberOf(fieldsOf(content).format) === 2,
  sessionOf: (entry) => entry.thread_id,
  read(entries) {
    return {
      model: mainModel(entries.map(({ content }) => modelIn(fieldsOf(fieldsOf(content).metadata)))),
      details: { resource_id: entries[0]?.resource_id },
      // Its storage lists a thread newest first unless asked otherwise.
      messages: readEntries(inTimeOrder(entries), readMessage),
    };
  },
};

export const aiStudio: App = {
  id: "ai-studio",
  name: "Google AI Studio",
  entriesIn: ({ chunked_prompt }) => isObject(chunked_prompt) && (fieldsOf(chunked_prompt).chunks ?? []),
  read: (chunks, { run_settings, system_instruction }) => ({
    model: labelOf(fieldsOf(run_settings).model)?.replace(/^models\//, ""),
    details: { temperature: fieldsOf(run_settings).temperature, finish_reason: chunks.at(-1)?.finish_reason },
    messages: [
      ...readSystem(fieldsOf(system_instruction).text ?? fieldsOf(system_instruction).parts),
      ...joinSteps(readEntries(chunks, readChunk)),
    ],
  }),
};

/** Parts that a chunk can hold in fields of its own. */
const CHUNK_PARTS = ["executable_code", "code_execution_result", "inline_data", "file_data"];

function readChunk(chunk: Fields, where: string): Message[] {
  const { role, text = "", is_thought, error_message, token_count } = chunk;
  const parts = objectsOf(chunk.parts);
  const beside = Object.keys(chunk).flatMap((name): Fields | Fields[] => {
    const type = /^(?:drive|inline|youtube)_(image|audio|video|document|file)$/.exec(name)?.[1];
    if (type) return { type };
    return CHUNK_PARTS.includes(name) && chunk[name] && !parts.some((part) => part[name])
      ? { [name]: chunk[name] }
      : [];
  });
  // `parts` is the text again, as it was streamed. Only they tell where thoughts and calls came in it.
  const others = parts.filter((part) => !("text" in part));
  const isMixed = others.length > 0 || (!is_thought && parts.some(({ thought }) => thought));
  const content: Fields[] = [];
  for (const part of others.length < parts.length && (isMixed || !text) ? parts : [{ text }, ...others]) {
    const [last, type] = [content.at(-1), is_thought || part.thought ? "reasoning" : "text"];
    if (!("text" in part)) content.push(part);
    else if (last?.type === type) last.text = asText(last.text) + asText(part.text);
    else content.push({ type, text: part.text });
  }
  const messages = readMessage({ role, content: [...content, ...beside] }, where);
  if (messages[0]?.role === "assistant") Object.assign(messages[0], tokensOf(undefined, numberOf(token_count)));
  return [...messages, ...logEntry("error", labelOf(error_message))];
}
