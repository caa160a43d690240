import type { Message } from "../transcript/conversation.ts";
import { amountOf } from "../transcript/values.ts";
import { type Fields, fieldsOf } from "./fields.ts";

/** Anthropic counts cached input apart, and Gemini its thinking. The totals here include both. */
export function readUsage(value: unknown): Pick<Message, "inputTokens" | "outputTokens"> {
  const usage = fieldsOf(value);
  const input = amountOf(usage.prompt_tokens ?? usage.prompt_token_count, true) ?? total(usage, ANTHROPIC_INPUT);
  const output = amountOf(usage.completion_tokens ?? usage.output_tokens, true) ?? total(usage, GEMINI_OUTPUT);
  return { ...(input !== undefined && { inputTokens: input }), ...(output !== undefined && { outputTokens: output }) };
}

const ANTHROPIC_INPUT = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
const GEMINI_OUTPUT = ["candidates_token_count", "thoughts_token_count"];

function total(usage: Fields, names: string[]): number | undefined {
  const counts = names.flatMap((name) => amountOf(usage[name], true) ?? []);
  return counts.length > 0 ? counts.reduce((a, b) => a + b) : undefined;
}
