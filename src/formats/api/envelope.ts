// Request logs need both bodies. LiteLLM writes them with `store_prompts_in_spend_logs`, Helicone with `npx
// @helicone/export --include-body`, and Bedrock in its model invocation logs.

import { type Fields, fieldsOf, isObject } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";
import { isNamed, NAMES } from "../mapping/names.ts";
import { type Api, requestApi, responseApi } from "./bodies.ts";
import { foldStream, serverEvents } from "./streams.ts";

/** One call of a model, found in the record that a logger wrote round it. */
export interface LoggedCall {
  /** Undefined where neither side is in the shape of an API that we know. */
  api: Api | undefined;
  /** The record itself where the request's fields are written straight into it. */
  request: Fields;
  /** A body, the bare text of the reply, or nothing. */
  response: unknown;
  /** The record's fields that hold the two. */
  used: string[];
}

const REQUEST_NAMES = `request request_body request_json request_data raw_request req proxy_server_request
  responses_create_params model_input`.split(/\s+/);
const RESPONSE_NAMES = `response completion reply response_body response_json response_data raw_response response_obj
  resp chunks response_chunks model_output`.split(/\s+/);
/** Names that any record may use for anything. What they hold is a body only if it plainly looks like one. */
const COMMON_NAMES = ["body", "params", "kwargs", "payload", "data", "output", "result", "res"];
const ANY_RESPONSE_NAMES = [...RESPONSE_NAMES, ...COMMON_NAMES];
/** Where a body sits inside the record of an HTTP message, a batch result or a Bedrock log. */
const BODY_NAMES = [
  "body",
  "json",
  "data",
  "payload",
  "response",
  "message",
  "chunks",
  "input_body_json",
  "output_body_json",
];

/** Several formats ask about one record in turn, and its bodies may have to be parsed. */
let latest: { record: Fields; call: LoggedCall } | undefined;

export function callOf(record: Fields): LoggedCall {
  if (latest?.record !== record) latest = { record, call: findCall(record) };
  return latest.call;
}

interface Found {
  name: string;
  body: Fields;
}

function findCall(record: Fields): LoggedCall {
  // LiteLLM's spend log has an empty `messages` beside the real request.
  const own = isObject(record.messages) && "proxy_server_request" in record ? undefined : requestApi(record);
  // Beside a finished transcript, a response under a common name is more likely a judge's.
  const isFinished = Array.isArray(record.messages) && fieldsOf(record.messages.at(-1)).role === "assistant";
  const names = isFinished ? RESPONSE_NAMES : ANY_RESPONSE_NAMES;
  const reply = responseApi(record) ? { name: "", body: record } : findBody(record, names, responseApi);
  const sent = own ? undefined : findRequest(record, reply);
  const replyName = reply?.name ?? plainReplyName(record, sent !== undefined, isFinished);
  return {
    api: (reply && responseApi(reply.body)) ?? own ?? (sent && requestApi(sent.body)),
    request: sent?.body ?? record,
    response: reply?.body ?? (sent ? innermost(record[replyName]) : record[replyName]),
    used: [sent?.name ?? "", replyName],
  };
}

/** Beside a bare list of messages, `answer` and `result` more often hold what was expected, or a verdict. */
function plainReplyName(record: Fields, isLog: boolean, isFinished: boolean): string {
  const others = isLog ? ["output", "answer", "result"] : isFinished ? [] : ["output"];
  const usual = RESPONSE_NAMES.find((name) => record[name]) ?? others.find((name) => record[name]);
  if (usual || isFinished || !Array.isArray(record.messages)) return usual ?? "";
  const isReply = (name: string): boolean => typeof record[name] === "string" && isNamed(name, NAMES.reply.slice(0, 2));
  return Object.keys(record).find(isReply) ?? "";
}

/** Beside a response that we know, the request may go by any name, and less is asked of it. */
function findRequest(record: Fields, reply: Found | undefined): Found | undefined {
  if (reply) {
    const others = Object.keys(record).filter((name) => name !== reply.name && name !== "metadata");
    return findBody(
      record,
      [...REQUEST_NAMES, ...others],
      (body) => requestApi(body) ?? body.input ?? body.prompt ?? body.contents,
    );
  }
  return (
    findBody(record, REQUEST_NAMES, requestApi) ??
    findBody(record, COMMON_NAMES, (body) => body.model && requestApi(body))
  );
}

function findBody(record: Fields, names: string[], fits: (body: Fields) => unknown): Found | undefined {
  for (const name of names) {
    if (!record[name]) continue;
    const outer = fieldsOf(decoded(record[name]));
    const body = fits(outer) ? outer : BODY_NAMES.map((inner) => fieldsOf(decoded(outer[inner]))).find(fits);
    if (body) return { name, body };
  }
  return undefined;
}

/** A response in no shape that we know, such as an error, without its HTTP wrapping. */
function innermost(value: unknown): unknown {
  const outer = decoded(value);
  if (typeof value === "string" && !fieldsOf(outer).error) return value;
  const { body, status_code, status } = fieldsOf(outer);
  const inner = decoded(body);
  if (!inner) return outer;
  if (isObject(inner)) return { status_code: status_code ?? status, ...inner };
  return Number(status_code ?? status) >= 400 ? { error: inner } : inner;
}

/** Bodies are logged as objects, as JSON text, or as the events of a stream. */
function decoded(value: unknown): unknown {
  if (Array.isArray(value)) return foldStream(value) ?? value;
  if (typeof value !== "string") return value;
  if (/^\s*(data|event):/.test(value)) return foldStream(serverEvents(value)) ?? value;
  const parsed = /^\s*[[{]/.test(value) ? tryParseJson(value) : undefined;
  return parsed === undefined ? value : decoded(parsed);
}
