// OpenAI's Batch API and its kin: https://platform.openai.com/docs/guides/batch

import { type Fields, fieldsOf, isObject, labelOf, RecordError } from "../fields.ts";
import type { Format } from "../format.ts";
import { joinBatches } from "./batch-join.ts";
import { readCall } from "./call.ts";
import { callOf } from "./envelope.ts";

export const openAiBatch = batchFormat("openai-batch", "OpenAI Batch", (record) => {
  if (!("custom_id" in record) || "messages" in record) return false;
  return isObject(record.body) || "body" in fieldsOf(record.response) || (!record.response && isObject(record.error));
});

export const anthropicBatch = batchFormat("anthropic-batch", "Anthropic Message Batches", (record) => {
  const line = Array.isArray(record.requests) ? fieldsOf(record.requests[0]) : record;
  return "custom_id" in line && (isObject(line.params) || "type" in fieldsOf(line.result));
});

/** The stored record is `{input, output}`: the two lines of one `custom_id`, or whichever was given. */
function batchFormat(id: string, name: string, matches: (record: Fields) => boolean): Format {
  return {
    id,
    name,
    matches,
    gather: { scope: "import", assemble: joinBatches },
    read(record, warn) {
      const { custom_id, method: _, ...line } = { ...fieldsOf(record.input), ...fieldsOf(record.output) };
      const { api, response } = callOf(line);
      if (String(line.url).includes("embeddings") || (!api && Array.isArray(fieldsOf(response).data))) {
        throw new RecordError("this line of the batch is not a call of a chat model");
      }
      // An input line that has no response beside it is a request, however little it holds.
      const flat = api ? line : { ...fieldsOf(line.body), ...line };
      const draft = readCall({ response: line.result, ...flat }, warn);
      return { ...draft, id: labelOf(custom_id), taskId: draft.taskId ?? labelOf(custom_id), session: null };
    },
  };
}
