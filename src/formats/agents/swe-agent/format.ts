// SWE-agent: https://github.com/SWE-agent/SWE-agent/blob/main/docs/usage/trajectories.md
// Each command is a tool call, and a run's condition is its prompt templates. Tokens are recorded only for the whole
// run, so they go on its last step.

import { group } from "d3-array";
import type { Message, ToolCall } from "../../../transcript/conversation.ts";
import { readToolCall } from "../../calls.ts";
import { readContent } from "../../content.ts";
import { logEntry, wordOf } from "../../entries.ts";
import {
  type Fields,
  fieldsOf,
  isObject,
  labelOf,
  listOf,
  metadataOf,
  objectsOf,
  RecordError,
  type Warn,
} from "../../fields.ts";
import type { Draft, Format } from "../../format.ts";
import { tryParseJson } from "../../json/parse.ts";
import { reasoningBeside } from "../../reasoning.ts";
import { readRunFields } from "../../run-fields.ts";
import { settleTokens, tokensOf } from "../../usage.ts";

/** The editing tools have no error flag, only these words. */
const REJECTED_EDIT =
  /^\s*(Your proposed edit has introduced new syntax error|Your edit was not applied|No replacement was performed)/;

export const sweAgent: Format = {
  id: "swe-agent",
  name: "SWE-agent",
  matches: ({ trajectory, history, environment, info }) =>
    Array.isArray(trajectory) &&
    (trajectory.length === 0 ? Array.isArray(history) : "action" in fieldsOf(trajectory[0])) &&
    (Array.isArray(history) || (environment !== undefined && isObject(info))),
  read,
};

/** The steps come from `trajectory`, since `history` can shorten or lack observations. The prompts are only there. */
function read(record: Fields, warn: Warn): Draft {
  const steps = listOf(record.trajectory, "trajectory");
  const history = objectsOf(record.history ?? fieldsOf(steps[0]).query);
  const replies = history.filter((entry) => wordOf(entry.role) === "assistant" && !entry.is_demo);
  const byAction = group(replies, ({ action }) => labelOf(action)?.trim());
  const opening = replies[0] ? history.slice(0, history.indexOf(replies[0])) : history;
  const messages = [...opening.flatMap(readPrompt), ...steps.flatMap((step, at) => readStep(step, at, byAction))];

  const info = fieldsOf(record.info);
  const stats = fieldsOf(info.model_stats);
  settleTokens(messages, tokensOf(stats.tokens_sent, stats.tokens_received));
  const { replay_config: written } = record;
  const config = fieldsOf(typeof written === "string" ? tryParseJson(written) : written);
  const agent = fieldsOf(config.agent);
  const run = readSweRun(record, warn);
  const taskId = labelOf(run.taskId, fieldsOf(config.problem_statement).id);
  return {
    ...run,
    id: run.id ?? taskId,
    taskId,
    model: labelOf(fieldsOf(agent.model).name, run.model),
    ...(isObject(agent.templates) && { setup: { name: "SWE-agent", details: agent.templates } }),
    messages,
  };
}

/** `exit_status` says only how the run ended. A score is there where an evaluation added `resolved`. */
export function readSweRun(record: Fields, warn: Warn): Omit<Draft, "messages"> {
  const info = fieldsOf(record.info);
  const fields = { score: record.resolved ?? info.resolved, task_id: record.instance_id, ...record };
  const run = readRunFields(fields, ["info", "replay_config", "instance_id"], warn);
  const { instance_cost, api_calls } = fieldsOf(info.model_stats);
  const version = info.swe_agent_version ?? info.mini_version;
  const details = metadataOf({ exit_status: info.exit_status, version, instance_cost, api_calls }, []);
  return { ...run, metadata: { ...run.metadata, ...details } };
}

function readPrompt(entry: Fields): Message[] {
  const { text, attachments } = readContent(entry.content);
  if (entry.is_demo) return logEntry("demonstration", text);
  return [
    { role: wordOf(entry.role) === "system" ? "system" : "user", text, ...(attachments.length > 0 && { attachments }) },
  ];
}

function readStep(value: unknown, at: number, replies: Map<string | undefined, Fields[]>): Message[] {
  if (!isObject(value)) throw new RecordError(`trajectory[${at}] is not a step`);
  const step = fieldsOf(value);
  const action = labelOf(step.action)?.trim();
  const observation = readContent(step.observation).text;
  if (!action) {
    return [
      { role: "assistant", text: labelOf(step.thought, step.response) ?? "" },
      ...logEntry("observation", observation),
    ];
  }
  const reply = replies.get(action)?.shift() ?? {};
  const [structured] = objectsOf(reply.tool_calls).map(readToolCall);
  const call: ToolCall = structured ?? { name: action.split(/\s/, 1)[0] ?? action, arguments: action };
  const reasoning = reasoningBeside({ ...reply, thought: null });
  return [
    {
      role: "assistant",
      text: labelOf(step.thought)?.trim() ?? "",
      ...(reasoning && { reasoning }),
      toolCalls: [call],
    },
    {
      role: "tool",
      text: observation,
      name: call.name,
      ...(REJECTED_EDIT.test(observation) && { isError: true }),
      ...(call.id && { toolCallId: call.id }),
    },
  ];
}
