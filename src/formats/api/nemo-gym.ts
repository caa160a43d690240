// NVIDIA's NeMo Gym: https://github.com/NVIDIA-NeMo/Gym

import type { Message } from "../../transcript/conversation.ts";
import { answersIn } from "../evals/tau2-bench.ts";
import { tau2Expectation } from "../expectation.ts";
import { factsMetadata } from "../facts-metadata.ts";
import { type Fields, fieldsOf, isObject, labelOf } from "../fields.ts";
import type { Format } from "../format.ts";
import { addTokens, readUsage } from "../usage.ts";
import { readCall } from "./call.ts";

/** A whole rollout, written as one Responses call. */
export const nemoGym: Format = {
  id: "nemo-gym",
  name: "NeMo Gym rollouts",
  matches: (record) => isObject(record.responses_create_params),
  read(record, warn) {
    const draft = readCall(record, warn);
    // Its tau2 agent keeps the model and the usage only in tau2's own copy of the run.
    const { messages: copy, task_id, start_time, duration, agent_cost } = fieldsOf(record.result);
    const replies = (Array.isArray(copy) ? copy : []).map(fieldsOf).filter(({ role }) => role === "assistant");
    addUsage(draft.messages, replies);
    const facts = factsMetadata({
      ...answersIn(replies),
      start: start_time,
      seconds: duration,
      costs: [agent_cost],
      expectedActions: fieldsOf(fieldsOf(record.task).evaluation_criteria).actions,
    });
    return {
      ...draft,
      metadata: { ...draft.metadata, ...facts },
      model: draft.model ?? labelOf(...replies.map((reply) => fieldsOf(reply.raw_data).model)),
      task: draft.task ?? labelOf(fieldsOf(record.config).domain, fieldsOf(record.agent_ref).name),
      taskId: draft.taskId ?? labelOf(task_id, record._ng_task_index),
      expectation: tau2Expectation(record.task, fieldsOf(record.result).reward_info) ?? draft.expectation,
      session: null,
    };
  },
};

function addUsage(messages: Message[], replies: Fields[]): void {
  const own = messages.filter(({ role }) => role === "assistant");
  if (own.some(({ outputTokens }) => outputTokens !== undefined)) return;
  for (const [at, reply] of replies.entries()) {
    // Where the two copies divide the run differently, the last reply takes what is over and the total stays right.
    addTokens(own[at] ?? own.at(-1), readUsage(reply.usage));
  }
}
