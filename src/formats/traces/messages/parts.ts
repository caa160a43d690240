import { callIdIn, failureIn, outputIn } from "../../calls.ts";
import { asText, fieldsOf, isObject } from "../../fields.ts";
import { isPart, plainParts, unwrappedResult } from "../../part-dialects.ts";
import { kindOfPart } from "../../part-kinds.ts";
import { decoded, isPresent } from "../span.ts";

/** Plain parts, with each result as a tool's own span would give it, so that the two are known for one. */
export function standardParts(parts: unknown[]): unknown[] {
  return plainParts(parts.map(withType)).map((raw) => {
    if (!isObject(raw) || kindOfPart(fieldsOf(raw)) !== "result") return raw;
    const part = fieldsOf(fieldsOf(raw).function_response ?? fieldsOf(raw).tool_result ?? raw);
    const { output, failed } = unwrappedResult(outputIn(part) ?? part.content);
    const is_error = failed || failureIn(part) || undefined;
    return { type: "tool_result", tool_call_id: callIdIn(part) ?? part.id, content: resultContent(output), is_error };
  });
}

/** The AI SDK's spans list calls with no type, and others with OpenAI's. */
function withType(raw: unknown): unknown {
  const { type, id, tool_call_id, tool_name, function: named } = fieldsOf(raw);
  const isCall = type ? type === "function" && id && isObject(named) : tool_call_id && tool_name;
  return isCall ? { ...fieldsOf(raw), type: "tool_call" } : raw;
}

/** A tool's result is data, and stays as it was written, unless it is a list of parts. */
export function resultContent(value: unknown): unknown {
  return partsIn(value) ?? (isPresent(value) || typeof value === "object" ? asText(value) : "");
}

/** The parts that a value holds, also where they were written as JSON text. */
export function partsIn(value: unknown): unknown[] | null {
  const list = decoded(value);
  return Array.isArray(list) && list.length > 0 && list.map(withType).every(isPart) ? standardParts(list) : null;
}
