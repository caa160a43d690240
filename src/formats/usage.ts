import type { Message } from "../transcript/conversation.ts";
import { amountOf } from "../transcript/values.ts";
import { type Fields, fieldsOf } from "./fields.ts";

export type Tokens = Pick<Message, "inputTokens" | "outputTokens">;

/** These count cached input too. */
const WHOLE_INPUT = ["prompt_tokens", "prompt_token_count", "request_tokens", "prompt_eval_count"];
const OUTPUT = [
  "completion_tokens",
  "output_tokens",
  "candidates_token_count",
  "response_tokens",
  "eval_count",
  "output",
];
/** Counted apart from the input by Anthropic, Bedrock, Inspect and the agents that follow them. */
const CACHED = [
  ...["cache_read_input_tokens", "cache_creation_input_tokens", "cache_write_input_tokens"],
  ...["input_tokens_cache_read", "input_tokens_cache_write", "cache_read", "cache_write"],
];
const THINKING = ["thoughts_token_count", "thoughts", "reasoning"];

/** The input includes cached tokens, and the output reasoning, whether or not the source counts them apart. */
export function readUsage(value: unknown): Tokens {
  const usage = fieldsOf(value);
  const { read, write } = fieldsOf(usage.cache);
  const whole = first(usage, WHOLE_INPUT);
  const [input, output] = [whole ?? first(usage, ["input_tokens", "input"]), first(usage, OUTPUT)];
  const cached = whole === undefined ? added(...CACHED.map((name) => usage[name]), read, write) : undefined;
  const thinking = first(usage, THINKING);
  // Providers differ in what the two sides leave out, under the same names. A total tells.
  const rest =
    (first(usage, ["total_tokens", "total_token_count", "total"]) || Infinity) - (input ?? 0) - (output ?? 0);
  const cachedApart = rest >= (cached ?? 0) ? cached : undefined;
  const thinkingApart = rest - (cachedApart ?? 0) >= (thinking ?? 0) ? thinking : undefined;
  return tokensOf(added(input, cachedApart), added(output, thinkingApart));
}

/** For a row or a record whose other fields can be called `input` and `output`. */
export function usageColumns({ input: _input, output: _output, reasoning: _reasoning, ...columns }: Fields): Fields {
  return columns;
}

/** The usage that a message carries, under any of its usual names. */
export function usageIn(fields: Fields): Tokens | undefined {
  const usage = fields.usage ?? fields.usage_metadata ?? fields.models_usage ?? fields.token_usage ?? fields.tokens;
  return usage ? readUsage(usage) : undefined;
}

export function tokensOf(input: unknown, output: unknown): Tokens {
  const [inputTokens, outputTokens] = [amountOf(input, true), amountOf(output, true)];
  if (inputTokens === undefined) return outputTokens === undefined ? {} : { outputTokens };
  return outputTokens === undefined ? { inputTokens } : { inputTokens, outputTokens };
}

/** Turns each of a run's running totals into what was spent since the one before. A lower total began a new count. */
export function sinceLastTotal(): (total: Tokens) => Tokens {
  let before: Tokens = {};
  return (total) => {
    if ((total.inputTokens ?? total.outputTokens) === undefined) return {};
    const goesOn = SIDES.every((side) => (total[side] ?? 0) >= (before[side] ?? 0));
    const [input, output] = SIDES.map((side) => added(total[side], goesOn && before[side] ? -before[side] : undefined));
    before = total;
    return tokensOf(input, output);
  };
}

const SIDES = ["inputTokens", "outputTokens"] as const;

/** Where a run records its total, what its replies do not account for goes on the last of them. */
export function settleTokens(messages: Message[], totals: Tokens): void {
  const replies = messages.filter(({ role }) => role === "assistant");
  const last = replies.at(-1);
  for (const side of SIDES) {
    const rest = replies.reduce((left, reply) => left - (reply[side] ?? 0), totals[side] ?? 0);
    if (last && rest > 0) last[side] = (last[side] ?? 0) + rest;
  }
}

export function addTokens(reply: Message | undefined, tokens: Tokens): void {
  if (reply)
    Object.assign(reply, tokensOf(...(SIDES.map((side) => added(reply[side], tokens[side])) as [unknown, unknown])));
}

function first(usage: Fields, names: string[]): number | undefined {
  for (const name of names) if (usage[name] !== undefined && usage[name] !== null) return amountOf(usage[name], true);
  return undefined;
}

function added(...counts: unknown[]): number | undefined {
  let total: number | undefined;
  for (const count of counts) {
    const amount = count === undefined ? undefined : amountOf(count, true);
    if (amount !== undefined) total = (total ?? 0) + amount;
  }
  return total;
}
