import type { ToolCall } from "../transcript/conversation.ts";
import { asText, type Fields, fieldsOf, isObject, labelOf, meansNothing, numberOf } from "./fields.ts";
import { tryParseJson } from "./json/parse.ts";

/** Takes the nested shape (`function.name`), the flat one, or either written as a JSON string. */
export function readToolCall(value: unknown): ToolCall {
  const parsed = typeof value === "string" ? tryParseJson(value) : value;
  if (!isObject(parsed)) return { name: "", arguments: asText(value) };
  const outer = fieldsOf(parsed);
  const call = isObject(outer.function ?? outer.custom) ? fieldsOf(outer.function ?? outer.custom) : outer;
  // Beside the id of a call, `id` is that of the part or the event that holds it.
  const id = callIdIn(outer) ?? labelOf(outer.id, outer.request_id);
  const name = labelOf(call.name, call.tool_name, call.function, call.function_name, call.tool) ?? "";
  const written = asText(call.arguments ?? call.input ?? call.args ?? call.parameters ?? call.params_as_json);
  return id ? { id, name, arguments: written } : { name, arguments: written };
}

export function callIdIn(fields: Fields): string | null {
  return labelOf(fields.tool_call_id, fields.tool_use_id, fields.call_id);
}

/** What a tool gave back, where it stands beside the call or under another name than `content`. */
export function outputIn(fields: Fields): unknown {
  return fields.result ?? fields.output ?? fields.result_value ?? fields.response ?? undefined;
}

export function errorIn({ error, error_text }: Fields): string | null {
  const text = labelOf(error_text, fieldsOf(error).message, typeof error === "string" && error);
  return text && !meansNothing(text) ? text : null;
}

const FAILED = /^(error(ed)?|fail(ed|ure)|denied|rejected|cancell?ed|timeout|output-(error|denied))$/i;

/** Whether a result is marked as failed, under any of the usual keys. Undefined where nothing says. */
export function failureIn(fields: Fields): boolean | undefined {
  const flag = fields.is_error ?? fields.tool_result_is_error ?? fields.error ?? undefined;
  const isFlagged = flag === undefined ? undefined : !meansNothing(asText(flag));
  if (isFlagged || typeof fields.is_error === "boolean") return isFlagged;
  const state = fields.status ?? fields.outcome ?? fields.state;
  if ((fields.success ?? fields.successful) === false || (typeof state === "string" && FAILED.test(state))) return true;
  // A command that is still running has the code -1.
  const code = numberOf(fields.exit_code ?? fields.returncode);
  if (code !== undefined && code >= 0) return code > 0;
  const holder = fields.extra ?? fields.extras ?? fields.metadata;
  return (isObject(holder) ? failureIn(fieldsOf(holder)) : undefined) ?? isFlagged;
}

export function failedIf(isError: boolean | undefined): { isError?: boolean } {
  return isError === undefined ? {} : { isError };
}
