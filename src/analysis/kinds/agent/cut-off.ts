import type { Conversation } from "../../../transcript/conversation.ts";
import { endingOf } from "../../../transcript/ending.ts";
import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { unfinishedReplies } from "../chat/broken-replies.ts";
import type { Kind } from "../kind.ts";

const ENDINGS = {
  crash: "The run crashed",
  limit: "The run ended on a limit",
  filter: "A content filter ended the run",
};

export function endingInWords({ ending = "crash", metadata }: Conversation): string {
  const field = Object.entries(metadata).find(([name, value]) => endingOf({ [name]: value }) === ending);
  return `${ENDINGS[ending]}${field ? ` (${field[0]}: ${inQuotes(String(field[1]), 200)})` : ""}.`;
}

export function lastPlace({ transcript }: ConversationIndex): { turn: number; step: number } {
  return { turn: transcript.length || 1, step: transcript.at(-1)?.steps.length || 1 };
}

export const cutOff: Kind = {
  id: "cut_off",
  version: 1,
  title: "Cut off",
  description: "is stopped by a limit, a crash or a content filter",
  advice: "Raise the limit that was reached, or carry on from where it stopped. Run again what crashed.",
  applies: () => true,
  find(index) {
    const { conversation, transcript } = index;
    const found: Detection[] = unfinishedReplies(index);
    if (!conversation.ending || transcript.length === 0) return found;
    const { turn, step } = lastPlace(index);
    const { text = "", toolCalls } = transcript.at(-1)?.steps.at(-1)?.message ?? {};
    const explain = () => ({
      reason: endingInWords(conversation),
      evidence: cite(turn, text || toolCalls?.[0]?.name, text.length),
    });
    return [...found.filter((one) => one.turn !== turn), { turn, step, explain }];
  },
};
