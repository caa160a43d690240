import { tryParseJson } from "../../formats/json/parse.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import type { Mishap } from "../../transcript/mishap.ts";
import type { Chat, ChatMessage } from "../model/chat.ts";
import { ModelError } from "../model/endpoint.ts";
import { askWithRoom, chatMessages, messageOf } from "../model/messages.ts";
import { lacksTools } from "../model/truncation.ts";
import { Unusable } from "../model/unusable.ts";
import { argumentsSchema, failure } from "./api/api.ts";
import { customerOf } from "./customer.ts";
import type { Environment, Surface } from "./environment.ts";
import type { FaultExperiment } from "./experiment.ts";
import type { SupportTask } from "./tasks/task.ts";

export interface Played {
  messages: Message[];
  /** `silence` is a reply with neither text nor calls. A mishap leaves the run unscored. */
  ended: "answer" | "silence" | "step_cap" | Mishap;
  error?: string;
}

type Limits = Pick<FaultExperiment, "temperature" | "maxSteps" | "maxTokens">;

const MOST_CALLS_AT_ONCE = 20;
const TOO_MANY = failure(400, "too_many_calls", `At most ${MOST_CALLS_AT_ONCE} calls can be made at once.`);
const NO_TOOLS =
  "The server does not show this model its tools: it counts too few input tokens for them. Choose a model whose chat template takes tools.";

/** Throws only the errors of a server that may do better on a resume. */
export async function converse(
  task: SupportTask,
  environment: Environment,
  agent: Chat,
  limits: Limits,
): Promise<Played> {
  const { temperature, maxSteps, maxTokens } = limits;
  const messages: Message[] = [
    { role: "system", text: environment.system },
    { role: "user", text: task.request },
  ];
  const answerTo = customerOf(task, environment.state);
  for (let step = 1; step <= maxSteps; step++) {
    const request = { messages: sendable(messages), tools: environment.tools, temperature, maxTokens };
    const reply = await askWithRoom(agent, request).catch((error: unknown) => {
      if (error instanceof Unusable) return error;
      throw error;
    });
    if (reply instanceof Unusable)
      return { messages: [...messages, ...reply.closing], ended: reply.mishap, error: reply.message };
    if (step === 1 && reply.toolCalls.length === 0 && lacksTools(request, reply.inputTokens))
      throw new ModelError(NO_TOOLS, "run");
    const message = messageOf(reply);
    messages.push(message);
    if (message.toolCalls) {
      answerCalls(message.toolCalls, environment, messages);
      continue;
    }
    if (reply.text.trim() === "") return { messages, ended: "silence" };
    const next = answerTo(reply.text);
    if (next === undefined) return { messages, ended: "answer" };
    if (step < maxSteps) messages.push({ role: "user", text: next });
  }
  return { messages, ended: "step_cap" };
}

function answerCalls(calls: ToolCall[], surface: Surface, messages: Message[]): void {
  for (const [at, call] of calls.entries()) {
    // Some servers give every call the same id, or none.
    if (!call.id || messages.some(({ toolCallId }) => toolCallId === call.id))
      call.id = `call_${messages.length}_${at}`;
    const { body, isError } = at < MOST_CALLS_AT_ONCE ? surface.call(call) : TOO_MANY;
    messages.push({ role: "tool", name: call.name, toolCallId: call.id, text: JSON.stringify(body), isError });
  }
}

/** Servers refuse a history that holds a malformed call, even their own model's. The transcript keeps it as written. */
function sendable(messages: Message[]): ChatMessage[] {
  const wellFormed = (call: ToolCall): ToolCall => ({
    ...call,
    name: call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "_",
    arguments: argumentsSchema.safeParse(tryParseJson(call.arguments)).success ? call.arguments : "{}",
  });
  return chatMessages(messages.map((message) => ({ ...message, toolCalls: message.toolCalls?.map(wellFormed) })));
}
