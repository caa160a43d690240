// OpenCode, and Kilo's command line, which is a fork of it: https://opencode.ai/docs/cli/#export

import { group, sum } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { abandoned } from "../branches.ts";
import { readContent } from "../content.ts";
import { logEntry, mainModel } from "../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, numberOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { addTokens, readUsage } from "../usage.ts";
import { type App, readEntries } from "./app.ts";

const isSession = ({ id, time, title }: Fields): boolean =>
  isObject(time) && title !== undefined && String(id).startsWith("ses_");

/** An export holds each message with its parts. Its storage has a file for each of either, and `run` prints the parts. */
export const openCode: App = {
  id: "opencode",
  name: "OpenCode",
  isEntry(entry) {
    const { id, session_id, role, message_id } = fieldsOf(entry.info ?? entry.part ?? entry);
    return session_id
      ? /^(msg|prt)_/.test(String(id)) && String(session_id).startsWith("ses_") && Boolean(role ?? message_id)
      : isSession(entry);
  },
  log: "import",
  sessionOf: (entry) => (isSession(entry) ? entry.id : fieldsOf(entry.info ?? entry).session_id),
  read(entries, record) {
    const session = entries.find(isSession) ?? fieldsOf(record.info);
    const all = entries.some(({ info }) => info)
      ? entries.map(({ info, parts }): Fields => ({ ...fieldsOf(info), parts }))
      : fromPieces(entries.filter((entry) => entry !== session));
    const undone = all.findIndex(({ id }) => id && id === fieldsOf(session.revert).message_id);
    const kept = undone < 0 ? all : all.slice(0, undone);
    const { title, version, directory: cwd, parent_id: sub_agent_of } = session;
    return {
      model: mainModel(kept.map((message) => message.model_id)),
      details: {
        title,
        version,
        cwd,
        sub_agent_of,
        cost: sum(all, ({ cost }) => numberOf(cost)) || undefined,
        finish_reason: kept.at(-1)?.finish,
      },
      messages: [...readEntries(kept, readEntry), ...abandoned(readEntries(all.slice(kept.length), readEntry))],
    };
  },
};

/** Ids rise with time. */
function fromPieces(entries: Fields[]): Fields[] {
  const pieces = new Map(
    entries.map((entry) => fieldsOf(entry.part ?? entry)).map((piece) => [String(piece.id), piece]),
  );
  const inOrder = [...pieces].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, piece]) => piece);
  const parts = group(
    inOrder.filter((piece) => piece.message_id),
    (part) => String(part.message_id),
  );
  const ids = new Set([...inOrder.flatMap(({ id, role }) => (role ? String(id) : [])), ...parts.keys()]);
  const errors = entries.filter(({ type }) => type === "error").map(({ error }) => ({ role: "assistant", error }));
  return [...[...ids].sort().map((id) => ({ role: "assistant", ...pieces.get(id), parts: parts.get(id) })), ...errors];
}

function readEntry({ role, parts, tokens, summary, error }: Fields, where: string): Message[] {
  const content = objectsOf(parts).filter(({ type }) => type !== "compaction");
  if (summary === true) return logEntry("summary", readContent(content.filter(({ type }) => type === "text")).text);
  const messages = content.length > 0 || role === "assistant" ? readMessage({ role, content }, where) : [];
  // A message of several steps keeps only the last one's tokens as its own.
  const steps = content.filter(({ type }) => type === "step-finish").map((step) => step.tokens);
  const reply = messages.find((message) => message.role === "assistant");
  for (const usage of steps.length > 0 ? steps : [tokens]) addTokens(reply, readUsage(usage));
  const { name, data } = fieldsOf(error);
  return [
    ...messages,
    ...logEntry(name === "MessageAbortedError" ? "interruption" : "error", labelOf(fieldsOf(data).message, name)),
  ];
}
