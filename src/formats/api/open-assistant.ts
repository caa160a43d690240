// LAION's OpenAssistant: https://github.com/LAION-AI/Open-Assistant/blob/main/oasst-data/README.md

import { group, least } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { readTree } from "../branches.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf, metadataOf, numberOf, RecordError } from "../fields.ts";
import type { Format } from "../format.ts";
import { readMessage } from "../messages.ts";

interface Node {
  id: string;
  parent: string | null;
  message: Fields;
}

/** A tree of messages, on one line or a message to a line. The best-ranked reply goes on, and the others are branches. */
export const openAssistant: Format = {
  id: "open-assistant",
  name: "OpenAssistant",
  matches: (record) => "message_tree_id" in record && ("message_id" in record || isObject(record.prompt)),
  gather: {
    scope: "file",
    assemble: (pieces) =>
      [...group(pieces, ({ value }) => fieldsOf(value).message_tree_id)].map(([message_tree_id, own]) => ({
        record: { message_tree_id, lines: own.map(({ value }) => value) },
        pieces: own,
      })),
  },
  read(record) {
    const nodes = listOf(record.lines, "lines")
      .map(fieldsOf)
      .flatMap((line) =>
        isObject(line.prompt) ? nodesUnder(line.prompt, null) : nodeOf(line, labelOf(line.parent_id)),
      );
    const children = group(nodes, ({ parent }) => parent);
    const [root] = children.get(null) ?? [];
    if (!root) throw new RecordError("the tree's first message is missing");
    const best = (parent: Node): Node | undefined =>
      least(children.get(parent.id) ?? [], ({ message }) => numberOf(message.rank) ?? Number.MAX_VALUE);
    const line = new Set([root]);
    for (const node of line) line.add(best(node) ?? node);
    const read = (run: Node[]): Message[] =>
      run.flatMap(({ id, message: { role, text } }) => readMessage({ role, content: text }, `message ${id}`));
    return {
      id: labelOf(record.message_tree_id),
      metadata: metadataOf({ lang: root.message.lang }, []),
      messages: readTree(nodes, [...line].at(-1)?.id ?? root.id, read),
    };
  },
};

function nodeOf(message: Fields, parent: string | null): Node {
  const id = labelOf(message.message_id);
  if (id === null) throw new RecordError('a message of the tree has no "message_id"');
  return { id, parent, message };
}

function nodesUnder(written: unknown, parent: string | null): Node[] {
  const node = nodeOf(fieldsOf(written), parent);
  return [node, ...listOf(node.message.replies ?? [], "replies").flatMap((reply) => nodesUnder(reply, node.id))];
}
