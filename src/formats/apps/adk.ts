// Google's Agent Development Kit: https://google.github.io/adk-docs/events/

import type { Message } from "../../transcript/conversation.ts";
import { abandoned } from "../branches.ts";
import { joinSteps, logEntry, paragraphs } from "../entries.ts";
import { type Fields, fieldsOf, isObject, labelOf, objectsOf } from "../fields.ts";
import { readMessage } from "../messages.ts";
import { type App, readEntries } from "./app.ts";

/** By an evaluation's `final_eval_status`. */
const SCORES = new Map(Object.entries({ 1: 1, 2: 0, PASSED: 1, FAILED: 0 }));

export const adk: App = {
  id: "google-adk",
  name: "Google ADK",
  isEntry: (entry) => "invocation_id" in entry && (typeof entry.author === "string" || isObject(entry.user_content)),
  entriesIn: ({ final_eval_status, session_details, eval_metric_result_per_invocation: results }) =>
    final_eval_status !== undefined &&
    (fieldsOf(session_details).events ?? objectsOf(results).map((result) => result.actual_invocation)),
  log: "file",
  sessionOf: (event) => event.session_id,
  read(entries, { eval_id, eval_set_id, final_eval_status, overall_eval_metric_results: metrics }) {
    const messages: Message[] = [];
    const starts = new Map<unknown, number>();
    // The pieces of a streamed reply are followed by the whole.
    for (const event of entries.flatMap(eventsOf).filter(({ partial }) => partial !== true)) {
      const start = starts.get(fieldsOf(event.actions).rewind_before_invocation_id ?? null);
      if (start !== undefined) messages.push(...abandoned(joinSteps(messages.splice(start))));
      if (event.invocation_id && !starts.has(event.invocation_id)) starts.set(event.invocation_id, messages.length);
      messages.push(...readEntries([event], readEvent));
    }
    return {
      ...(eval_id !== undefined && { id: labelOf(eval_id), task: labelOf(eval_set_id), taskId: labelOf(eval_id) }),
      score: SCORES.get(String(final_eval_status)),
      details: { scores: Object.fromEntries(objectsOf(metrics).map(({ metric_name, score }) => [metric_name, score])) },
      messages: joinSteps(messages),
    };
  },
};

/** An evaluation keeps each turn as one invocation. */
function eventsOf(entry: Fields): Fields[] {
  if (!entry.user_content) return [entry];
  const { invocation_events, tool_uses, tool_responses } = fieldsOf(entry.intermediate_data);
  const parts = [
    ...objectsOf(tool_uses).map((function_call) => ({ function_call })),
    ...objectsOf(tool_responses).map((function_response) => ({ function_response })),
  ];
  return [
    { author: "user", content: entry.user_content, timestamp: entry.creation_timestamp },
    ...objectsOf(invocation_events),
    { content: { parts } },
    { content: entry.final_response },
  ];
}

function readEvent(event: Fields): Message[] {
  const { author, usage_metadata, error_code, error_message } = event;
  const parts = objectsOf(fieldsOf(event.content).parts);
  const heard = labelOf(fieldsOf(event.input_transcription).text);
  const spoken = labelOf(fieldsOf(event.output_transcription).text);
  const content = heard ?? spoken ?? parts;
  const speaker = heard || author === "user" ? { role: "user" } : { role: "assistant", name: author, usage_metadata };
  const said = content.length > 0 ? readMessage({ ...speaker, content }) : [];
  return [...said, ...logEntry("error", paragraphs(error_code, error_message))];
}
