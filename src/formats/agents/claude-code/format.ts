// Anthropic's Claude Code, whose session files have no published schema: https://github.com/anthropics/claude-code
// Give a session with its `agent-*.jsonl` files, or what `claude -p --verbose --output-format stream-json` prints. That
// has no prompt, so it reads as one turn.

import { sum } from "d3-array";
import { mainModel, wordOf } from "../../entries.ts";
import { factsMetadata } from "../../facts-metadata.ts";
import { type Fields, fieldsOf, isObject, labelOf, listOf, metadataOf, numberOf } from "../../fields.ts";
import type { Draft, Format } from "../../format.ts";
import { BOOKKEEPING, isSaid, SYNTHETIC } from "./line.ts";
import { assembleSessions } from "./sessions.ts";
import { isSidechain, withSubAgents } from "./sub-agents.ts";
import { readThread } from "./thread.ts";

export const claudeCode: Format = {
  id: "claude-code",
  name: "Claude Code",
  matches,
  gather: { scope: "import", claimsFile: true, assemble: assembleSessions },
  read,
};

function matches(record: Fields): boolean {
  if (typeof record.type !== "string") return false;
  if ("is_sidechain" in record || "leaf_uuid" in record || "is_snapshot_update" in record) return true;
  if (isSaid(record)) {
    return isObject(record.message) && ("session_id" in record || "parent_uuid" in record || "uuid" in record);
  }
  const type = wordOf(record.type);
  if (!("session_id" in record)) return false;
  if (type === "system" || type === "result") return "subtype" in record;
  return type === "queue-operation" || (BOOKKEEPING.has(type) && "uuid" in record);
}

function read(record: Fields): Draft {
  const lines = withoutRepeats(listOf(record.lines, "lines").map(fieldsOf));
  const said = lines.filter(isSaid);
  const agent = said.every(isSidechain) ? said[0] : undefined;
  const own = agent ? lines : lines.filter((line) => !isSidechain(line));
  const latest = (name: string): unknown => own.findLast((line) => line[name] !== undefined)?.[name];
  const models = own.map((line) => fieldsOf(line.message).model).filter((model) => model !== SYNTHETIC);
  const session = labelOf(own.findLast(isSaid)?.session_id, latest("session_id"));
  const details = {
    title: latest("custom_title") ?? latest("ai_title"),
    version: latest("version") ?? latest("claude_code_version"),
    cwd: latest("cwd"),
    git_branch: latest("git_branch"),
    total_cost_usd: latest("total_cost_usd"),
    sub_agent_of: agent && session,
  };
  // Only the stream that `--output-format stream-json` prints has these lines. A `result` closes each prompt.
  const start = own.find((line) => line.subtype === "init");
  const results = own.filter((line) => wordOf(line.type) === "result");
  const facts = factsMetadata({
    requested: labelOf(start?.model),
    answeredBy: models,
    seconds: sum(results, (line) => numberOf(line.duration_ms)) / 1000,
    tools: [start?.tools],
  });
  return {
    id: labelOf(agent?.agent_id, session),
    model: mainModel(models) ?? labelOf(latest("model")),
    metadata: { ...metadataOf(details, []), ...facts },
    messages: agent ? readThread(own) : withSubAgents(readThread(own), lines),
  };
}

/** A resumed session writes earlier lines again under their uuids. A compaction can under new ones, at the old times. */
function withoutRepeats(lines: Fields[]): Fields[] {
  const originals = new Map<unknown, unknown>();
  const byContent = new Map<string, unknown>();
  return lines.flatMap((line) => {
    if (!line.uuid) return [line];
    if (originals.has(line.uuid)) return [];
    const parent = originals.get(line.parent_uuid) ?? line.parent_uuid;
    const said = line.timestamp && parent && isSaid(line) ? fieldsOf(line.message).content : undefined;
    const content = JSON.stringify(said ? [parent, line.timestamp, said] : line.uuid);
    const original = byContent.get(content) ?? line.uuid;
    byContent.set(content, original);
    originals.set(line.uuid, original);
    return original === line.uuid ? [{ ...line, parent_uuid: parent }] : [];
  });
}
