import { z } from "zod";
import { type Message, threadMessage } from "../../transcript/conversation.ts";
import type { ChatMessage } from "../model/chat.ts";
import { askForJson } from "../model/json.ts";
import { askWithRoom, chatMessages, messageOf } from "../model/messages.ts";
import { CONSOLIDATE_JOB, GATE_JOB, jobMessages, retryPrompt } from "./prompts.ts";
import { type Trial, textFrom } from "./trial.ts";

/** All that the assistant does in one turn, tool results included. */
export async function replyTo(trial: Trial, context: Message[]): Promise<Message[]> {
  const { assistant, experiment, run, rules } = trial;
  const { maxTokens } = experiment;
  const turn: Message[] = [];
  for (;;) {
    const messages = chatMessages([...context, ...turn]);
    const reply = await askWithRoom(assistant, { messages, temperature: run.temperatures.assistant, maxTokens });
    turn.push(messageOf(reply));
    if (!rules.serve || reply.toolCalls.length === 0) return turn;
    for (const call of reply.toolCalls) {
      turn.push({ role: "tool", name: call.function.name, toolCallId: call.id, text: rules.serve(call) });
    }
  }
}

/** The assistant's own summary of what the user has said. */
export async function consolidate({ assistant, experiment, run }: Trial, said: string[]): Promise<string> {
  const { maxTokens } = experiment;
  const messages: ChatMessage[] = jobMessages(CONSOLIDATE_JOB, { messages: said });
  const request = { messages, temperature: run.temperatures.assistant, maxTokens };
  return (await askWithRoom(assistant, request, "The summary")).text;
}

/**
 * The assistant checks its own draft, with no sight of the reference. Null where the draft passes. Otherwise the
 * retry takes its place, and `aside` keeps the draft and the feedback for a reader.
 */
export async function gate(
  trial: Trial,
  context: Message[],
  draft: Message[],
): Promise<{ aside: Message; retry: Message[] } | null> {
  const { value } = await askForJson(trial.assistant, {
    messages: jobMessages(GATE_JOB, {
      requirements: textFrom(context, "user"),
      draft: textFrom(draft, "assistant").join("\n\n"),
    }),
    temperature: trial.run.temperatures.assistant,
    maxTokens: trial.experiment.maxTokens,
    role: "gate",
    wanted: z.object({ passes: z.boolean(), feedback: z.string() }),
    accepted: z.object({ passes: z.boolean(), feedback: z.string().nullish() }),
  });
  if (value.passes) return null;
  const rejected: Message[] = [...draft, { role: "user", text: retryPrompt(value.feedback ?? "") }];
  return {
    aside: threadMessage("branch", "A draft that the gate sent back", rejected),
    retry: await replyTo(trial, [...context, ...rejected]),
  };
}
