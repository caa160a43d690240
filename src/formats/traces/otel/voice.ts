// LiveKit: https://github.com/livekit/agents/blob/main/livekit-agents/livekit/agents/telemetry/trace_types.py
// Pipecat: https://docs.pipecat.ai/server/utilities/opentelemetry

import { fieldsOf, labelOf } from "../../fields.ts";
import { decoded, isPresent, listIn, type Span } from "../span.ts";
import type { Attributes } from "./attributes.ts";

/** What the spans of a voice agent keep under names of their own. `known` is what the usual conventions gave. */
export function voiceWork(span: Attributes, known: Partial<Span>): Partial<Span> {
  // A model that hears and speaks is sent no history.
  if (span.get("output_modality") !== undefined) return { goesOn: true };
  if (!span.get("lk")) return {};
  // Later versions put what was said under `lk.pii`.
  const get = (name: string): unknown => span.get(`lk.${name}`, `lk.pii.${name}`);
  const session = labelOf(known.session, get("job_id"));
  const [heard, tool] = [get("user_transcript"), labelOf(get("function_tool.name"))];
  if (heard) return { kind: "speech", input: heard, session };
  if (tool) {
    return {
      kind: "tool",
      name: tool,
      input: get("function_tool.arguments") ?? known.input,
      output: get("function_tool.output") ?? known.output,
      toolCallId: labelOf(get("function_tool.id"), known.toolCallId),
      error: get("function_tool.is_error") === true ? "" : known.error,
    };
  }
  const [content, tool_calls] = [get("response.text"), listIn(get("response.function_calls"))];
  if (!content && tool_calls.length === 0) return { session };
  const items = listIn(fieldsOf(decoded(get("chat_ctx"))).items).filter(
    (item) => !/^agent_/.test(String(fieldsOf(item).type)),
  );
  return {
    kind: "model",
    goesOn: true,
    model: labelOf(known.model, span.get("gen_ai.request.model")),
    input: [known.input, items, get("user_input")].find(isPresent),
    output: known.output ?? { role: "assistant", content, tool_calls },
    session,
  };
}
