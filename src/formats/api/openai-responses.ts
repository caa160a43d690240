// OpenAI's Responses API: https://platform.openai.com/docs/api-reference/responses

import { fieldsOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { callOf } from "./envelope.ts";
import { chainCalls, readChain } from "./response-chains.ts";

export const openAiResponses: Format = {
  id: "openai-responses",
  name: "OpenAI Responses",
  matches: (record) => callOf(record).api === "responses",
  // Nothing marks the first call of a chain, so every call waits for the end of its file.
  gather: {
    scope: "file",
    assemble: (pieces) => chainCalls(pieces.map((piece) => ({ record: piece.value, pieces: [piece] }))),
  },
  read: (record, warn) =>
    readChain(Array.isArray(record.calls) && !callOf(record).api ? record.calls.map(fieldsOf) : [record], warn),
};
