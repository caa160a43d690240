// OpenAI's Codex CLI, rollout files: https://github.com/openai/codex/blob/main/codex-rs/protocol/src/protocol.rs

import { group } from "d3-array";
import { type Message, threadMessage } from "../../../transcript/conversation.ts";
import { mainModel, wordOf } from "../../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf, metadataOf } from "../../fields.ts";
import type { Assembled, Draft, Format, Piece, Report } from "../../format.ts";
import type { Rollout } from "./bases.ts";
import { withBases } from "./bases.ts";
import { headerOf, isBareHeader, type Line, lineOf, parentOf } from "./lines.ts";
import { readRollout } from "./rollout.ts";

const LINE_TYPES = ["session_meta", "response_item", "event_msg", "turn_context", "compacted"];

export const codex: Format = {
  id: "codex",
  name: "Codex CLI",
  matches: (record) =>
    isObject(record.payload)
      ? LINE_TYPES.includes(wordOf(record.type))
      : record.record_type === "state" || isBareHeader(record),
  gather: { scope: "import", claimsFile: true, assemble },
  read,
};

/** A rollout is stored with those of its sub-agents, at any depth, after it. */
function assemble(pieces: Piece[], report: Report): Assembled[] {
  const files = [...group(pieces, ({ file }) => file).values()].flatMap(rolloutsOf);
  const rollouts = withBases(files, report);
  const ids = new Set(rollouts.map(({ header }) => labelOf(header.id)));
  const hostOf = ({ header }: Rollout): string | null => (ids.has(parentOf(header)) ? parentOf(header) : null);
  const children = group(rollouts, hostOf);
  const placed = new Set<Rollout>();
  return [...(children.get(null) ?? []), ...rollouts].flatMap((first) => {
    if (placed.has(first)) return [];
    const family = new Set([first]);
    for (const member of family) {
      placed.add(member);
      for (const child of children.get(labelOf(member.header.id) ?? "") ?? [])
        if (!placed.has(child)) family.add(child);
    }
    const own = [...family].map((rollout) => rollout.pieces);
    return [{ record: { rollouts: own.map((list) => list.map(({ value }) => value)) }, pieces: own.flat() }];
  });
}

/** A header with a new id starts another rollout, unless it is among the lines that a fork copied. */
function rolloutsOf(pieces: Piece[]): Rollout[] {
  const rollouts: Rollout[] = [];
  let own = new Set<unknown>();
  for (const piece of pieces) {
    const { type, payload } = lineOf(piece.value);
    const header = type === "session_meta" ? payload : undefined;
    if (rollouts.length === 0 || (header && !own.has(header.id))) {
      rollouts.push({ header: header ?? {}, pieces: [] });
      own = new Set();
    }
    if (header) own.add(header.id).add(header.forked_from_id).add(parentOf(header));
    rollouts.at(-1)?.pieces.push(piece);
  }
  return rollouts;
}

function read(record: Fields): Draft {
  const [lines = [], ...others] = listOf(record.rollouts, "rollouts").map((list) =>
    listOf(list, "rollout").map(lineOf),
  );
  const header = headerOf(lines);
  const contexts = lines.filter(({ type }) => type === "turn_context").map(({ payload }) => payload);
  const details = {
    version: header.cli_version,
    originator: header.originator,
    cwd: header.cwd,
    git_branch: fieldsOf(header.git).branch,
    effort: contexts.at(-1)?.effort,
    forked_from: header.forked_from_id,
    sub_agent_of: parentOf(header),
  };
  const children = group(others, (other) => parentOf(headerOf(other)));
  return {
    id: labelOf(header.id),
    model: mainModel(contexts.map(({ model }) => model)) ?? labelOf(header.model),
    metadata: metadataOf(details, []),
    messages: withSubAgents(lines, [], children),
  };
}

/** A sub-agent goes after the result that gives its id, or else at the end. */
function withSubAgents(lines: Line[], parent: Line[], children: Map<string | null, Line[][]>): Message[] {
  const id = labelOf(headerOf(lines).id);
  const waiting = new Map(children.get(id)?.map((child) => [labelOf(headerOf(child).id), child]));
  children.delete(id);
  const threadOf = (childId: string | null): Message[] => {
    const child = waiting.get(childId);
    waiting.delete(childId);
    const title = labelOf(headerOf(child ?? []).agent_nickname) ?? "Sub-agent";
    return child ? [threadMessage("sub-agent", title, withSubAgents(child, lines, children))] : [];
  };
  const messages = readRollout(withoutCopied(lines, parent)).flatMap((message) => {
    const spawned = message.role === "tool" && /"agent_id": ?"([^"]+)"/.exec(message.text)?.[1];
    return spawned ? [message, ...threadOf(spawned)] : message;
  });
  return [...messages, ...[...waiting.keys()].flatMap(threadOf)];
}

/** A sub-agent can start with a copy of its parent's lines, usage included. Its own prompt ends the copy. */
function withoutCopied(lines: Line[], parent: Line[]): Line[] {
  const parents = new Set(parent.map(({ payload }) => JSON.stringify(payload)));
  const isCopy = ({ payload }: Line): boolean => parents.size > 0 && parents.has(JSON.stringify(payload));
  const start = lines.findIndex((line) => wordOf(line.payload.role) === "user" && !isCopy(line));
  return lines.filter((line, at) => (start >= 0 && at >= start) || !isCopy(line));
}
