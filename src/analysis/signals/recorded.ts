import { assistantTokens, type Conversation, type Message } from "../../transcript/conversation.ts";
import type { Metadata } from "../../transcript/metadata.ts";
import { amountIn, costIn, latencyIn, startIn } from "../../transcript/run-facts.ts";
import type { Recorded } from "../../transcript/signals.ts";
import { timeOf } from "../../transcript/values.ts";
import { rememberLast } from "../remember.ts";
import { declaredScope } from "./scope.ts";

const INPUT_TOKENS = ["input_tokens", "prompt_tokens", "usage.input_tokens", "usage.prompt_tokens"];
const OUTPUT_TOKENS = ["output_tokens", "completion_tokens", "usage.output_tokens", "usage.completion_tokens"];

export function recordedOf({ messages, metadata, model }: Conversation): Recorded {
  const firstTime = timeOf(messages.find(({ timestamp }) => timestamp)?.timestamp) ?? null;
  return {
    inputTokens: assistantTokens(messages, "inputTokens") ?? amountIn(metadata, INPUT_TOKENS),
    outputTokens: assistantTokens(messages, "outputTokens") ?? amountIn(metadata, OUTPUT_TOKENS),
    latency: latencyIn(metadata) ?? (firstTime === null ? null : timeAnswering(messages)),
    cost: costIn(metadata),
    startedAt: startIn(metadata) ?? firstTime,
    requestedModel: nameOf(metadata.requested_model) ?? model,
    answeredBy: nameOf(metadata.answered_by),
    fingerprint: nameOf(metadata.system_fingerprint),
    scope: declaredScope(metadata),
  };
}

/** A reply and the next message often share their time. */
const parsedTime = rememberLast(timeOf);

/** The seconds from each user message to the last reply to it. The time that a person takes to answer is left out. */
function timeAnswering(messages: Message[]): number | null {
  let total = 0;
  let asked: Message | undefined;
  let answered: Message | undefined;
  const close = (): void => {
    if (asked?.timestamp === answered?.timestamp) return;
    const start = parsedTime(asked?.timestamp);
    const end = parsedTime(answered?.timestamp);
    if (start !== undefined && end !== undefined && end > start) total += end - start;
  };
  for (const message of messages) {
    if (message.role === "assistant") answered = message;
    if (message.role !== "user") continue;
    close();
    asked = message;
    answered = undefined;
  }
  close();
  return Math.round(total) / 1000 || null;
}

function nameOf(value: Metadata[string] | undefined): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}
