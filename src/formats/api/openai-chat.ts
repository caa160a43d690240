// OpenAI's Chat Completions API: https://platform.openai.com/docs/api-reference/chat

import { loggedExpectation } from "../expectation.ts";
import { fieldsOf, labelOf, scoringOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { readCall } from "./call.ts";
import { callOf } from "./envelope.ts";

export const openAiChat: Format = {
  id: "openai-chat",
  name: "OpenAI-style messages",
  matches: (record) => callOf(record).api === "chat",
  read(record, warn) {
    const draft = readCall(record, warn);
    // Eval Protocol's logs keep these in places of their own.
    const evaluation = fieldsOf(record.evaluation_result);
    const input = fieldsOf(record.input_metadata);
    draft.model ??= labelOf(fieldsOf(input.completion_params).model);
    draft.task ??= labelOf(fieldsOf(record.eval_metadata).name);
    draft.taskId ??= labelOf(input.row_id);
    draft.score ??= evaluation.is_score_valid === false ? null : scoringOf(evaluation, ["score"], warn).score;
    draft.expectation ??= loggedExpectation(draft.messages);
    return draft;
  },
};
