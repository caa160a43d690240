import { readContent } from "../content.ts";
import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "../fields.ts";
import { tryParseJson } from "../json/parse.ts";
import { reasoningBeside } from "../reasoning.ts";

/** The events of a response that was logged as it came over the wire. */
export function serverEvents(text: string): unknown[] {
  return text.split("\n").flatMap((line) => (line.startsWith("data:") ? (tryParseJson(line.slice(5)) ?? []) : []));
}

export function isChatChunk(event: Fields): boolean {
  return (
    event.object === "chat.completion.chunk" || (Array.isArray(event.choices) && "delta" in fieldsOf(event.choices[0]))
  );
}

/** The response that a stream's events add up to, or nothing where the list is no stream. */
export function foldStream(list: unknown[]): Fields | undefined {
  const events = list.map(fieldsOf);
  if (events.some(isChatChunk)) return foldChat(events);
  if (events.some(({ type }) => type === "message_start")) return foldAnthropic(events);
  if (events.some(({ message_start }) => isObject(message_start))) return foldConverse(events);
  if (events.some(({ type }) => String(type).startsWith("response."))) return foldResponses(events);
  return events.some(({ candidates }) => Array.isArray(candidates)) ? foldGemini(events) : undefined;
}

function append(target: Fields, delta: Fields, names: string[]): void {
  for (const name of names) if (typeof delta[name] === "string") target[name] = `${target[name] ?? ""}${delta[name]}`;
}

function lastOf(events: Fields[], name: string): unknown {
  return events.findLast((event) => event[name])?.[name];
}

function foldChat(chunks: Fields[]): Fields {
  const choices = new Map<unknown, { message: Fields; calls: Fields[]; finish?: unknown }>();
  for (const { index = 0, delta, finish_reason } of chunks.flatMap((chunk) => objectsOf(chunk.choices))) {
    const choice = choices.get(index) ?? { message: { content: "" }, calls: [], finish: null };
    choices.set(index, choice);
    choice.finish = finish_reason ?? choice.finish;
    const added = fieldsOf(delta);
    append(choice.message, { ...added, reasoning: reasoningBeside(added) }, ["content", "refusal", "reasoning"]);
    // Mistral's reasoning models stream parts in the place of text.
    for (const part of objectsOf(added.content)) {
      const { text, reasoning } = readContent(part);
      append(choice.message, { content: text, reasoning }, ["content", "reasoning"]);
    }
    for (const part of added.function_call ? [{ function: added.function_call }] : objectsOf(added.tool_calls)) {
      const call = callFor(part, choice.calls);
      call.name ||= fieldsOf(part.function).name;
      append(call, fieldsOf(part.function), ["arguments"]);
    }
  }
  return {
    ...Object.fromEntries(["id", "model", "usage", "error"].map((name) => [name, lastOf(chunks, name)])),
    choices: [...choices.values()].map(({ message, calls, finish }) => ({
      message: { ...message, tool_calls: calls },
      finish_reason: finish,
    })),
  };
}

/** Some servers give every call the index 0, or none. A new id with a name then begins the next call. */
function callFor({ index, id, function: named }: Fields, calls: Fields[]): Fields {
  const open = calls.findLast((call) => call.index === index && (!id || call.id === id || !fieldsOf(named).name));
  if (open) return open;
  const call = { index, id };
  calls.push(call);
  return call;
}

function foldConverse(events: Fields[]): Fields {
  const blocks = new Map<unknown, Fields>();
  for (const event of events) {
    const {
      content_block_index: index,
      start,
      delta,
    } = fieldsOf(event.content_block_start ?? event.content_block_delta);
    if (!start && !delta) continue;
    const call = fieldsOf(start).tool_use;
    const { tool_use, reasoning_content } = fieldsOf(delta);
    const block = blocks.get(index) ?? {
      ...fieldsOf(call),
      type: call ? "tool_use" : reasoning_content ? "reasoning" : "text",
    };
    blocks.set(index, block);
    append(block, fieldsOf(tool_use ?? reasoning_content ?? delta), ["text", "input"]);
  }
  return {
    output: { message: { role: "assistant", content: [...blocks.values()] } },
    stop_reason: fieldsOf(lastOf(events, "message_stop")).stop_reason ?? null,
    usage: fieldsOf(lastOf(events, "metadata")).usage,
  };
}

function foldAnthropic(events: Fields[]): Fields {
  const message = fieldsOf(events.find(({ type }) => type === "message_start")?.message);
  const end = events.findLast(({ type }) => type === "message_delta") ?? {};
  const blocks = new Map<unknown, Fields>();
  for (const { index, content_block, delta } of events) {
    if (isObject(content_block)) blocks.set(index, { ...content_block });
    const block = blocks.get(index);
    if (!block || !isObject(delta)) continue;
    append(block, delta, ["text", "thinking", "partial_json"]);
    if (delta.citation) block.citations = [delta.citation];
  }
  const counted = Object.entries(fieldsOf(end.usage)).filter(([, tokens]) => tokens !== null);
  return {
    ...message,
    content: [...blocks.values()].map((block) => ({ ...block, input: block.partial_json || block.input })),
    stop_reason: fieldsOf(end.delta).stop_reason ?? null,
    usage: { ...fieldsOf(message.usage), ...Object.fromEntries(counted) },
    error: lastOf(events, "error"),
  };
}

/** The last event repeats the whole response. A stream that was cut short has only its finished items and deltas. */
function foldResponses(events: Fields[]): Fields {
  const response = fieldsOf(lastOf(events, "response"));
  if (objectsOf(response.output).length > 0) return response;
  const isDone = ({ type }: Fields): boolean => type === "response.output_item.done";
  const text = events
    .slice(events.findLastIndex(isDone) + 1)
    .map(({ type, delta }) => (type === "response.output_text.delta" && typeof delta === "string" ? delta : ""))
    .join("");
  const output = events.filter(isDone).map(({ item }) => item);
  return { ...response, object: "response", output: text ? [...output, { role: "assistant", content: text }] : output };
}

function foldGemini(chunks: Fields[]): Fields {
  const parts: Fields[] = [];
  for (const { content } of chunks.flatMap((chunk) => objectsOf(chunk.candidates).slice(0, 1))) {
    for (const part of objectsOf(fieldsOf(content).parts)) {
      const open = parts.at(-1);
      if (open && labelOf(open.text) && part.text && open.thought === part.thought) append(open, part, ["text"]);
      else parts.push({ ...part });
    }
  }
  return { ...chunks.at(-1), candidates: [{ content: { parts } }] };
}
