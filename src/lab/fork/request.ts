import type { Conversation } from "../../transcript/conversation.ts";
import { splitTurns, type Turn } from "../../transcript/turns.ts";
import type { ChatTool } from "../model/chat.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";

/** `sharded` sends the user's turns as they were. */
export const WAYS = ["sharded", "concat", "recap", "edited", "prompt"] as const;
export type Way = (typeof WAYS)[number];

/** Plain data, without the key. */
export interface ForkRequest {
  original: Conversation;
  /** The first and the last turn to run again. */
  from: number;
  to: number;
  ways: Way[];
  /** In place of the user's message at `from`. */
  edited: string;
  /** In place of the system prompt, under `prompt`. */
  systemPrompt: string;
  /** All that the user asked for, as `concat` and `recap` send it. */
  requirements: string;
  tools: ChatTool[];
  /** What scores a fork. With none, it is unscored. */
  instruction: ShardedInstruction | null;
  /** The model that applies a rubric or marks a summary, on the same server. */
  judge: string | null;
  model: string;
  /** For each way. */
  runs: number;
  temperature: number;
  maxTokens: number;
  /** Sets these runs apart from earlier ones with the same settings. */
  batch: string;
}

export function turnsOf({ original, to }: Pick<ForkRequest, "original" | "to">): Turn[] {
  return splitTurns(original.messages).turns.slice(0, to);
}

/** The user's first message, then each later one as an item of a list. One that only repeats is left out. */
export function requirementsOf(turns: Turn[]): string {
  const [first, ...rest] = new Set(turns.map(({ prompt }) => prompt.trim()).filter(Boolean));
  return [first, rest.map((text) => `- ${text.replaceAll("\n", "\n  ")}`).join("\n")].join("\n\n").trim();
}
