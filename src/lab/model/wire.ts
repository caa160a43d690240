import { APIError } from "openai";
import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";
import { z } from "zod";
import { readContent } from "../../formats/content.ts";
import { asText } from "../../formats/fields.ts";
import { reasoningBeside } from "../../formats/reasoning.ts";
import { partsOfReply, splitReasoning } from "../../formats/reply-markup.ts";
import { endingOf } from "../../transcript/ending.ts";
import { likelyTokens, mostTokens, type Tokens } from "./budget.ts";
import { type ChatMessage, type ChatReply, type ChatRequest, callId, THINKING } from "./chat.ts";
import { ErrorInReply, meaningOf } from "./failures.ts";
import { DEMANDS, thoughtIn, thoughtOf, withThinking } from "./thinking.ts";

export type Body = ChatCompletionCreateParamsNonStreaming;

/** The parameters that some servers refuse, and that a call can do without. */
const OPTIONAL = ["temperature", "max_tokens", "response_format"] as const;
/** A parameter that a server refuses, or a field that it demands. */
export type Quirk = (typeof OPTIONAL | typeof DEMANDS)[number];

/**
 * The words by which an error refuses each parameter. Servers refuse a schema in many wordings, so any other error is
 * blamed on the schema.
 */
const REFUSED_WITH = { temperature: "temperature", max_tokens: "max_completion_tokens", response_format: "" };

/** Several providers refuse a history with an empty reply in it, even their own model's. */
function notEmpty(message: ChatMessage): ChatMessage {
  const isEmpty = message.role === "assistant" && !message.tool_calls && message.content.trim() === "";
  return isEmpty ? { ...message, content: "(no reply)" } : message;
}

export function bodyOf(model: string, request: ChatRequest, quirks: ReadonlySet<Quirk>): Body {
  const { maxTokens, temperature, tools, schema } = request;
  // Without calls, earlier thinking is ignored or refused.
  const hasCalls = tools || request.messages.some(({ role }) => role === "tool");
  const messages = request.messages.map(notEmpty).map((one) => (hasCalls ? withThinking(one, quirks) : one));
  const body: Body = { model, messages };
  // The older name goes first. OpenAI's reasoning models refuse it aloud, but Ollama ignores the newer one in silence.
  body[quirks.has("max_tokens") ? "max_completion_tokens" : "max_tokens"] = maxTokens;
  if (!quirks.has("temperature")) body.temperature = temperature;
  if (tools) body.tools = tools.map((tool) => ({ type: "function", function: tool }));
  if (schema && !quirks.has("response_format")) {
    const { $schema: _, ...shape } = z.toJSONSchema(schema);
    body.response_format = { type: "json_schema", json_schema: { name: "answer", strict: true, schema: shape } };
  }
  return body;
}

export function quirkIn(body: Body, error: unknown): Quirk | undefined {
  if (!(error instanceof APIError && (error.status === 400 || error.status === 422)) || meaningOf(error)) return;
  return (
    DEMANDS.find((name) => error.message.includes(name)) ??
    OPTIONAL.find((name) => name in body && error.message.includes(REFUSED_WITH[name]))
  );
}

/** Tools, a schema and thinking are billed as input too. */
export function mostFor({ messages, maxTokens }: ChatRequest, { tools, response_format }: Body): Tokens {
  const extras = [tools, response_format, ...messages.map((one) => tools && thoughtOf(one)[THINKING])].filter(Boolean);
  const asMessages = extras.map((extra) => ({ role: "system" as const, content: JSON.stringify(extra) }));
  return { inputTokens: mostTokens([...messages, ...asMessages], 0), outputTokens: maxTokens };
}

/** Some servers give a call no id, or its arguments as an object. */
const toolCall = z.looseObject({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});
const tokens = z.int().min(0).catch(0);
const choice = z.object({
  finish_reason: z.string().nullish(),
  /** OpenRouter's copy of the provider's own reason. */
  native_finish_reason: z.string().nullish(),
  /** Gemini and Azure give none where a filter stopped the reply. */
  message: z
    .looseObject({
      content: z.unknown().optional(),
      refusal: z.string().nullish(),
      tool_calls: z.array(toolCall).nullish(),
    })
    .nullish(),
});
const completionSchema = z.object({
  model: z.string().nullish(),
  system_fingerprint: z.string().nullish(),
  choices: z.tuple([choice], z.unknown()),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens, total_tokens: tokens }).nullable().catch(null),
});

/** Estimated where the server counts nothing, since the budget would otherwise never run out. */
function tokensUsed({ usage }: z.infer<typeof completionSchema>, sent: ChatMessage[], written: ChatMessage): Tokens {
  const { prompt_tokens: input = 0, completion_tokens: output = 0, total_tokens: total = 0 } = usage ?? {};
  if (input + output === 0) return { inputTokens: likelyTokens(sent), outputTokens: likelyTokens([written]) };
  // Gemini and xAI bill reasoning, but count it only in the total.
  return { inputTokens: input, outputTokens: Math.max(output, total - input) };
}

const withError = z.object({ error: z.union([z.string().min(1), z.looseObject({ message: z.string() })]) });
/** The body itself, Gemini's list of one, or the first choice. */
const errorSchema = z.union([
  withError,
  z.tuple([withError]).transform(([first]) => first),
  z.object({ choices: z.tuple([withError], z.unknown()) }).transform(({ choices }) => choices[0]),
]);

/** The error in a body that came with status 200. */
export function errorIn(completion: unknown): ErrorInReply | undefined {
  const written = errorSchema.safeParse(completion).data?.error;
  if (!written) return undefined;
  const error = typeof written === "string" ? { message: written, code: null } : written;
  const status = Number(error.code);
  return new ErrorInReply(status >= 400 && status < 600 ? status : undefined, error, undefined, undefined);
}

/** Null where the server broke the reply off for a failure of its own. */
function finishOf({
  finish_reason,
  native_finish_reason,
  message,
}: z.infer<typeof choice>): ChatReply["finishReason"] | null {
  const reasons = [native_finish_reason ?? "", finish_reason ?? ""];
  if (reasons.some((reason) => /malformed|unexpected_tool_call/i.test(reason))) return "malformed";
  const endings = reasons.map((reason) => endingOf({ finish_reason: reason }));
  // Claude's "refusal" is a classifier's doing, where OpenAI's field of that name holds the model's own words.
  if (endings.includes("filter") || reasons.includes("refusal")) return "filter";
  if (endings.includes("limit")) return "length";
  if (!message || endings.includes("crash") || finish_reason === "insufficient_system_resource") return null;
  if (finish_reason === "tool_calls" && !message.tool_calls?.length && !message.content) return "malformed";
  return message.refusal ? "refusal" : "stop";
}

/** The server's own count of the input, or 0 where it gives none. */
export function countedInput(completion: unknown): number {
  return completionSchema.safeParse(completion).data?.usage?.prompt_tokens ?? 0;
}

/** Null where the server sent something other than a finished completion. */
export function replyOf(completion: unknown, request: ChatRequest, body: Body): ChatReply | null {
  const { data } = completionSchema.safeParse(completion);
  const finish = data && finishOf(data.choices[0]);
  if (!data || !finish) return null;
  const message = data.choices[0].message ?? {};
  const written = message.content ?? null;
  const parts = readContent(typeof written === "string" ? (partsOfReply(written) ?? written) : written);
  const { text, reasoning } = splitReasoning(parts.text);
  // A server that leaves the markup in the text leaves the calls there too.
  const calls = message.tool_calls?.length
    ? message.tool_calls
    : parts.toolCalls.map(({ id, ...called }) => ({ id, function: called }));
  const toolCalls = calls.map(({ id, function: called }, at) => ({
    id: id || callId(request.messages.length + at),
    type: "function" as const,
    function: { name: called.name, arguments: asText(called.arguments ?? {}) },
  }));
  const content = parts.reasoning + parts.text;
  const used = tokensUsed(data, request.messages, { role: "assistant", content, tool_calls: toolCalls });
  // Some servers say "stop" when thinking has taken all the room.
  const ranOut = finish === "stop" && !text && calls.length === 0 && used.outputTokens >= request.maxTokens;
  return {
    text: text || (message.refusal ?? ""),
    reasoning: [...new Set([reasoningBeside(message), parts.reasoning, reasoning])].filter(Boolean).join("\n\n"),
    ...thoughtIn(message, calls),
    toolCalls,
    ...used,
    finishReason: ranOut ? "length" : finish,
    answeredBy: data.model || null,
    fingerprint: data.system_fingerprint || null,
    temperature: body.temperature ?? null,
  };
}
