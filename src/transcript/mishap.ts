/** Why a reply says nothing about the model's skill. Each is the `ended` of a conversation that it leaves unscored. */
export const MISHAPS = {
  content_filter: "stopped by a content filter",
  length_limit: "cut off at the reply's length limit",
  call_error: "ended by a malformed tool call",
  context_limit: "too long for the model's context",
  silent_context_limit: "cut down in silence by the server",
} as const;

export type Mishap = keyof typeof MISHAPS;

export function isMishap(ended: unknown): ended is Mishap {
  return Object.hasOwn(MISHAPS, String(ended));
}

export const MORE_CONTEXT =
  "Raise the context: start Ollama with OLLAMA_CONTEXT_LENGTH=32768, or llama-server with -c 32768, or load the model with a longer one in LM Studio.";

/** A reply that is cut off is the model's own doing. The other mishaps, in every run, say that the set-up is wrong. */
export function blamesSetup(ended: unknown): boolean {
  return isMishap(ended) && ended !== "length_limit";
}
