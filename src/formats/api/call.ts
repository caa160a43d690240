import type { Message } from "../../transcript/conversation.ts";
import { startIn } from "../../transcript/run-facts.ts";
import { mainModel, modelIn } from "../entries.ts";
import { factsMetadata } from "../facts-metadata.ts";
import { asText, type Fields, fieldsOf, labelOf, objectsOf, RecordError, type Warn } from "../fields.ts";
import type { Draft } from "../format.ts";
import { isNamed, NAMES } from "../mapping/names.ts";
import { namesScore, readRunFields } from "../run-fields.ts";
import { FAILED_CALL, sessionByOpening } from "../session.ts";
import { isProse } from "../unread.ts";
import { readUsage, usageColumns } from "../usage.ts";
import { listName, responseApi } from "./bodies.ts";
import { callOf, type LoggedCall } from "./envelope.ts";
import { failedStatus, failureOf, finishReason, RESPONSE_CONTENT, readReply } from "./reply.ts";
import { REQUEST_CONTENT, readRequest } from "./request.ts";

const SESSION_IDS = ["session_id", "conversation_id", "thread_id", "litellm_session_id", "helicone-session-id"];
/** Metadata travels in exports and links, so what may hold a credential is kept out of it. */
const PRIVATE = /headers\.|(authorization|api[-_]?key|cookie|secret|password)$/i;
const CONTENT = [...REQUEST_CONTENT, ...RESPONSE_CONTENT];

/** Reads one call of any API: a request, a response, or a record that holds both. */
export function readCall(record: Fields, warn: Warn): Draft {
  const call = callOf(record);
  const body = fieldsOf(call.response);
  const messages = readExchange(record, call, warn);
  const isLogged = call.request !== record || responseApi(body) !== undefined;
  if (isLogged && messages.length === 0) throw new RecordError("the call holds no messages");
  if (isLogged) return { ...describeLogged(record, call, messages, warn), messages };
  const run = readRunFields(record, [listName(record) ?? "", ...call.used, "system", "tools", "usage"], warn);
  // A run that crashed before its first message still has its score. Another list of turns is left to a mapping.
  if (
    messages.length === 0 &&
    (run.score === null || Object.keys(record).some((name) => holdsTurns(name, record[name])))
  )
    throw new RecordError('"messages" is empty');
  const modelOfReplies = run.model ? null : mainModel(objectsOf(record.messages).map(modelIn));
  return Object.assign(run, {
    model: run.model ?? labelOf(body.model),
    modelOfReplies,
    session: sessionOf([record]),
    messages,
  });
}

function readExchange(record: Fields, { request, response, used }: LoggedCall, warn: Warn): Message[] {
  const body = fieldsOf(response);
  const sent = readRequest(request);
  const last = sent.at(-1);
  const reply = response && !failedStatus(record, body) ? readReply(response) : [];
  // A model can be made to go on from its own words. More often, the logger has added the reply to the list it sent.
  const isRepeat = last?.role === "assistant" && (!responseApi(body) || isSameReply(last, reply[0]));
  const messages = isRepeat ? sent : [...sent, ...reply];
  if (messages.length === 0 && request === record && !responseApi(body) && listName(record)) return messages;
  const failure = reply.length === 0 && last?.role !== "assistant" ? failureOf(record, body) : null;
  if (failure) {
    warn(`the call failed (${failure}), so it has no reply`);
    return [...messages, { role: "log", name: FAILED_CALL, text: failure }];
  }
  const unread =
    sent.length === 0 && response !== record
      ? Object.keys(record).find((name) => !used.includes(name) && isProse(record[name]))
      : undefined;
  if (unread) warn(`no prompt was found beside the response; if "${unread}" holds it, a mapping can say so`);
  if (messages.length === 0) return messages;
  if (reply.length === 0 && !isRepeat && Object.keys(body).length > 0 && !responseApi(body)) {
    warn(`no reply was found in the response (its fields are ${Object.keys(body).slice(0, 6).join(", ")})`);
    messages.push({ role: "log", name: "response", text: asText(response) });
  }
  if (reply.length === 0 && last?.role === "user") {
    const name = Object.keys(record).find((one) => holdsReplies(one, record[one]));
    if (name) warn(`the last prompt has no reply; if "${name}" holds it, a mapping can say so`);
  }
  addUsage(
    messages,
    body.usage ?? body.usage_metadata ?? record.usage ?? (reply.length > 0 ? usageColumns(record) : undefined),
  );
  return messages;
}

function holdsReplies(name: string, value: unknown): boolean {
  if (/^(response|completion|output)_?[\da-d]$/.test(name)) return typeof value === "string";
  return /^(response|completion|output|generation)s?$/.test(name) && Array.isArray(value) && value.length > 0;
}

function holdsTurns(name: string, value: unknown): boolean {
  return Array.isArray(value) && value.length > 0 && isNamed(name, NAMES.conversation);
}

function isSameReply(a: Message, b: Message | undefined): boolean {
  return a.text === b?.text && a.toolCalls?.length === b.toolCalls?.length;
}

/** Usage given for the whole call goes on its last reply, unless the messages carry their own. */
function addUsage(messages: Message[], usage: unknown): void {
  const last = usage ? messages.findLast(({ role }) => role === "assistant") : undefined;
  if (last && !messages.some(({ role, outputTokens }) => role === "assistant" && outputTokens !== undefined)) {
    Object.assign(last, readUsage(usage));
  }
}

function describeLogged(record: Fields, call: LoggedCall, messages: Message[], warn: Warn): Omit<Draft, "messages"> {
  const { request, used } = call;
  const body = fieldsOf(call.response);
  const properties = record.request_properties ?? record.properties ?? record.request_metadata;
  const tags = [body.metadata, request.metadata, properties, record.metadata].map(fieldsOf);
  const fields: Fields = { ...request, ...record, metadata: Object.assign({}, ...tags) };
  const run = readRunFields(fields, [...used, ...CONTENT, "request_properties", "properties"], warn, true);
  const headers = record.request_headers ?? record.headers ?? fieldsOf(record.request).headers;
  const session = sessionOf([fields, fieldsOf(headers)]);
  // LiteLLM's spend log makes up a session for each call that names none.
  const named = "proxy_server_request" in record ? null : session;
  const finish = messages.at(-1)?.name === FAILED_CALL ? "error" : finishReason(body);
  const metadata = Object.entries(run.metadata ?? {}).filter(([name]) => !PRIVATE.test(name));
  const model = labelOf(
    record.model,
    body.model,
    body.model_version,
    run.model,
    record.response_model,
    fields.model_id,
  );
  const requested = labelOf(record.model_group, request.model, fields.model_id);
  const facts = factsMetadata({
    requested: requested === model ? null : requested,
    answeredBy: [labelOf(body.model, body.model_version, record.response_model)],
    fingerprints: [body.system_fingerprint],
    start: startIn(run.metadata ?? {}) === null ? (body.created ?? body.created_at ?? body.create_time) : undefined,
    tools: [request.tools ?? fieldsOf(request.tool_config).tools ?? body.tools],
  });
  return {
    ...run,
    id: run.id ?? session ?? labelOf(record.request_id, body.id, body.response_id),
    model,
    metadata: { ...Object.fromEntries(metadata), ...(finish && { finish_reason: finish }), ...facts },
    // A record with a score of its own is a run, even where another goes on from it.
    session: named ?? (run.score === null || !namesScore(fields) ? sessionByOpening(messages) : null),
  };
}

function sessionOf(records: Fields[]): string | null {
  const holders: Fields[] = [];
  for (const record of records) holders.push(record, fieldsOf(record.metadata));
  for (const name of SESSION_IDS) {
    const holder = holders.find((one) => labelOf(one[name]));
    if (holder) return labelOf(holder[name]);
  }
  return null;
}
