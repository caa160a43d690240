import { group } from "d3-array";
import { type Message, threadMessage } from "../transcript/conversation.ts";
import { readContent } from "./content.ts";
import type { Fields } from "./fields.ts";
import { fieldsOf, isObject, labelOf, objectsOf } from "./fields.ts";
import { roleNamed } from "./roles.ts";

export interface TreeNode {
  id: string;
  parent: string | null;
}

/**
 * The messages from the root to `leaf`, with every other branch as a thread at its fork.
 * `read` gets nodes that follow one another without a fork.
 */
export function readTree<Node extends TreeNode>(
  nodes: Node[],
  leaf: string,
  read: (run: Node[]) => Message[],
): Message[] {
  const path = pathTo(nodes, leaf);
  const placed = new Set(path);
  const ids = new Set(nodes.map(({ id }) => id));
  const children = group(
    nodes.filter((node) => !placed.has(node)),
    ({ parent }) => (parent !== null && ids.has(parent) ? parent : null),
  );
  const branchesAt = (id: string | null): Message[] =>
    chainsFrom(children.get(id) ?? [], children).flatMap((chain) => abandoned(read(chain)));

  const stretches = [branchesAt(null)];
  let run: Node[] = [];
  for (const node of path) {
    run.push(node);
    if (!children.has(node.id)) continue;
    stretches.push(read(run), branchesAt(node.id));
    run = [];
  }
  return [...stretches.flat(), ...read(run)];
}

export function abandoned(messages: Message[]): Message[] {
  return messages.length > 0 ? [threadMessage("branch", "Abandoned branch", messages)] : [];
}

export function pathTo<Node extends TreeNode>(nodes: Node[], leaf: string): Node[] {
  const byId = new Map<string | null, Node>(nodes.map((node) => [node.id, node]));
  const path = new Set<Node>();
  for (let node = byId.get(leaf); node && !path.has(node); node = byId.get(node.parent)) path.add(node);
  return [...path].reverse();
}

/** Each chain follows the latest child. A fork inside a branch is one more chain, so threads never nest deeply. */
function chainsFrom<Node extends TreeNode>(starts: Node[], children: Map<string | null, Node[]>): Node[][] {
  const chains: Node[][] = [];
  const waiting = new Set(starts);
  for (const start of waiting) {
    const chain = new Set([start]);
    for (const node of chain) {
      const next = children.get(node.id) ?? [];
      for (const child of next.slice(0, -1)) waiting.add(child);
      for (const child of next.slice(-1)) chain.add(child);
    }
    chains.push([...chain]);
  }
  return chains;
}

const PARENTS = ["parent_id", "parent_message_id", "parent_uuid"];

export interface Linked extends TreeNode {
  entry: Fields;
}

/** Entries that name their parents, as nodes. */
export function linkedOf(entries: Fields[]): Linked[] {
  return entries.map((entry, at) => ({
    id: labelOf(entry.message_id, entry.uuid, entry.id) ?? `#${at}`,
    parent: labelOf(...PARENTS.map((name) => entry[name])),
    entry,
  }));
}

/** The line that leads to `current`, or else to the last entry that nothing goes on from. */
export function lineTo(nodes: Linked[], current?: unknown): Linked[] {
  const parents = new Set(nodes.map(({ parent }) => parent));
  const leaf = nodes.find(({ id }) => id === current) ?? nodes.findLast(({ id }) => !parents.has(id)) ?? nodes.at(-1);
  return leaf ? pathTo(nodes, leaf.id) : [];
}

export function readLinked(nodes: Linked[], read: (entries: Fields[]) => Message[], current?: unknown): Message[] {
  const leaf = lineTo(nodes, current).at(-1);
  return leaf ? readTree(nodes, leaf.id, (run) => read(run.map(({ entry }) => entry))) : [];
}

/** Puts each thread before the result of the call that it is listed under, or else at the end. */
export function withThreads(messages: Message[], threads: Map<unknown, Message[]>): Message[] {
  const placed = messages.flatMap((message) => {
    const own = threads.get(message.toolCallId) ?? [];
    threads.delete(message.toolCallId);
    return [...own, message];
  });
  return [...placed, ...[...threads.values()].flat()];
}

function usesTools({ tool_calls, content }: Fields): boolean {
  const { toolCalls, results } = readContent(content);
  return objectsOf(tool_calls).length + toolCalls.length + results.length > 0;
}

/** A flat list that holds every branch. Null where its links, if it has any, mean something else. */
export function treeOf(list: unknown[], read: (entries: Fields[]) => Message[]): Message[] | null {
  const last = fieldsOf(list.at(-1));
  if (!PARENTS.some((name) => last[name]) || !list.every(isObject)) return null;
  const nodes = linkedOf(list.map(fieldsOf));
  const roles = new Map(nodes.map(({ id, entry }) => [id as string | null, roleNamed(String(entry.role))]));
  const forks = [...group(nodes, ({ parent }) => (roles.has(parent) ? parent : null))].filter(
    ([, own]) => own.length > 1,
  );
  // Many apps link each reply to its prompt, or each result to its call, and nothing else.
  const linksPrompts = nodes.some(({ id, parent }) => roles.get(id) === "user" && roles.get(parent) === "assistant");
  const areRivals = ([parent, own]: (typeof forks)[number]): boolean =>
    own.every(
      ({ id, entry }) => roles.get(id) === roles.get(own[0]?.id ?? "") && roles.get(id) !== "tool" && !usesTools(entry),
    ) &&
    (linksPrompts || (parent !== null && own.length + 1 === nodes.length));
  return roles.size === nodes.length && forks.length > 0 && forks.every(areRivals) ? readLinked(nodes, read) : null;
}
