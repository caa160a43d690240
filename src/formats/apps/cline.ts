// A task of Cline, Roo Code or Kilo Code: https://github.com/cline/cline/blob/main/src/shared/ExtensionMessage.ts

import { group, sum } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { inside, joinSteps, logEntry, mainModel, modelIn } from "../entries.ts";
import { type Fields, fieldsOf, labelOf, numberOf, objectsOf } from "../fields.ts";
import type { Assembled, Piece } from "../format.ts";
import { CLINE_CONTEXT, withoutHarness } from "../harnesses.ts";
import { tryParseJson } from "../json/parse.ts";
import { readMessage } from "../messages.ts";
import { isProse } from "../unread.ts";
import { addTokens, tokensOf } from "../usage.ts";
import { type App, readEntries } from "./app.ts";

const isShown = ({ ts, type, say, ask }: Fields): boolean =>
  ts !== undefined && (type === "say" || type === "ask") && Boolean(say ?? ask);

/** A task's folder holds what was sent, and again what was shown, with the tokens. Either can be read alone. */
export const cline: App = {
  id: "cline",
  name: "Cline or a fork of it",
  isEntry: isShown,
  entriesIn(record) {
    const content = Array.isArray(record.messages) ? record.messages[0]?.content : undefined;
    const isBare = Array.isArray(content) && Object.keys(record).every((name) => name.endsWith("messages"));
    return isBare && content.some((part) => String(part?.text).startsWith(CLINE_CONTEXT)) && record.messages;
  },
  gather: { scope: "import", assemble },
  read(entries, { ui_messages }) {
    const isSent = !entries.some(isShown);
    // Roo Code keeps encrypted reasoning among the messages, and its summaries under a party's role.
    const readSent = (entry: Fields, where: string): Message[] =>
      !entry.role
        ? []
        : entry.is_summary
          ? logEntry("summary", readMessage(entry, where)[0]?.text ?? null)
          : readMessage(entry, where);
    const messages = isSent
      ? withoutHarness(readEntries(entries, readSent))
      : joinSteps(readEntries(entries, (entry) => readShown(entry, entry === entries[0])));
    const shown = isSent ? objectsOf(ui_messages) : entries;
    const started = shown
      .filter(({ say }) => say === "api_req_started")
      .map(({ text }) => fieldsOf(tryParseJson(String(text))));
    const requests =
      started.length > 0
        ? started
        : entries
            .filter(({ metrics }) => metrics)
            .map(({ metrics }) => ({ ...fieldsOf(metrics), ...fieldsOf(fieldsOf(metrics).tokens) }));
    const replies = messages.filter(({ role }) => role === "assistant");
    for (const [at, request] of requests.entries()) {
      const cached = sum([request.cache_reads, request.cache_writes, request.cached], numberOf);
      const input = numberOf(request.tokens_in ?? request.prompt);
      // Whether the input includes what was cached depends on the provider and the release.
      addTokens(
        replies[at] ?? replies.at(-1),
        tokensOf(
          input !== undefined && cached > input ? input + cached : input,
          request.tokens_out ?? request.completion,
        ),
      );
    }
    const named = messages.map(({ role, text }) => role === "log" && inside(text, "model"));
    return {
      model: mainModel(entries.map(modelIn)) ?? mainModel(named),
      details: { cost: sum(requests, ({ cost }) => numberOf(cost)) || undefined },
      messages,
    };
  },
};

function assemble(pieces: Piece[]): Assembled[] {
  const isCopy = ({ value }: Piece): boolean => isShown(objectsOf(value.messages)[0] ?? {});
  const tasks = group(pieces, ({ file }) => file.replace(/(api_conversation_history|ui_messages)(?=[^/\\]*$)/, ""));
  return [...tasks.values()].flatMap((own) => {
    const [sent, shown] = [own.find((piece) => !isCopy(piece)), own.find(isCopy)];
    if (!sent || !shown || own.length > 2) return own.map((piece) => ({ record: piece.value, pieces: [piece] }));
    const ui_messages = objectsOf(shown.value.messages)
      .filter(({ say }) => say === "api_req_started")
      .map(({ say, text }) => ({
        say,
        text: JSON.stringify({ ...fieldsOf(tryParseJson(String(text))), request: undefined }),
      }));
    return { record: { ...sent.value, ui_messages }, pieces: [sent, shown] };
  });
}

function readShown({ say, ask, text: written, images }: Fields, isFirst: boolean): Message[] {
  const kind = String(say ?? ask);
  const text = labelOf(written) ?? "";
  const { tool, content, question, response, ...given } = fieldsOf(text.startsWith("{") && tryParseJson(text));
  const call = (made: Fields): Message[] => readMessage({ role: "assistant", content: null, tool_calls: [made] });
  if (kind === "task" || kind === "user_feedback" || (isFirst && kind === "text"))
    return readMessage({ role: "user", content: [text, ...[images ?? []].flat().map(() => ({ type: "image" }))] });
  if (text === "") return [];
  if (/^(text|completion_result|followup|(plan|act)_mode_respond)$/.test(kind))
    return readMessage({ role: "assistant", content: question ?? response ?? text });
  if (kind === "reasoning") return readMessage({ role: "assistant", content: null, reasoning: text });
  if (kind === "tool") return call({ name: tool, input: given, result: content ?? "" });
  if (kind === "command") return call({ name: "execute_command", input: { command: text.replace(/REQ_APP$/, "") } });
  if (kind === "use_mcp_server") return call(given);
  if (kind === "command_output" || kind === "mcp_server_response") return [{ role: "tool", text }];
  if (/error|failed|limit/.test(kind)) return logEntry("error", text);
  // What only its own display needs is JSON or an id.
  return isProse(text) && !/^[{[]/.test(text) ? logEntry(kind.replaceAll("_", " "), text) : [];
}
