import type { Message, Role, ToolCall } from "../transcript/conversation.ts";
import { treeOf } from "./branches.ts";
import { callIdIn, errorIn, failedIf, failureIn, outputIn, readToolCall } from "./calls.ts";
import { fromChatTemplate } from "./chat-template.ts";
import { readContent } from "./content.ts";
import { extend, joined, logEntry } from "./entries.ts";
import { feedbackIn } from "./expectation.ts";
import { type Fields, fieldsOf, isObject, kindOf, labelOf, listOf, objectsOf, RecordError } from "./fields.ts";
import { withoutHarness } from "./harnesses.ts";
import { keyTexts } from "./identity.ts";
import { plainEntry } from "./message-dialects.ts";
import { callParts, resultPart, sortParts } from "./part-dialects.ts";
import { stagesOf } from "./part-kinds.ts";
import { reasoningBeside } from "./reasoning.ts";
import { partsOfReply, splitReasoning } from "./reply-markup.ts";
import { roleNamed, roleSuggestedBy } from "./roles.ts";
import { unknownEntry, unreadWords } from "./unread.ts";
import { usageIn } from "./usage.ts";

/** Reads a list of chat messages, in the shape of any API or of most apps. */
export function readMessages(list: unknown, name: string): Message[] {
  const read = (entries: unknown[]): Message[] =>
    readEach(withoutRewrites(entries), name, (entry, where, next) => readMessage(entry, where, endsTurn(next)));
  const entries = listOf(list, name);
  return withoutHarness(treeOf(entries, read) ?? read(entries));
}

function endsTurn(next: unknown): boolean {
  return next === undefined || (isObject(next) && next.role === "user");
}

/** A logger can write a reply again under its id as it grows. Its last state counts. */
function withoutRewrites(entries: unknown[]): unknown[] {
  const idOf = (entry: Fields): unknown => entry.id ?? entry.message_id ?? entry.messageId;
  const isReply = (entry: unknown): entry is Fields => isObject(entry) && entry.role === "assistant";
  let others: Set<unknown> | undefined;
  return entries.filter((entry, at) => {
    const next = entries[at + 1];
    if (!isReply(entry) || !isReply(next) || !idOf(entry) || idOf(entry) !== idOf(next)) return true;
    // An id that a prompt has too is that of the turn or of the conversation.
    others ??= new Set(entries.filter((one) => !isReply(one)).map((one) => idOf(fieldsOf(one))));
    return others.has(idOf(entry)) || !growsInto(entry, next);
  });
}

/** Whether the later entry has all that the earlier one says, thinks and calls. */
function growsInto(earlier: Fields, later: Fields): boolean {
  const wholeOf = (entry: Fields): Message => {
    const whole: Message = { role: "assistant", text: "" };
    for (const message of readMessage(entry)) if (message.role === "assistant") extend(whole, message);
    return whole;
  };
  try {
    const [before, after] = [wholeOf(earlier), wholeOf(later)];
    const isKept = ({ id, name, arguments: given }: ToolCall): boolean =>
      (after.toolCalls ?? []).some(
        (call) => call.id === id && call.name === name && (id || call.arguments.startsWith(given)),
      );
    return (
      (["text", "reasoning"] as const).every((part) => (after[part] ?? "").startsWith(before[part] ?? "")) &&
      (before.toolCalls ?? []).every(isKept) &&
      (before.attachments ?? []).length <= (after.attachments ?? []).length
    );
  } catch (error) {
    if (error instanceof RecordError) return false;
    throw error;
  }
}

/**
 * Reads each entry of a list. Where the rest is a dialogue, an entry that cannot be read costs only itself. Otherwise
 * the list has a shape of its own, and is left to a mapping.
 */
export function readEach<Entry>(
  entries: Entry[],
  name: string,
  read: (entry: Entry, where: string, next: Entry | undefined) => Message[],
): Message[] {
  const messages: Message[] = [];
  const failures: { place: number; entry: Entry; error: RecordError }[] = [];
  // Some apps keep a result inside its call, and again as a message.
  const answered = new Set<unknown>();
  entries.forEach((entry, at) => {
    try {
      const own = read(entry, `${name}[${at}]`, entries[at + 1]);
      for (const message of own) {
        if (answered.size > 0) for (const { id } of message.toolCalls ?? []) answered.delete(id);
        if (answered.has(message.toolCallId)) continue;
        if (message.toolCallId && own[0]?.role === "assistant") answered.add(message.toolCallId);
        messages.push(message);
      }
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      failures.push({ place: messages.push(strangerOf(entry)) - 1, entry, error });
    }
  });
  if (!failures[0]) return messages;
  if (!["user", "assistant"].every((side) => messages.some(({ role }) => role === side))) throw failures[0].error;
  const guesses = new Map(failures.map(({ place, entry }) => [place, underSuggestedRole(fieldsOf(entry))]));
  return messages.flatMap((message, place) => guesses.get(place) ?? message);
}

function strangerOf(entry: unknown): Message {
  const { role, type, event, kind, content, text } = fieldsOf(entry);
  if (typeof role === "string" && !roleNamed(role)) return unknownEntry("role", role, labelOf(content, text) ?? entry);
  return unknownEntry("entry", labelOf(role, type, event, kind), entry);
}

function underSuggestedRole(fields: Fields): Message[] | undefined {
  const name = labelOf(fields.role) ?? "";
  const role = roleNamed(name) ? undefined : roleSuggestedBy(name);
  const content = fields.content ?? fields.text ?? fields.message;
  return role && content ? readMessage({ ...fields, role, name, content }, name) : undefined;
}

export function looksLikeMessage(value: unknown): boolean {
  return typeof fieldsOf(value).role === "string" || isItem(value);
}

const ITEM_TYPE =
  /^(reasoning|item_reference|compaction|mcp_\w+|(function|custom_tool|\w*shell|computer|\w+_search|code_interpreter|image_generation|apply_patch)_call(_output)?)$/;

/** An entry of a Responses API list that has no role: reasoning, a call or its output. */
export function isItem(value: unknown): boolean {
  if (!isObject(value) || typeof value.type !== "string" || value.role || !ITEM_TYPE.test(value.type)) return false;
  // Content parts use some of the same type names.
  return "id" in value || "call_id" in value || "summary" in value;
}

/**
 * One entry gives several messages where it holds tool results. If it is the last of its turn, its text is the answer
 * that those results led to.
 */
export function readMessage(entry: unknown, where = "a message", isLast = false): Message[] {
  if (!isObject(entry)) throw new RecordError(`${where} should be a message, but is ${kindOf(entry)}`);
  if (isPlain(entry)) return [{ role: entry.role, text: entry.content }];
  const fields = plainEntry(fieldsOf(entry));
  const role = readRole(fields.role, where);
  const raw = contentOf(fields, where);
  if (role === "tool") return readResult(fields, raw);
  const isReply = role === "assistant";
  const written = isReply && typeof raw === "string" ? (partsOfReply(raw) ?? raw) : raw;
  const { parts, notes } = Array.isArray(written) ? sortParts(written) : { parts: written, notes: undefined };
  const calls = callsBeside(fields, where);
  const stages =
    isReply && (calls.length > 0 || Array.isArray(parts)) ? stagesOf(inOrder(parts, calls, isLast)) : [parts];
  const messages =
    stages.length === 1
      ? readStage(role, stages[0], fields)
      : stages.flatMap((stage, at) =>
          readStage(role, stage, at === 0 ? fields : { name: fields.name, timestamp: fields.timestamp }),
        );
  const own = messages.findLast((message) => message.role === role);
  // A simulated user can have tools of its own.
  if (own && !isReply && calls[0]?.type === "tool_call") own.toolCalls = readContent(calls).toolCalls;
  const feedback = isReply && feedbackIn(fields);
  if (own && feedback) own.feedback = feedback;
  if (messages.length > 1 || !own || !isEmpty(own)) return notes?.length ? [...messages, ...notes] : messages;
  if (notes?.length) return isReply ? [own, ...notes] : notes;
  return [own, ...(errorIn(fields) ? logEntry("error", errorIn(fields)) : unreadWords(fields))];
}

/** Most messages are a role and words with no markup or JSON in them, and need none of the other work. */
function isPlain(entry: Fields): entry is { role: "user" | "assistant"; content: string } {
  const { role, content } = entry;
  if ((role !== "user" && role !== "assistant") || typeof content !== "string") return false;
  return Object.keys(entry).length === 2 && /^(?!analysis)[\p{L}\d]/u.test(content) && !content.includes("<");
}

function isEmpty({ text, toolCalls, reasoning, attachments }: Message): boolean {
  return text === "" && !toolCalls && !reasoning && !attachments;
}

function inOrder(content: unknown, calls: Fields[], isLast: boolean): unknown[] {
  const parts = Array.isArray(content) ? content : content ? [content] : [];
  if (calls.length === 0) return parts;
  const results = calls.filter(({ type }) => type === "tool_result");
  // Frameworks list a call both among the parts and beside them.
  const known = Array.isArray(content) ? readContent(content).toolCalls.map(({ id }) => id) : [];
  const made = calls.filter(({ type, id }) => type === "tool_call" && !(id && known.includes(String(id))));
  return isLast && results.length > 0 ? [...made, ...results, ...parts] : [...parts, ...made, ...results];
}

const THINK_BLOCK = /^\s*<think>|\n<\/think>/;

function readStage(role: Role, raw: unknown, fields: Fields): Message[] {
  const content = readContent(raw);
  const visible = role === "assistant" ? splitReasoning(content.text) : { text: content.text, reasoning: "" };
  const text = visible.text || (labelOf(fields.refusal, fieldsOf(fields.audio).transcript, fields.transcript) ?? "");
  const message: Message = { role, text };
  const inside = joined(content.reasoning, visible.reasoning);
  const beside = reasoningBeside(fields);
  const reasoning = beside === inside || beside.trim() === "" ? inside : joined(beside, inside);
  if (reasoning) message.reasoning = reasoning;
  const name = labelOf(fields.name);
  if (name) message.name = name;
  if (content.toolCalls.length > 0) message.toolCalls = content.toolCalls;
  if (content.attachments.length > 0) message.attachments = content.attachments;
  Object.assign(message, usageIn(fields));
  const timestamp = labelOf(fields.timestamp);
  if (timestamp) message.timestamp = timestamp;
  if (content.results.length === 0) {
    const messages = fromChatTemplate(message);
    if (messages[0] && visible.text !== content.text && !THINK_BLOCK.test(content.text))
      keyTexts.set(messages[0], fromChatTemplate({ ...message, text: content.text })[0]?.text ?? "");
    return messages;
  }
  if (role === "assistant") return isEmpty(message) ? content.results : [message, ...content.results];
  return message.text === "" && !message.attachments ? content.results : [...content.results, message];
}

function readResult(fields: Fields, raw: unknown): Message[] {
  // A tool's result is data. Only a list of parts is a list of parts there.
  const content = isObject(raw) && "type" in raw && !("text" in raw) ? JSON.stringify(raw) : raw;
  const name = fields.name ?? fields.tool_name;
  const messages = readStage("tool", content ?? errorIn(fields), { ...fields, name });
  const id = callIdIn(fields) ?? labelOf(fields.id);
  const [only, second] = messages;
  if (only && !second && !only.toolCallId) Object.assign(only, id && { toolCallId: id }, failedIf(failureIn(fields)));
  return messages;
}

function readRole(value: unknown, where: string): Role {
  if (typeof value !== "string") throw new RecordError(`${where} has no "role"`);
  const role = roleNamed(value);
  if (role) return role;
  const shown = JSON.stringify(value.slice(0, 40));
  throw new RecordError(`${where} has the role ${shown}, which is not system, user, assistant or tool`);
}

const WITHOUT_CONTENT = ["tool_calls", "function_call", "refusal", "usage", "audio", "reasoning_content", "transcript"];

/** A null content is an empty reply. No content key at all means that the text is somewhere we did not look. */
function contentOf(fields: Fields, where: string): unknown {
  // The AI SDK's `content` is only the text of its `parts`.
  if (Array.isArray(fields.parts) && fields.parts.some((part) => isObject(part) && "type" in part)) return fields.parts;
  if ("content" in fields) return fields.content || labelOf(fields.text) || (fields.content ?? null);
  const key = ["text", "parts", "blocks", "message", "value"].find((name) => name in fields);
  if (key) return fields[key];
  const others = Object.keys(fields).filter((name) => name !== "role");
  const isBare = others.length === 0 || (others.length === 1 && reasoningBeside(fields) !== "");
  if (isBare || WITHOUT_CONTENT.some((name) => name in fields)) return null;
  throw new RecordError(`${where} has no "content" (its fields are ${others.slice(0, 6).join(", ")})`);
}

/** As parts: the calls beside a message's content, with the results that are inside them or listed after them. */
function callsBeside(fields: Fields, where: string): Fields[] {
  const listed = fields.tool_calls || (fields.parts ? undefined : fields.tool_invocations);
  if (!listed && !fields.function_call && !fields.tool_results) return [];
  const calls = [
    ...listOf(listed ?? [], `${where}.tool_calls`),
    ...(fields.function_call ? [fields.function_call] : []),
  ];
  const results = objectsOf(fields.tool_results).map((result) =>
    resultPart(
      callIdIn(result) ?? result.request_id ?? result.id,
      result.content ?? outputIn(result),
      failureIn(result),
    ),
  );
  const parts = calls.flatMap((call) =>
    isObject(call) ? callParts(fieldsOf(call)) : { type: "tool_call", ...readToolCall(call) },
  );
  return [...parts, ...results];
}
