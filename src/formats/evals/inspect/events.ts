import type { Message } from "../../../transcript/conversation.ts";
import { type Fields, fieldsOf, labelOf } from "../../fields.ts";
import { readUsage } from "../../usage.ts";

/** One request to a model while the sample was being solved. */
export interface ModelCall {
  event: Fields;
  reply: unknown;
  usage: Pick<Message, "inputTokens" | "outputTokens">;
  /** The outermost tool call that it was made for. */
  tool?: ToolSpan;
}

interface ToolSpan {
  name: string;
  callId?: string | null;
}

/** The model calls among a sample's events. A grader's are left out: they are not the assistant's. */
export function modelCalls(events: unknown, within?: ToolSpan): ModelCall[] {
  const calls: ModelCall[] = [];
  const tools = new Map<unknown, ToolSpan>();
  for (const event of Array.isArray(events) ? events.map(fieldsOf) : []) {
    const tool = within ?? tools.get(event.span_id);
    const opens = event.event === "span_begin" || event.event === "step";
    if (opens && (event.type === "scorers" || (event.event === "step" && event.type === "scorer"))) break;
    if (event.event === "span_begin") {
      const own = event.type === "tool" ? { name: labelOf(event.name) ?? "" } : undefined;
      const outermost = tools.get(event.parent_id) ?? own;
      if (outermost) tools.set(event.id, outermost);
    } else if (event.event === "tool") {
      if (tool) tool.callId ??= labelOf(event.id);
      // Logs from before spans keep a tool's events inside its own.
      calls.push(
        ...modelCalls(event.events, tool ?? { name: labelOf(event.function) ?? "", callId: labelOf(event.id) }),
      );
    } else if (event.event === "model" && !event.error) {
      const call = callOf(event);
      if (call) calls.push({ ...call, tool });
    }
  }
  return calls;
}

/** Takes a model event, or the sample itself: each has an `output`. */
export function callOf(event: Fields): ModelCall | null {
  const output = fieldsOf(event.output);
  const reply = Array.isArray(output.choices) ? fieldsOf(output.choices[0]).message : undefined;
  return reply ? { event, reply, usage: readUsage(output.usage) } : null;
}
