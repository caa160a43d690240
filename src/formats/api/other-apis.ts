// Anthropic's Messages API: https://docs.anthropic.com/en/api/messages
// Google's Gemini API: https://ai.google.dev/api/generate-content
// Anthropic's batches are read from the `requests` that were sent, with the file at `results_url`.

import type { Format } from "../format.ts";
import { responseApi } from "./bodies.ts";
import { callOf } from "./envelope.ts";
import { openAiChat } from "./openai-chat.ts";

// These differ from chat in their parts and field names, which the one reader knows.

export const anthropicMessages: Format = {
  id: "anthropic-messages",
  name: "Anthropic Messages",
  // A response is also a message. Inside a list, where it is asked about with no file, it counts as one.
  matches: (record, file) => callOf(record).api === "anthropic" && (file !== "" || !responseApi(record)),
  read: openAiChat.read,
};

export const gemini: Format = {
  id: "gemini",
  name: "Gemini",
  matches: (record) => callOf(record).api === "gemini",
  read: openAiChat.read,
};
