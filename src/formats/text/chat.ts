// A chat that was copied or saved as text, with a label before each message.

import { logEntry } from "../entries.ts";
import { RecordError } from "../fields.ts";
import type { Format } from "../format.ts";
import { withoutHarness } from "../harnesses.ts";
import type { JsonValue } from "../json/pieces.ts";
import { readMessage } from "../messages.ts";
import { roleNamed } from "../roles.ts";
import { AIDER_START, readAider } from "./aider.ts";
import { chatIn } from "./labels.ts";

/** The field under which a chat's text is stored. */
const TEXT = "chat_text";

const RULE_AT_END = /(^|\n)(-{3,}|\*{3,}|_{3,}|={3,})$/;

export const textChat: Format = {
  id: "text-chat",
  name: "Chat as text",
  matches: (record) => typeof record[TEXT] === "string" && Object.keys(record).length === 1,
  read(record) {
    const text = String(record[TEXT]);
    if (AIDER_START.test(text)) return readAider(text);
    const chat = chatIn(text.split("\n"));
    if (!chat) throw new RecordError("the text has no labels for both the user and the assistant");
    const messages = chat.said.flatMap(({ role, name, lines }) => {
      const content = lines.join("\n").trim().replace(RULE_AT_END, "").trimEnd();
      return readMessage({ role, content, name: roleNamed(name) ? null : name });
    });
    const title = chat.heading.find((line) => /^(#|title:) /.test(line))?.replace(/^\S+ /, "");
    return {
      metadata: title ? { title } : {},
      messages: [...logEntry("heading", chat.heading.join("\n").trim()), ...withoutHarness(messages)],
    };
  },
};

/** Whether a text opens as a chat does: `surely` where its first line is a label, and no table's header. */
export function opensAsChat(head: string): "surely" | "perhaps" | null {
  if (AIDER_START.test(head.slice(0, 200))) return "surely";
  const chat = chatIn(head.split(/\r\n?|\n/, 5000));
  return chat && (chat.heading.join("").trim() === "" ? "surely" : "perhaps");
}

/** Aider appends each session to one file. */
export function* chatValues(written: string): Generator<JsonValue> {
  let line = 1;
  const whole = written.replace(/\r\n?/g, "\n");
  for (const text of AIDER_START.test(whole.slice(0, 200)) ? whole.split(/^(?=# aider chat started at )/m) : [whole]) {
    const value = { [TEXT]: text };
    const isSilent = text.trim() === "" || (AIDER_START.test(text) && !text.includes("\n#### "));
    if (!isSilent) yield { value, text: JSON.stringify(value), line };
    line += text.split("\n").length - 1;
  }
}
