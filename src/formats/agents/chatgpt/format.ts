// OpenAI's ChatGPT data export, which has no published schema: https://help.openai.com/en/articles/7260999

import { greatest } from "d3-array";
import { pathTo, readTree, type TreeNode } from "../../branches.ts";
import { mainModel } from "../../entries.ts";
import { factsMetadata } from "../../facts-metadata.ts";
import {
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  metadataOf,
  numberOf,
  objectsOf,
  RecordError,
  type Warn,
} from "../../fields.ts";
import type { Draft, Format } from "../../format.ts";
import { readRun, timeOf } from "./messages.ts";

interface Node extends TreeNode {
  message: Fields | null;
}

export const chatGpt: Format = {
  id: "chatgpt-export",
  name: "ChatGPT export",
  matches: (record) =>
    "mapping" in record && ("current_node" in record || "create_time" in record || "title" in record),
  read,
};

function read(record: Fields, warn: Warn): Draft {
  const nodes = nodesOf(record.mapping);
  const current = nodes.find(({ id }) => id === labelOf(record.current_node));
  const leaf = current ?? latestLeaf(nodes);
  if (!leaf) throw new RecordError('"mapping" holds no messages');
  if (!current && record.current_node) warn('"current_node" is not in "mapping", so the latest branch was read');
  const path = pathTo(nodes, leaf.id);
  if (path[0]?.parent && path.length < nodes.length) {
    warn(`the message ${path[0].parent} is missing or out of place, so what came before it is set aside`);
  }
  const thumbs = new Map(objectsOf(record.message_feedback).map((entry) => [entry.id, entry]));
  const { title, gizmo_id, is_archived, default_model_slug } = record;
  const models = path.map(({ message }) => fieldsOf(message?.metadata).model_slug);
  const facts = factsMetadata({ requested: labelOf(default_model_slug), answeredBy: models });
  return {
    id: labelOf(record.conversation_id, record.id),
    model: mainModel(models) ?? labelOf(default_model_slug),
    metadata: { ...metadataOf({ title, created: timeOf(record.create_time), gizmo_id, is_archived }, []), ...facts },
    messages: readTree(nodes, leaf.id, (run) =>
      readRun(
        run.flatMap(({ message }) => (message ? [message] : [])),
        thumbs,
      ),
    ),
  };
}

function nodesOf(mapping: unknown): Node[] {
  if (!isObject(mapping)) throw new RecordError('"mapping" should be an object of messages by id');
  return Object.entries(mapping).map(([key, value]) => {
    const { id, parent, message } = fieldsOf(value);
    return { id: labelOf(id) ?? key, parent: labelOf(parent), message: isObject(message) ? fieldsOf(message) : null };
  });
}

function latestLeaf(nodes: Node[]): Node | undefined {
  const parents = new Set(nodes.map(({ parent }) => parent));
  const leaves = nodes.filter(({ id }) => !parents.has(id));
  return greatest(leaves.reverse(), ({ message }) => numberOf(message?.create_time) ?? 0);
}
