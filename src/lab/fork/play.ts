import { sum } from "d3-array";
import type { Message } from "../../transcript/conversation.ts";
import type { Chat, ChatReply } from "../model/chat.ts";
import { askWithRoom, messageOf } from "../model/messages.ts";
import { bookingResults } from "./booking.ts";
import { Recording, usesTextTools } from "./recording.ts";
import type { ForkRequest } from "./request.ts";
import { type Cue, note, type Script } from "./script.ts";
import { sendable } from "./sendable.ts";

export interface Played {
  messages: Message[];
  /** For each cue that was reached: the fork's messages, and the results of its calls. */
  replies: Message[][];
  /** The model's side of each of those messages. */
  received: ChatReply[];
  /** Why it could not go on to its last turn. */
  stopped: string | null;
}

/** Beyond twice the original's steps and these, a fork that keeps calling tools is taken to be in a loop. */
const SPARE_STEPS = 8;
const IN_TEXT = "the original called its tools in text, which a fork cannot answer";

export async function play(request: ForkRequest, script: Script, chat: Chat, seed: string): Promise<Played> {
  const { tools, temperature, maxTokens } = request;
  const messages = [...script.history];
  const replies: Message[][] = [];
  const received: ChatReply[] = [];
  const results =
    bookingResults(request, seed) ??
    new Recording(
      script.kept,
      script.cues.flatMap(({ turns }) => turns),
    );

  async function ask(): Promise<Message> {
    const asked = { messages: sendable(messages), temperature, maxTokens, seed };
    const reply = await askWithRoom(chat, tools.length > 0 ? { ...asked, tools } : asked);
    received.push(reply);
    return messageOf(reply);
  }

  /** Gives the reason to stop, if there is one. */
  async function answer({ turns }: Cue): Promise<string | null> {
    const mostSteps = 2 * sum(turns, ({ steps }) => steps.length) + SPARE_STEPS;
    for (let step = 0; step < mostSteps; step++) {
      const message = await ask();
      messages.push(message);
      if (!message.toolCalls) return turns.some(usesTextTools) ? IN_TEXT : null;
      for (const call of message.toolCalls) {
        const result = results.resultOf(call);
        if (!result) return `the original has no result for this call of ${call.name}`;
        messages.push({
          role: "tool",
          text: result.text,
          name: call.name,
          toolCallId: call.id,
          isError: result.isError,
        });
      }
    }
    return `it was still calling tools after ${mostSteps} steps`;
  }

  for (const cue of script.cues) {
    const start = messages.push(...cue.messages);
    const stopped = await answer(cue);
    replies.push(messages.slice(start));
    if (stopped)
      return { messages: [...messages, note(`Stopped, and unscored: ${stopped}.`)], replies, received, stopped };
  }
  return { messages, replies, received, stopped: null };
}
