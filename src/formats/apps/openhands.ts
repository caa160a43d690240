// OpenHands, with actions and observations up to version 0.62, and with its SDK's events since: https://docs.openhands.dev/sdk/arch/events

import type { Message } from "../../transcript/conversation.ts";
import { type Linked, linkedOf, readLinked } from "../branches.ts";
import { readToolCall } from "../calls.ts";
import { readSystem } from "../content.ts";
import { joinSteps, logEntry, mainModel, withAnswers, wordOf } from "../entries.ts";
import { type Fields, fieldsOf, labelOf, numberOf, objectsOf, passingOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { unknownEntry } from "../unread.ts";
import { addTokens, readUsage, settleTokens, sinceLastTotal } from "../usage.ts";
import { type App, readEntries } from "./app.ts";

/** What its evaluations answer in the user's place. */
const NUDGE = /^Please continue working on the task on whatever approach/;
const SDK_EVENT =
  /^(SystemPrompt|Message|Action|Observation|AgentError|ConversationStateUpdate|ConversationError|Pause|Interrupt|ACPToolCall|HookExecution|LLMCompletionLog|Token)Event$|^Condensation|^UserReject/;

const ROOT = "__root__";

const isDrivenCall = ({ kind }: Fields): boolean => kind === "ACPToolCallEvent";
const responseOf = (event: Fields): Fields => fieldsOf(fieldsOf(event.tool_call_metadata).model_response);

export const openHands: App = {
  id: "openhands",
  name: "OpenHands",
  isEntry: (event) =>
    (event.source === "agent" || event.source === "user" || event.source === "environment") &&
    "timestamp" in event &&
    (("action" in event && "args" in event) ||
      ("observation" in event && "extras" in event) ||
      SDK_EVENT.test(String(event.kind))),
  // An evaluation's output once listed each action with its observation.
  entriesIn: ({ instance_id, history, test_result }) =>
    instance_id !== undefined && test_result !== undefined && Array.isArray(history) && history.flat(),
  log: "import",
  read(written, record) {
    // Files named by number are listed with 10 before 2.
    const events = written.every(({ id }) => typeof id === "number" && id >= 0)
      ? written.toSorted((a, b) => Number(a.id) - Number(b.id))
      : written;
    const spent = sinceLastTotal();
    const counted = new Set<unknown>();
    const hasTotals = events.some((event) => event.llm_metrics);
    // The call of an agent that it drives is written again as it progresses.
    const states = new Map(events.filter(isDrivenCall).map((event) => [event.tool_call_id, event]));
    const readEvent = (event: Fields): Message[] => {
      if (isDrivenCall(event) && states.get(event.tool_call_id) !== event) return [];
      const own = event.kind ? readSdkEvent(event) : "action" in event ? readAction(event) : readObservation(event);
      const { id, usage } = responseOf(event);
      if (own[0]?.role !== "assistant") return own;
      // Each of a reply's calls carries the whole response.
      if (hasTotals) addTokens(own[0], spent(readUsage(fieldsOf(event.llm_metrics).accumulated_token_usage)));
      else if (!id || counted.size < counted.add(id).size) addTokens(own[0], readUsage(usage));
      return own;
    };
    const read = (run: Fields[]): Message[] => readEntries(run, readEvent);
    const leaf = events.findLast(({ kind }) => kind !== "ConversationStateUpdateEvent");
    const messages = events.some((event) => event.parent_id)
      ? readLinked(nodesOf(events), read, leaf?.id)
      : read(events);
    const { accumulated_token_usage, accumulated_cost: cost } = fieldsOf(record.metrics);
    settleTokens(messages, readUsage(accumulated_token_usage));
    const report = fieldsOf(record.report ?? fieldsOf(record.test_result).report);
    const { llm_config, llm } = fieldsOf(record.metadata);
    const taskId = labelOf(record.instance_id);
    return {
      ...(taskId && { id: taskId, taskId }),
      model: labelOf(fieldsOf(llm_config ?? llm).model) ?? mainModel(events.map((event) => responseOf(event).model)),
      score: passingOf(report.resolved),
      details: { cost },
      messages: withAnswers(joinSteps(messages), { finish: "message" }),
    };
  },
};

/** An event from before the SDK had branches, or whose parent was not exported, follows the one before it. */
function nodesOf(events: Fields[]): Linked[] {
  const nodes = linkedOf(events);
  const known = new Set<string | null>([ROOT, ...nodes.map(({ id }) => id)]);
  return nodes.map((node, at) => (known.has(node.parent) ? node : { ...node, parent: nodes[at - 1]?.id ?? null }));
}

function readSaid(source: unknown, message: Fields): Message[] {
  const messages = readMessage({ ...message, role: source === "agent" ? "assistant" : "user" });
  const text = messages[0]?.text ?? "";
  return source === "environment" || (source === "user" && NUDGE.test(text))
    ? logEntry("prompt to continue", text)
    : messages;
}

/** What the framework adds to every action of a kind. */
const NOT_ARGUMENTS =
  /^(thought|reasoning_content|blocking|hidden|keep_prompt|is_static|(is_)?confirm\w+|security_risk|impl_source)$/;

function readAction(event: Fields): Message[] {
  const [action, source] = [wordOf(event.action), wordOf(event.source)];
  const args = fieldsOf(event.args);
  if (action === "system") return readSystem(args.content);
  if (action === "message") {
    const images = [args.image_urls ?? args.images_urls ?? []].flat().map(() => ({ type: "image" }));
    return readSaid(source, { content: [args.content ?? event.message, ...images] });
  }
  if (action === "finish")
    return readSaid("agent", {
      content: labelOf(args.final_thought, fieldsOf(args.outputs).content, args.thought, event.message),
    });
  if (action === "condensation") return logEntry("summary", labelOf(args.summary));
  if (/^(null|recall|change_agent_state|initialize|condensation_request)$/.test(action)) return [];
  if (source !== "agent") return logEntry(`${source}'s ${action}`, labelOf(event.message));
  const { tool_call_id: id = event.id, function_name: name = action } = fieldsOf(event.tool_call_metadata);
  const reply = fieldsOf(objectsOf(responseOf(event).choices)[0]?.message);
  const given = Object.entries(args).filter(
    ([key, value]) => value !== null && (action === "think" || !NOT_ARGUMENTS.test(key)),
  );
  const call = objectsOf(reply.tool_calls).find((one) => one.id === id) ?? {
    id,
    name,
    args: Object.fromEntries(given),
  };
  return readMessage({
    role: "assistant",
    content: action === "think" ? null : (args.thought ?? null),
    reasoning_content: args.reasoning_content,
    tool_calls: [call],
  });
}

function readObservation(event: Fields): Message[] {
  const { observation, content, cause, extras, success } = event;
  if (observation === undefined) return [unknownEntry("event", event.type, event)];
  if (observation === "agent_state_changed") return logEntry("error", labelOf(fieldsOf(extras).reason));
  if (observation === "null" || observation === "recall") return [];
  const id =
    fieldsOf(event.tool_call_metadata).tool_call_id ??
    (event.source === "user" || numberOf(cause) === undefined ? null : cause);
  if (id === null) return logEntry(String(observation), labelOf(content));
  const is_error = observation === "error" || observation === "user_rejected" || undefined;
  // A command that is still running is recorded as no success.
  return readMessage({
    role: "tool",
    content,
    tool_call_id: id,
    is_error,
    extras,
    ...(observation !== "run" && { success }),
  });
}

function readSdkEvent(event: Fields): Message[] {
  const { kind, tool_name, tool_call_id, thought, reasoning_content, thinking_blocks } = event;
  const result = { role: "tool", tool_name, tool_call_id };
  if (kind === "SystemPromptEvent") return readSystem([event.system_prompt]);
  if (kind === "MessageEvent") return readSaid(event.source, fieldsOf(event.llm_message));
  if (kind === "ActionEvent") {
    const call = event.tool_call
      ? readToolCall(event.tool_call)
      : { id: tool_call_id, name: tool_name, args: event.action };
    return readMessage({
      role: "assistant",
      content: thought ?? null,
      reasoning_content,
      thinking_blocks,
      tool_calls: [call],
    });
  }
  if (kind === "ObservationEvent") {
    const { is_error, ...observation } = fieldsOf(event.observation);
    // A command that failed is no error of the tool, and is told by its exit code.
    return readMessage({
      ...observation,
      ...result,
      content: observation.content ?? observation.output ?? null,
      is_error: is_error || undefined,
    });
  }
  if (isDrivenCall(event)) {
    const { title, tool_kind, raw_input, raw_output, content, status, is_error } = event;
    const call = { id: tool_call_id, name: tool_kind ?? title, input: raw_input ?? { title }, status };
    const outcome = {
      result: raw_output ?? content ?? (status === "completed" ? "" : null),
      is_error: is_error || null,
    };
    return readMessage({ role: "assistant", content: null, tool_calls: [{ ...call, ...outcome }] });
  }
  if (tool_call_id) return readMessage({ ...result, content: event.error ?? event.rejection_reason, is_error: true });
  if (!SDK_EVENT.test(String(kind))) return [unknownEntry("event", kind, event)];
  return event.summary ? logEntry("summary", labelOf(event.summary)) : logEntry("error", labelOf(event.detail));
}
