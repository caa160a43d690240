// VS Code's chat, as exported or as kept under `chatSessions`: https://github.com/microsoft/vscode/tree/main/src/vs/workbench/contrib/chat

import type { Message } from "../../transcript/conversation.ts";
import { numberOf } from "../../transcript/values.ts";
import { logEntry, mainModel } from "../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { callParts } from "../part-dialects.ts";
import { unknownEntry } from "../unread.ts";
import { addTokens, readUsage } from "../usage.ts";
import { type App, readEntries } from "./app.ts";

const [STATE, SET, APPEND] = [0, 1, 2];

export const vsCodeChat: App = {
  id: "vscode-chat",
  name: "VS Code chat",
  isEntry: ({ kind, v }) => kind === STATE && isObject(v) && Array.isArray(v.requests),
  entriesIn: (record) => ("responder_username" in record || "creation_date" in record) && record.requests,
  log: "file",
  sessionOf: ({ kind, v }) => (kind === STATE ? fieldsOf(v).session_id : undefined),
  read(entries, record) {
    const isLog = entries[0]?.kind === STATE;
    const session = isLog ? fieldsOf(patched(entries)) : record;
    const requests = isLog ? objectsOf(session.requests) : entries;
    return {
      model: mainModel(requests.map((request) => request.model_id)),
      details: { title: session.custom_title },
      messages: readEntries(requests, readRequest),
    };
  },
};

/** The first state, with each later line's change at its path. */
function patched(lines: Fields[]): unknown {
  const root: Fields = {};
  for (const { kind, k, v, i } of structuredClone(lines)) {
    const path = ["state", ...(kind !== STATE && Array.isArray(k) ? k : [])];
    const key = String(path.pop());
    const holder = path.reduce((node, step) => (node && Object.hasOwn(node, step) ? node[step] : undefined), root);
    if (typeof holder !== "object" || holder === null || key === "__proto__" || (kind !== STATE && !Array.isArray(k)))
      continue;
    const kept = Array.isArray(holder[key]) ? holder[key].slice(0, numberOf(i)) : [];
    holder[key] = kind === APPEND ? kept.concat(v ?? []) : kind === STATE || kind === SET ? v : undefined;
  }
  return root.state;
}

function readRequest(request: Fields): Message[] {
  const result = fieldsOf(request.result);
  const metadata = fieldsOf(result.metadata);
  const asked = readMessage({ role: "user", content: fieldsOf(request.message).text ?? request.message ?? "" });
  // The rounds are what the model wrote and was sent. The parts are how that was shown, without most arguments and results.
  const rounds = objectsOf(metadata.tool_call_rounds);
  const replies = rounds.some(({ tool_calls }) => objectsOf(tool_calls).length > 0)
    ? rounds.flatMap((round) => readRound(round, metadata.tool_call_results))
    : readParts(objectsOf(request.response));
  const last = replies.findLast(({ role }) => role === "assistant");
  const { prompt_tokens, output_tokens } = metadata;
  addTokens(
    last,
    readUsage({
      prompt_tokens,
      output_tokens,
      ...fieldsOf(result.usage),
      ...(request.completion_tokens ? { completion_tokens: request.completion_tokens } : {}),
    }),
  );
  if (last && (request.vote === 0 || request.vote === 1)) last.feedback = { positive: request.vote === 1 };
  const stopped = request.is_canceled === true ? logEntry("interruption", "The user stopped the reply.") : [];
  return [...asked, ...replies, ...logEntry("error", labelOf(fieldsOf(result.error_details).message)), ...stopped];
}

function readRound({ response, tool_calls, thinking }: Fields, results: unknown): Message[] {
  const calls = objectsOf(tool_calls).map((call) => {
    const result = isObject(results) ? results[String(call.id)] : undefined;
    return { ...call, result: result && wordsIn(fieldsOf(result).content) };
  });
  return readMessage({ role: "assistant", content: response ?? null, tool_calls: calls, thinking });
}

/** Text, Markdown, or the tree in which a tool's result is laid out. */
function wordsIn(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsIn).join("");
  if (!isObject(value)) return typeof value === "string" ? value : "";
  const words = wordsIn(value.text ?? value.value ?? value.node ?? value.children);
  return value.lineBreakBefore === true ? `\n${words}` : words;
}

/** Parts that only draw progress, buttons and the edits that a call made. */
const FOR_DISPLAY =
  /^(progress|prepareTool|undoStop|codeblockUri|mcpServers|confirmation|command|elicitation|question|hook|clearTo|treeData|reference|usedContext|extensions|pullRequest|multiDiff|workspaceEdit|notebookEdit|warning|info)/;

function readParts(written: Fields[]): Message[] {
  const parts: unknown[] = [];
  const notes: Message[] = [];
  const hasCalls = written.some(({ kind }) => kind === "toolInvocationSerialized");
  // A reply is cut into parts wherever it names a file, in mid-sentence too.
  const say = (words: string): number => parts.push(typeof parts.at(-1) === "string" ? parts.pop() + words : words);
  for (const part of written) {
    const { kind = "markdownContent" } = part;
    if (kind === "markdownContent" || kind === "markdownVuln") say(wordsIn(part.value ?? part.content));
    else if (kind === "inlineReference")
      say(
        `\`${labelOf(part.name, fieldsOf(part.inline_reference).name) ?? pathOf(part.inline_reference).split("/").at(-1)}\``,
      );
    else if (kind === "thinking") parts.push({ type: "reasoning", text: wordsIn(part.value) });
    else if (kind === "toolInvocationSerialized") parts.push(...callParts(callOf(part)));
    else if (kind === "textEditGroup") {
      if (!hasCalls)
        parts.push(
          ...callParts({ name: "edit_file", input: { path: pathOf(part.uri), edits: part.edits }, result: "" }),
        );
    } else if (!FOR_DISPLAY.test(String(kind))) notes.push(unknownEntry("part", kind, part));
  }
  // The block round an edit is left with nothing in it.
  const content = parts.map((part) =>
    typeof part === "string" ? part.replace(/^(`{3,})\w*\s*\n\1$/gm, "").trim() : part,
  );
  return [...readMessage({ role: "assistant", content }), ...notes];
}

function pathOf(reference: unknown): string {
  const { path, uri } = fieldsOf(reference);
  return labelOf(path, fieldsOf(uri).path) ?? "";
}

function callOf(part: Fields): Fields {
  const own = fieldsOf(part.tool_specific_data);
  const details = fieldsOf(part.result_details);
  const command = labelOf(fieldsOf(own.command_line).original, own.command);
  return {
    id: part.tool_call_id,
    name: part.tool_id,
    input: command
      ? { command }
      : (details.input ?? own.raw_input ?? { description: wordsIn(part.invocation_message) }),
    result: wordsIn(own.terminal_command_output ?? details.output ?? part.past_tense_message),
    is_error: details.is_error ?? (part.is_confirmed === false || fieldsOf(part.is_confirmed).type === 0 || undefined),
    exit_code: fieldsOf(own.terminal_command_state).exit_code,
  };
}
