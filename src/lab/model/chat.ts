import type { z } from "zod";

/**
 * What a thinking model wrote beside its tool calls, and must be sent again with them. It travels on a message under
 * this symbol, so it survives a copy of the message, and is in no file or export.
 */
export const THINKING = Symbol("thinking");

interface Thinking {
  message: Record<string, unknown>;
  /** For each call, in order. */
  calls: Record<string, unknown>[];
}

export interface Thought {
  [THINKING]?: Thinking;
}

export interface ChatToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

/** Nine letters and digits, the only form that Mistral's models take. */
export function callId(number: number): string {
  return `call${String(number).padStart(5, "0")}`;
}

/** An OpenAI-style chat message. */
export type ChatMessage =
  | { role: "system" | "user"; content: string }
  | ({ role: "assistant"; content: string; tool_calls?: ChatToolCall[] } & Thought)
  | { role: "tool"; content: string; tool_call_id: string };

export interface ChatTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ChatRequest {
  messages: ChatMessage[];
  temperature: number;
  /** The most tokens that the reply may have. */
  maxTokens: number;
  tools?: ChatTool[];
  /** Asks for JSON of this shape. Not every server enforces it. */
  schema?: z.ZodType;
  /** Fixes the scripted model's draws: the same for every call of one conversation. It is sent to no server. */
  seed?: string;
}

export interface ChatReply extends Thought {
  /** Without the model's reasoning. */
  text: string;
  reasoning?: string;
  toolCalls: ChatToolCall[];
  inputTokens: number;
  outputTokens: number;
  /** A `refusal` is the model's own answer. The last three must not be graded: `askWithRoom` throws for them. */
  finishReason: "stop" | "refusal" | "length" | "filter" | "malformed";
  /** As the server names it, which may differ from the name asked for. */
  answeredBy: string | null;
  fingerprint: string | null;
  /** Null where the server refused the one asked for, and used its own. */
  temperature: number | null;
}

/** A model, real or scripted. It throws a ModelError, and nothing else. */
export type Chat = (request: ChatRequest) => Promise<ChatReply>;

export function textOf(messages: ChatMessage[], role: ChatMessage["role"]): string {
  return messages.flatMap((message) => (message.role === role && message.content) || []).join("\n\n");
}
