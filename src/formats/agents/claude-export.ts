// Anthropic's Claude.ai data export, which has no published schema: https://support.claude.com/en/articles/9450526

import type { Message } from "../../transcript/conversation.ts";
import { readTree } from "../branches.ts";
import { readContent } from "../content.ts";
import { logEntry, stamped, wordOf } from "../entries.ts";
import { type Fields, fieldsOf, labelOf, listOf, metadataOf, objectsOf, RecordError } from "../fields.ts";
import type { Draft, Format } from "../format.ts";
import { readMessage } from "../messages.ts";
import { sortParts } from "../part-dialects.ts";

export const claudeExport: Format = {
  id: "claude-export",
  name: "Claude.ai export",
  matches: ({ chat_messages: list, uuid }) =>
    Array.isArray(list) &&
    (list.length === 0 ? uuid !== undefined : "sender" in fieldsOf(list[0]) && uuid !== undefined),
  read,
};

function read(record: Fields): Draft {
  const entries = listOf(record.chat_messages, "chat_messages").map(fieldsOf);
  const ids = entries.map(({ uuid }, at) => labelOf(uuid) ?? String(at));
  // Older exports have no links, and hold one branch.
  const known = new Set<unknown>(ids);
  const linked = entries.some((entry) => known.has(entry.parent_message_uuid));
  const nodes = entries.map((entry, at) => ({
    id: ids[at] ?? "",
    parent: labelOf(linked && entry.parent_message_uuid, ids[at - 1]),
    entry,
  }));
  const leaf = ids.find((id) => id === record.current_leaf_message_uuid) ?? ids.at(-1);
  if (!leaf) throw new RecordError('"chat_messages" holds no messages');
  return {
    id: labelOf(record.uuid),
    model: labelOf(record.model),
    metadata: metadataOf({ title: record.name, created: record.created_at }, []),
    messages: readTree(nodes, leaf, (run) => run.flatMap(({ entry }) => stamped(readEntry(entry), entry.created_at))),
  };
}

function readEntry(entry: Fields): Message[] {
  const blocks = objectsOf(entry.content);
  if (wordOf(entry.sender) === "assistant")
    return readMessage({ role: "assistant", content: blocks.length > 0 ? blocks : entry.text });
  const uploads = objectsOf(entry.attachments);
  const attachments = [
    ...new Set([...uploads, ...objectsOf(entry.files)].map((file) => labelOf(file.file_name) ?? "file")),
  ];
  const text = readContent(sortParts(blocks).parts).text || readContent(entry.text).text;
  return [
    ...uploads.flatMap((file) => logEntry("attached text", labelOf(file.extracted_content) ?? "")),
    { role: "user", text, ...(attachments.length > 0 && { attachments }) },
  ];
}
