// Sierra's tau2-bench: https://github.com/sierra-research/tau2-bench/blob/main/src/tau2/data_model/simulation.py
// The simulated user's calls and tokens are not the assistant's, but the latency is the run's `duration`, which
// includes the user's time.

import { group } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import { tau2Expectation } from "../expectation.ts";
import { factsMetadata, type RunFacts } from "../facts-metadata.ts";
import {
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  listOf,
  metadataOf,
  objectsOf,
  RecordError,
  scoringOf,
} from "../fields.ts";
import type { Draft, Format } from "../format.ts";
import { readEach, readMessage } from "../messages.ts";

const USED = ["id", "task_id", "messages", "reward_info", "timestamp", "end_time"];

export function isSimulation(record: Fields): boolean {
  return "reward_info" in record && ("messages" in record || "ticks" in record);
}

/** By the `info` that the simulations of a file share. */
const setups = new WeakMap<Fields, Draft["setup"]>();

export const tau2Bench: Format = {
  id: "tau2-bench",
  name: "tau2-bench",
  matches: (record) => "simulations" in record || isSimulation(record),
  split(record) {
    const tasks = group(Array.isArray(record.tasks) ? record.tasks : [], (task) => labelOf(fieldsOf(task).id));
    return ("simulations" in record ? listOf(record.simulations, "simulations") : [record]).map((simulation) => {
      const { id, task_id } = fieldsOf(simulation);
      return {
        record: { info: record.info, tasks: tasks.get(labelOf(task_id)), simulations: [simulation] },
        id: labelOf(id),
      };
    });
  },
  read(record, warn) {
    const [first] = listOf(record.simulations, "simulations");
    if (!isObject(first)) throw new RecordError("a simulation should be an object");
    const simulation = fieldsOf(first);
    const info = fieldsOf(record.info);
    const environment = fieldsOf(info.environment_info);
    const policy = labelOf(environment.policy, simulation.policy);
    const messages =
      simulation.ticks && !simulation.messages
        ? readTicks(objectsOf(simulation.ticks))
        : readEach(listOf(simulation.messages, "messages"), "messages", (entry, where) => {
            const results = fieldsOf(entry).tool_messages;
            return (Array.isArray(results) ? results : [entry]).flatMap((one) => readMessage(one, where));
          });
    if (policy && messages.length > 0) messages.unshift({ role: "system", name: "policy", text: policy });
    const facts = factsMetadata({
      ...answersIn(objectsOf(simulation.messages).filter(({ role }) => role === "assistant")),
      seconds: simulation.duration,
      expectedActions: fieldsOf(objectsOf(record.tasks)[0]?.evaluation_criteria).actions,
    });
    return {
      id: labelOf(simulation.id),
      model: labelOf(fieldsOf(info.agent_info).llm),
      task: labelOf(environment.domain_name),
      taskId: labelOf(simulation.task_id),
      setup: setups.get(info) ?? setups.set(info, setupOf(info)).get(info),
      expectation: tau2Expectation(objectsOf(record.tasks)[0], simulation.reward_info),
      ...scoringOf(fieldsOf(simulation.reward_info), ["reward"], warn),
      metadata: { ...metadataOf({ ...simulation, reward: fieldsOf(simulation.reward_info).reward }, USED), ...facts },
      messages,
    };
  },
};

/** A voice run is recorded in slices of time, in which both sides may speak. A side's words run on until it pauses. */
function readTicks(ticks: Fields[]): Message[] {
  const messages: Message[] = [];
  const speaking = new Map<string, Message>();
  for (const tick of ticks) {
    for (const [side, role] of [
      ["user", "user"],
      ["agent", "assistant"],
    ] as const) {
      const chunk = fieldsOf(tick[`${side}_chunk`]);
      const words = typeof chunk.content === "string" ? chunk.content : "";
      const open = speaking.get(side);
      if (words && open) open.text += words;
      else if (words) speaking.set(side, messages[messages.push({ role, text: words }) - 1] as Message);
      else if (open !== messages.at(-1)) speaking.delete(side);
      const tool_calls = objectsOf(tick[`${side}_tool_calls`]);
      const results = objectsOf(tick[`${side}_tool_results`]).flatMap((result) =>
        readMessage({ ...result, role: "tool" }),
      );
      if (tool_calls.length + results.length > 0) speaking.delete(side);
      messages.push(...(tool_calls.length > 0 ? readMessage({ role, content: null, tool_calls }) : []), ...results);
    }
  }
  return messages;
}

/** Some releases keep the provider's whole response with each reply. */
export function answersIn(replies: Fields[]): RunFacts {
  const responses = replies.map((reply) => fieldsOf(reply.raw_data));
  return {
    answeredBy: responses.map(({ model }) => model),
    fingerprints: responses.map(({ system_fingerprint }) => system_fingerprint),
  };
}

/** The agent's model is left out, so that two models under one set-up share a condition. */
function setupOf(info: Fields): Draft["setup"] {
  const agent = fieldsOf(info.agent_info);
  const user = fieldsOf(info.user_info);
  const domain = labelOf(fieldsOf(info.environment_info).domain_name);
  const simulated = user.implementation === "user_simulator" ? labelOf(user.llm) : null;
  const names = [
    labelOf(agent.implementation),
    simulated ? `${simulated} as user` : labelOf(user.implementation),
  ].filter(Boolean);
  if (names.length === 0) return undefined;
  return {
    name: `${domain ? `${domain}: ` : ""}${names.join(", ")}`,
    details: [
      [agent.implementation, agent.llm_args],
      [user.implementation, user.llm, user.llm_args, user.global_simulation_guidelines],
      fieldsOf(info.environment_info).policy,
    ],
  };
}
