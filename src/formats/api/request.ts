import type { Message } from "../../transcript/conversation.ts";
import { readContent } from "../content.ts";
import { type Fields, fieldsOf, isObject } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";
import { isItem, readMessage, readMessages } from "../messages.ts";
import { isMessageList, listName } from "./bodies.ts";
import { readItems } from "./response-items.ts";

const PROMPT_NAMES = [
  "input",
  "prompt",
  "request",
  "question",
  "query",
  "instruction",
  "user_message",
  "user_input",
  "user_prompt",
];
const REPLY_LISTS = ["output", "response", "content", "instructions", "chunks"];
/** The fields of a request that become messages, or are too long to filter by. */
export const REQUEST_CONTENT = [
  ...["messages", "contents", "input", "system", "instructions", "system_instruction"],
  ...["tools", "functions", "tool_config"],
];

/** What was sent to the model, for any API. Nothing where the record holds a response alone. */
export function readRequest(request: Fields): Message[] {
  const said = readSaid(request);
  const name = said.length > 0 && listName(request) ? "system" : "instructions";
  const loose = said[0]?.role === "system" ? undefined : request.system_prompt;
  const gemini = request.system_instruction ?? fieldsOf(request.config).system_instruction;
  const system = request[name] ?? loose ?? fieldsOf(gemini).parts ?? gemini;
  if (isMessageList(system)) return [...readItems(system, name), ...said];
  return system ? [{ role: "system", text: readContent(system).text }, ...said] : said;
}

function readSaid(request: Fields): Message[] {
  const name = listName(request);
  if (name) return readList(request[name], name);
  if (request.contents) {
    return [request.contents].flat().flatMap((entry, at) => {
      const fields = isObject(entry) ? fieldsOf(entry) : { parts: entry };
      return readMessage({ ...fields, role: fields.role ?? "user" }, `contents[${at}]`);
    });
  }
  for (const field of PROMPT_NAMES) {
    const prompt = request[field];
    if (isMessageList(prompt)) return readItems(prompt, field);
    if (typeof prompt === "string") return [{ role: "user", text: prompt }];
  }
  const list = Object.keys(request).find((field) => !REPLY_LISTS.includes(field) && isMessageList(request[field]));
  return list ? readItems(request[list], list) : [];
}

function readList(value: unknown, name: string): Message[] {
  // Data frames export a nested column as a JSON string.
  const list = typeof value === "string" ? (tryParseJson(value) ?? value) : value;
  if (list === null || (Array.isArray(list) && list.length === 0)) return [];
  return Array.isArray(list) && list.some(isItem) ? readItems(list, name) : readMessages(list, name);
}
