import { sum } from "d3-array";
import { accessByName } from "../../analysis/tools/access.ts";
import type { Message, ToolCall } from "../../transcript/conversation.ts";
import type { Chat, ChatReply } from "../model/chat.ts";
import { logged } from "../model/replies.ts";
import { NOT_RECORDED, playMove, type Result } from "../rerun/move.ts";
import { Recording, usesTextTools } from "../rerun/recording.ts";
import { bookingResults } from "./booking.ts";
import type { ForkRequest } from "./request.ts";
import { type Cue, note, type Script } from "./script.ts";

export interface Played {
  messages: Message[];
  /** For each cue that was reached: the fork's messages, and the results of its calls. */
  replies: Message[][];
  /** The model's side of each of those messages. */
  received: ChatReply[];
  /** Why it could not go on to its last turn. */
  stopped: string | null;
}

/** A fork that takes twice the original's steps, plus this many, is taken to be in a loop. */
const SPARE_STEPS = 8;
const IN_TEXT = "the original called its tools in text, which a fork cannot answer";

export async function play(request: ForkRequest, script: Script, chat: Chat, seed: string): Promise<Played> {
  const { original, tools, temperature, maxTokens } = request;
  const messages = [...script.history];
  const replies: Message[][] = [];
  const received: ChatReply[] = [];
  const results =
    bookingResults(request, seed) ??
    new Recording(
      script.kept,
      script.cues.flatMap(({ turns }) => turns),
    );
  const resultOf = (call: ToolCall): Result | undefined =>
    results.resultOf(call) ??
    (accessByName(call.name, original.metadata) === "read" ? { text: NOT_RECORDED } : undefined);
  const player = { chat: logged(chat, received), tools, temperature, maxTokens, seed, resultOf };

  /** Gives the reason to stop, if there is one. */
  async function answer({ turns }: Cue): Promise<string | null> {
    const mostSteps = 2 * sum(turns, ({ steps }) => steps.length) + SPARE_STEPS;
    const end = await playMove(messages, { ...player, mostSteps });
    if (end === "reply") return turns.some(usesTextTools) ? IN_TEXT : null;
    return end === "loop"
      ? `it was still calling tools after ${mostSteps} steps`
      : `the original has no result for this call of ${end.name}`;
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
