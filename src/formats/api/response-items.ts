import type { Message } from "../../transcript/conversation.ts";
import { failureIn } from "../calls.ts";
import { readContent } from "../content.ts";
import { joinSteps } from "../entries.ts";
import { asText, type Fields, fieldsOf, isObject, kindOf, labelOf, listOf, RecordError } from "../fields.ts";
import { readEach, readMessage } from "../messages.ts";
import { reasoningIn } from "../reasoning.ts";

/** Items that no party said, and that tell a reader nothing. */
const BOOKKEEPING = ["mcp_list_tools", "additional_tools", "compaction_trigger"];
/** Tools that the server runs. One item holds both the call and what came of it. */
const HOSTED = /^(web_search|file_search|code_interpreter|image_generation|mcp)_call$/;

/** Reads a list of Responses API items. A reply's reasoning, text and parallel calls make one message. */
export function readItems(list: unknown, where: string): Message[] {
  return joinSteps(readEach(listOf(list, where), where, readItem));
}

function readItem(entry: unknown, where: string): Message[] {
  if (!isObject(entry)) throw new RecordError(`${where} should be an item, but is ${kindOf(entry)}`);
  const item = fieldsOf(entry);
  const type = labelOf(item.type)?.toLowerCase() ?? ("id" in item && !item.role ? "item_reference" : "message");
  if (BOOKKEEPING.includes(type)) return [];
  if (type === "reasoning") return [readReasoning(item)];
  if (HOSTED.test(type)) return [readCall(item, type), readResult(item, hostedOutput(item, type))];
  if (type.endsWith("_call") || type === "program") return [readCall(item, type)];
  if (type.endsWith("_output")) return [readResult(item, item.output ?? item.result ?? item.tools)];
  if (type === "message" || item.role) return readMessage(entry, where);
  const { type: _type, encrypted_content: _secret, ...shown } = item;
  return [{ role: "log", name: type, text: asText(shown) }];
}

function readReasoning(item: Fields): Message {
  const reasoning = reasoningIn(item);
  return { role: "assistant", text: "", ...(reasoning && { reasoning }) };
}

function readCall(item: Fields, type: string): Message {
  const id = labelOf(item.call_id, item.id);
  const name = labelOf(item.name) ?? type.replace(/_call$/, "");
  const given = item.arguments ?? item.input ?? item.action ?? item.actions ?? item.operation;
  const input = given ?? item.code ?? item.queries ?? item.revised_prompt;
  return { role: "assistant", text: "", toolCalls: [{ ...(id && { id }), name, arguments: asText(input) }] };
}

function hostedOutput(item: Fields, type: string): unknown {
  if (type === "image_generation_call") return item.result ? { type: "image" } : item.status;
  return item.error ?? item.output ?? item.outputs ?? item.results ?? item.status;
}

function readResult(item: Fields, output: unknown): Message {
  const toolCallId = labelOf(item.call_id, item.id);
  const { text, attachments } = readContent(output);
  return {
    role: "tool",
    text,
    ...(toolCallId && { toolCallId }),
    ...(failureIn(item) && { isError: true }),
    ...(attachments.length > 0 && { attachments }),
  };
}
