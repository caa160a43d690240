// Notices when a server drops part of a request without saying so. A loss of a few tokens can go unseen.

import { sum } from "d3-array";
import { loadHasher } from "../../formats/identity.ts";
import { likelyTokens } from "./budget.ts";
import { type ChatMessage, type ChatRequest, THINKING } from "./chat.ts";

/** A word costs a token or more, so this leaves a wide margin. */
const FEWEST_TOKENS_A_WORD = 0.7;
/** About the shortest context that a server starts with. */
const SHORTEST_CONTEXT = 2000;

/** Some chat templates leave out the text that comes with a call. */
function fewestTokens(messages: ChatMessage[]): number {
  const texts = messages.flatMap((message) =>
    message.role === "assistant" && message.tool_calls ? [] : message.content,
  );
  return FEWEST_TOKENS_A_WORD * sum(texts, (text) => text.match(/[\p{L}\p{M}\p{N}]+/gu)?.length);
}

/** How far a count may lie from the estimate for the same text. */
const ESTIMATE_ERROR = 0.25;

/**
 * A chat template with no place for tools drops them in silence, and the count is then that of the messages alone.
 * It tells only where the tools are longer than the messages.
 */
export function lacksTools({ messages, tools }: ChatRequest, count: number): boolean {
  const alone = likelyTokens(messages);
  const ofTools = likelyTokens([{ role: "system", content: JSON.stringify(tools ?? []) }]);
  // Where a server counts nothing, the count is the estimate itself.
  return ofTools > alone && count !== alone && Math.abs(count - alone) < ESTIMATE_ERROR * alone;
}

/**
 * Ollama and LM Studio drop what does not fit in the context, and say nothing. It shows only in their count of input
 * tokens, which is too low for the request, or has not grown with the conversation.
 */
export class TruncationWatch {
  /** By the hash of a request. */
  private readonly counts = new Map<string, number>();
  private first: number | undefined;
  /** Some gateways give one made-up count for every request. */
  private countsVary = false;

  async wasCutDown({ messages, tools }: ChatRequest, count: number): Promise<boolean> {
    const { h64ToString: hash } = await loadHasher();
    const keyOf = (some: ChatMessage[]): string => hash(JSON.stringify([tools, some]));
    const lastReply = messages.findLastIndex(({ role }) => role === "assistant");
    // A chat template drops earlier thinking once the user speaks again, and the count then falls for a good reason.
    const dropsThinking = tools && messages.at(-1)?.role === "user" && messages.some((one) => THINKING in one);
    const before = lastReply < 0 || dropsThinking ? undefined : this.counts.get(keyOf(messages.slice(0, lastReply)));
    this.counts.set(keyOf(messages), count);
    this.first ??= count;
    this.countsVary ||= count !== this.first;
    const hasStalled = before !== undefined && count - before < fewestTokens(messages.slice(lastReply));
    return (this.countsVary || count >= SHORTEST_CONTEXT) && (hasStalled || count < fewestTokens(messages));
  }
}
