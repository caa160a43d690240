// GitHub's Copilot CLI and SDK: https://github.com/github/copilot-sdk/blob/main/nodejs/src/generated/session-events.ts

import { group, sum } from "d3-array";
import { type Message, threadMessage } from "../../transcript/conversation.ts";
import { withThreads } from "../branches.ts";
import { errorIn } from "../calls.ts";
import { joinSteps, logEntry, mainModel, withAnswers } from "../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, numberOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { unknownEntry } from "../unread.ts";
import { settleTokens, sinceLastTotal, type Tokens, tokensOf } from "../usage.ts";
import { type App, readEntries } from "./app.ts";

/** The families of its events. Those of their members that say nothing to anyone are passed over. */
const FAMILY =
  /^(session\w*|user\w*|assistant|tool\w*|model|subagent|skill|hook|system|instruction|permission|elicitation|sampling|mcp\w*|ide|ui|commands?|capabilities|workflow|external_tool|pending_messages|human_response|\w*_mode\w*)\./;
const NOTES: Record<string, string> = {
  "session.error": "error",
  "session.warning": "warning",
  "session.compaction_complete": "summary",
  "system.notification": "notification",
  "subagent.failed": "error",
  abort: "interruption",
};

const dataOf = (event: Fields): Fields => fieldsOf(event.data);

export const copilotCli: App = {
  id: "copilot-cli",
  name: "Copilot CLI",
  isEntry: ({ type, data, parent_id }) =>
    parent_id !== undefined &&
    isObject(data) &&
    /^(session\.(start|resume)|(user|assistant)\.message)$/.test(String(type)),
  log: "file",
  sessionOf: (event) => (event.type === "session.start" ? dataOf(event).session_id : undefined),
  read(events) {
    const ofType = (type: string): Fields[] => events.filter((event) => event.type === type).map(dataOf);
    const starts = events.filter(({ type }) => type === "subagent.started");
    const callOfAgent = new Map(
      starts.map((event) => [event.agent_id ?? event, dataOf(event).tool_call_id] as [unknown, unknown]),
    );
    const titles = new Map(starts.map(dataOf).map((data) => [data.tool_call_id, labelOf(data.agent_display_name)]));
    const agents = group(events, (event) =>
      labelOf(dataOf(event).parent_tool_call_id, callOfAgent.get(event.agent_id), event.agent_id),
    );
    const own = agents.get(null) ?? [];
    agents.delete(null);
    const threads = [...agents].map(([id, inner]): [unknown, Message[]] => [
      id,
      [threadMessage("sub-agent", titles.get(id) ?? "Sub-agent", readEvents(inner))],
    ]);
    const messages = withThreads(readEvents(own), new Map(threads));
    // Only the line that closes a run counts its input. Its output takes in that of sub-agents, which is counted.
    const spent = sinceLastTotal();
    settleTokens(messages, {
      inputTokens: sum(ofType("session.shutdown"), (data) => spent(totalOf(data)).inputTokens),
    });
    const [start = {}] = ofType("session.start");
    const { cwd, branch } = fieldsOf(start.context);
    const chosen = [start.selected_model, ...ofType("session.model_change").map((data) => data.new_model)];
    return {
      model: mainModel(own.map((event) => dataOf(event).model)) ?? labelOf(...chosen.reverse()),
      details: { version: start.copilot_version, cwd, git_branch: branch },
      messages,
    };
  },
};

function totalOf({ model_metrics: metrics }: Fields): Tokens {
  const usages = Object.values(isObject(metrics) ? metrics : {}).map((one) => fieldsOf(fieldsOf(one).usage));
  return tokensOf(
    sum(usages, (usage) => numberOf(usage.input_tokens)),
    undefined,
  );
}

function readEvents(events: Fields[]): Message[] {
  const requested = new Set(
    events.flatMap((event) => objectsOf(dataOf(event).tool_requests).map((call) => call.tool_call_id)),
  );
  const reasoned = new Set(events.map((event) => dataOf(event).reasoning_text));
  const messages = readEntries(events, (event) => {
    const data = dataOf(event);
    const { content = null } = data;
    switch (event.type) {
      case "system.message":
        return readMessage({ role: "system", content });
      case "user.message": {
        if ((data.source ?? "user") !== "user" || data.is_autopilot_continuation)
          return logEntry("context", labelOf(content));
        return readMessage({
          role: "user",
          content: [content, ...objectsOf(data.attachments).map(() => ({ type: "file" }))],
        });
      }
      case "assistant.reasoning":
        return reasoned.has(content) ? [] : readMessage({ role: "assistant", content: null, reasoning: content });
      case "assistant.message": {
        const { tool_requests: tool_calls, reasoning_text, output_tokens } = data;
        return readMessage({ role: "assistant", content, tool_calls, reasoning_text, usage: { output_tokens } });
      }
      case "tool.execution_start":
        return requested.has(data.tool_call_id)
          ? []
          : readMessage({ role: "assistant", content: null, tool_calls: [data] });
      case "tool.execution_complete":
        return readMessage({
          ...data,
          role: "tool",
          content: fieldsOf(data.result).content,
          ...fieldsOf(data.shell_execution),
        });
    }
    const note = NOTES[String(event.type)];
    if (typeof note === "string")
      return logEntry(note, labelOf(data.message, data.summary_content, content, data.reason, errorIn(data)));
    return FAMILY.test(String(event.type)) || event.type === "result" ? [] : [unknownEntry("event", event.type, event)];
  });
  return withAnswers(joinSteps(messages), { task_complete: "summary" });
}
