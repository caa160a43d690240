import type { Message } from "../../../transcript/conversation.ts";
import { logEntry, paragraphs, stamped, wordOf } from "../../entries.ts";
import { feedbackOf } from "../../expectation.ts";
import { type Fields, fieldsOf, labelOf, numberOf } from "../../fields.ts";
import { tryParseJson } from "../../json/parse.ts";
import { attachmentsOf, textOf, withoutMarkers } from "./content.ts";

/** Reasoning and the empty message that opens a reply join the step after them. One call's outputs are one result. */
export function readRun(entries: Fields[], thumbs: Map<unknown, Fields>): Message[] {
  const messages: Message[] = [];
  const read = (entry: Fields): Message[] =>
    stamped(readEntry(entry), timeOf(entry.create_time)).map((message) => rated(message, thumbs.get(entry.id)));
  for (const message of entries.flatMap(read)) {
    const last = messages.at(-1);
    if (last && isPrelude(last) && message.role === "assistant") {
      const reasoning = paragraphs(last.reasoning, message.reasoning);
      Object.assign(last, message, reasoning && { reasoning });
    } else if (last?.role === "tool" && message.role === "tool" && last.name === message.name) {
      last.text = paragraphs(last.text, message.text);
      if (message.attachments) last.attachments = [...(last.attachments ?? []), ...message.attachments];
      if (message.isError) last.isError = true;
    } else messages.push(message);
  }
  return messages;
}

/** A thumb's `content` is JSON text that holds the user's comment and tags. */
function rated(message: Message, thumb?: Fields): Message {
  if (!thumb || message.role !== "assistant") return message;
  const { text, tags } = fieldsOf(typeof thumb.content === "string" ? tryParseJson(thumb.content) : thumb.content);
  const feedback = feedbackOf({
    rating: thumb.rating,
    comment: labelOf(text, Array.isArray(tags) ? tags.join(", ") : null),
  });
  return feedback ? { ...message, feedback } : message;
}

function isPrelude({ role, text, toolCalls, attachments }: Message): boolean {
  return role === "assistant" && text === "" && !toolCalls && !attachments;
}

function readEntry(entry: Fields): Message[] {
  const author = fieldsOf(entry.author);
  const content = fieldsOf(entry.content);
  const metadata = fieldsOf(entry.metadata);
  const role = wordOf(author.role);
  const type = wordOf(content.content_type);
  const text = entry.content ? textOf(content) : "";
  const attachments = attachmentsOf(content, metadata);
  const said = { text, ...(attachments.length > 0 && { attachments }) };
  const recipient = labelOf(entry.recipient) ?? "all";

  if (type.endsWith("editable_context")) return logEntry("context", text);
  if (type === "reasoning_recap") return [];
  // The o1 models' thinking is written as the output of a tool.
  if (type === "thoughts" || (role === "tool" && metadata.initial_text && metadata.finished_text)) {
    return [{ role: "assistant", text: "", ...(text && { reasoning: text }) }];
  }
  if (role === "tool") {
    const name = labelOf(author.name);
    const failed = type === "system_error" || wordOf(fieldsOf(metadata.aggregate_result).status).startsWith("failed");
    return [{ role, ...said, ...(name && { name }), ...(failed && { isError: true }) }];
  }
  if (role === "assistant" && recipient !== "all") {
    return [{ role, text: "", toolCalls: [{ name: recipient, arguments: text }] }];
  }
  if (role === "system" && text !== "") return [{ role, text }];
  if (role === "system" || metadata.is_visually_hidden_from_conversation === true) {
    const custom = fieldsOf(metadata.user_context_message_data);
    return logEntry("context", text || paragraphs(custom.about_user_message, custom.about_model_message));
  }
  if (role === "user") return [{ role, ...said }];
  if (role !== "assistant" || type === "system_error")
    return logEntry(type === "system_error" ? "error" : role || "message", text);
  return [{ role, ...said, text: withoutMarkers(text, metadata) }];
}

export function timeOf(seconds: unknown): string | null {
  return new Date((numberOf(seconds) ?? Number.NaN) * 1000).toJSON();
}
