import type { z } from "zod";
import { tryParseJson } from "../../formats/json/parse.ts";
import type { Chat, ChatMessage } from "./chat.ts";
import { ModelError } from "./endpoint.ts";
import { unusable } from "./unusable.ts";

export interface Answer<Value> {
  value: Value;
  /** As the server names it, which may differ from the name asked for. */
  answeredBy: string | null;
  fingerprint: string | null;
}

export interface JsonRequest<Value> {
  messages: ChatMessage[];
  maxTokens: number;
  /** Sent to the server, to constrain the reply. */
  wanted: z.ZodType;
  /** Reads the reply. Looser than `wanted`, since not every server enforces that. */
  accepted: z.ZodType<Value>;
  /** 0 unless given. */
  temperature?: number;
  /** Whose reply it is, for an error. */
  role?: string;
}

/** For a reply that is cut off or is not the JSON asked for. */
const TRIES = 2;
/** At temperature 0 a second try would only repeat the first. */
const SECOND_TEMPERATURE = 0.7;
/** How many times the tokens a reply gets once it has been cut off. */
export const MORE_ROOM = 4;

/** Throws a ModelError, and nothing else. */
export async function askForJson<Value>(chat: Chat, request: JsonRequest<Value>): Promise<Answer<Value>> {
  let { maxTokens, temperature = 0 } = request;
  const whose = `The ${request.role ?? "model"}'s reply`;
  for (let attempt = 1; ; attempt++) {
    const reply = await chat({ messages: request.messages, schema: request.wanted, maxTokens, temperature });
    const { text, finishReason, answeredBy, fingerprint } = reply;
    const error = unusable(reply, maxTokens, whose);
    if (error?.mishap === "content_filter") throw error;
    const parsed = request.accepted.safeParse(tryParseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
    if (parsed.success) return { value: parsed.data, answeredBy, fingerprint };
    if (attempt === TRIES) {
      const fault = finishReason === "refusal" ? "a refusal" : text.trim() ? "not the JSON asked for" : "empty";
      throw error ?? new ModelError(`${whose} was ${fault}, in ${TRIES} tries.`, "item");
    }
    if (finishReason === "length") maxTokens *= MORE_ROOM;
    temperature ||= SECOND_TEMPERATURE;
  }
}
