import { Unusable } from "../model/unusable.ts";
import type { Assistant, Decision } from "./assistant/assistant.ts";
import type { Answer, User } from "./users/user.ts";

export interface Played {
  opening: string;
  turns: (Decision & { reply: string })[];
  ending: NonNullable<Answer["ending"]>;
  /** The reply that left it without a score. */
  unusable?: Unusable;
}

/** The user decides how it ends. At the turn cap it has failed. */
export async function playDialogue(assistant: Assistant, user: User, maxTurns: number): Promise<Played> {
  const { opening } = user;
  const turns: Played["turns"] = [];
  try {
    while (turns.length < maxTurns) {
      const decision = await assistant(turns.at(-1)?.reply ?? opening);
      const { text: reply, ending } = await user.answer(decision.utterance);
      turns.push({ ...decision, reply });
      if (ending) return { opening, turns, ending };
    }
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return { opening, turns, ending: { success: false }, unusable: error };
  }
  return { opening, turns, ending: { success: false } };
}
