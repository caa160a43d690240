// ShareGPT, as LLaMA-Factory describes it: https://github.com/hiyouga/LLaMA-Factory/blob/main/data/README.md

import type { Message } from "../../transcript/conversation.ts";
import { asText, type Fields, fieldsOf, labelOf, listOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { tryParseJson } from "../json/parse.ts";
import { readEach, readMessage } from "../messages.ts";
import { reasoningBeside } from "../reasoning.ts";
import { roleNamed } from "../roles.ts";
import { readRunFields } from "../run-fields.ts";

/** `items` is the name in ShareGPT's own export. */
const LIST_NAMES = ["conversations", "conversation", "messages", "items"];
const CALL = /^(function|tool)[-_]?calls?$/i;

export const shareGpt: Format = {
  id: "sharegpt",
  name: "ShareGPT",
  matches: (record) => nameOfList(record) !== undefined,
  read(record, warn) {
    const name = nameOfList(record) ?? "conversations";
    const messages = readShareGpt(parsed(record[name]), name);
    const system = labelOf(record.system, record.system_prompt);
    if (system && messages[0]?.role !== "system") messages.unshift({ role: "system", text: system });
    return { ...readRunFields(record, [name, "system", "system_prompt", "tools"], warn), messages };
  },
};

function nameOfList(record: Fields): string | undefined {
  return LIST_NAMES.find((name) => {
    const list = parsed(record[name]);
    if (!isShareGptList(list)) return false;
    // Under the other names, `from` may be the sender of a mail or the start of a period.
    return name.startsWith("conversation") || roleNamed(String(fieldsOf(list[0]).from)) !== undefined;
  });
}

/** Data frames export a nested column as a JSON string. */
function parsed(list: unknown): unknown {
  return typeof list === "string" && /"from"/i.test(list) ? tryParseJson(list) : list;
}

export function isShareGptList(list: unknown): list is unknown[] {
  if (!Array.isArray(list)) return false;
  const first = fieldsOf(list[0]);
  return !("role" in first) && ("from" in first || ("human" in first && "assistant" in first));
}

export function readShareGpt(list: unknown, name: string): Message[] {
  return readEach(listOf(list, name), name, (entry, where) =>
    asChat(fieldsOf(entry)).flatMap((message) => readMessage(message, where)),
  );
}

function asChat({ from, ...rest }: Fields): Fields[] {
  if (from === undefined && "human" in rest) {
    return [
      { role: "user", content: rest.human },
      { role: "assistant", content: rest.assistant },
    ];
  }
  // Where an entry has both, `text` is a plain copy of `value`.
  const content = rest.value ?? rest.content ?? rest.text;
  if (CALL.test(String(from)))
    return [
      {
        role: "assistant",
        reasoning: reasoningBeside(rest),
        tool_calls: [tryParseJson(asText(content)) ?? content].flat(),
      },
    ];
  return [{ ...rest, role: from, ...(content !== undefined && { content }) }];
}
