import { analyse } from "../../../analysis/analyse.ts";
import { type Conversation, type Message, withoutLog } from "../../../transcript/conversation.ts";
import { splitTurns } from "../../../transcript/turns.ts";
import { estimatePortraits } from "../portrait/estimate.ts";
import { BLANK_PORTRAIT, type Portrait } from "../portrait/portrait.ts";
import { saidIn } from "../portrait/said.ts";

/** All that the planner is given: what the assistant had before it when it began its reply in one turn. */
export interface Situation {
  turn: number;
  /** Without a simulator's marks. Log entries are never sent to a model. */
  messages: Message[];
  /** The user's message in each turn. */
  said: string[];
  /** The built-in estimate. */
  portrait: Portrait;
}

export function situationAt(conversation: Conversation, turn: number): Situation {
  const dialogue = splitTurns(withoutLog(conversation).messages);
  const earlier = dialogue.turns.slice(0, turn - 1).flatMap(({ messages }) => messages);
  const own = dialogue.turns[turn - 1]?.messages ?? dialogue.unanswered;
  const asked = own.slice(0, own.findLastIndex(({ role }) => role === "user") + 1);
  const messages = [...earlier, ...asked];
  const said = saidIn(dialogue).slice(0, turn);
  // A turn is analysed only once it has a reply.
  const closed = [...messages, { role: "assistant" as const, text: "" }];
  const analysis = analyse({ ...conversation, messages: closed, externalFindings: [] });
  return { turn, messages, said, portrait: estimatePortraits(said, analysis).at(-1) ?? BLANK_PORTRAIT };
}
