import { group } from "d3-array";
import { z } from "zod";
import { isObject } from "../../formats/fields.ts";
import { tryParseJson } from "../../formats/json/parse.ts";
import type { ToolCall } from "../../transcript/conversation.ts";
import type { ChatTool } from "../model/chat.ts";

const schema = z.record(z.string(), z.unknown());
const plain = z.object({
  name: z.string(),
  description: z.string().nullish(),
  parameters: schema.nullish(),
  input_schema: schema.nullish(),
});
const definition = z.union([z.object({ function: plain }).transform((tool) => tool.function), plain]);
const holder = z.object({ tools: z.array(definition.nullable().catch(null)) });
const record = z.union([
  holder,
  z.object({ request: holder }).transform(({ request }) => request),
  z.object({ body: holder }).transform(({ body }) => body),
]);

/** The tools that a source record defines. */
export function definedTools(source: string): ChatTool[] {
  const tools = source.includes('"tools"') ? record.safeParse(tryParseJson(source)).data?.tools : [];
  return (tools ?? [])
    .filter((tool) => tool !== null)
    .map(({ name, description, parameters, input_schema: input }) => ({
      name,
      description: description ?? "",
      parameters: parameters ?? input ?? shapeOf([{}]),
    }));
}

/** The tools that are called and not `defined`, described by their calls. */
export function inferredTools(calls: ToolCall[], defined: ChatTool[] = []): ChatTool[] {
  const others = calls.filter(({ inText, name }) => !inText && !defined.some((tool) => tool.name === name));
  return [...group(others, ({ name }) => name)].map(([name, own]) => {
    const given = own.map((call) => tryParseJson(call.arguments)).filter(isObject);
    return { name, description: "", parameters: shapeOf(given.length > 0 ? given : [{}]) };
  });
}

/** Names and types only: a value would tell the model what the original did. */
function shapeOf(values: unknown[]): Record<string, unknown> {
  const first = values.find((value) => value !== null && value !== undefined) ?? "";
  if (Array.isArray(first)) return { type: "array", items: shapeOf(values.filter(Array.isArray).flat()) };
  if (!isObject(first)) return { type: typeof first };
  const objects = values.filter(isObject);
  const names = [...new Set(objects.flatMap(Object.keys))];
  const required = names.filter((name) => objects.length > 1 && objects.every((one) => name in one));
  return {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, shapeOf(objects.map((one) => one[name]))])),
    ...(required.length > 0 && { required }),
  };
}
