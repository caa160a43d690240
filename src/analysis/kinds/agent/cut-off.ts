import type { Conversation } from "../../../transcript/conversation.ts";
import { endingOf } from "../../../transcript/ending.ts";
import type { ConversationIndex } from "../../conversation-index.ts";
import type { Detection } from "../../detection.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import type { Kind } from "../kind.ts";

const ENDINGS = { crash: "The run crashed", limit: "The run ended on a limit", filter: "A content filter ended the run" };

export function endingInWords({ ending = "crash", metadata }: Conversation): string {
  const field = Object.entries(metadata).find(([name, value]) => endingOf({ [name]: value }) === ending);
  return `${ENDINGS[ending]}${field ? ` (${field[0]}: ${inQuotes(String(field[1]), 200)})` : ""}.`;
}

export function lastPlace({ transcript }: ConversationIndex): { turn: number; step: number } {
  return { turn: transcript.length || 1, step: transcript.at(-1)?.steps.length || 1 };
}

const SHORTEST = 60;
/** No sentence ends on one of these. */
const HANGS = /(?:[a-z],| (?:the|an?|and|or|of|but|because|which|your|their|its|el|los|las|una|del|y))$/;

/** A long reply whose last line is prose that stops short, where its earlier sentences were closed. */
function stopsShort(text: string): boolean {
  if (text.length < SHORTEST || !/[a-z,]/.test(text.at(-1) ?? "")) return false;
  const line = text.slice(text.lastIndexOf("\n") + 1);
  if (/[`=<>{}|/]/.test(line.slice(-80)) || line.split(" ", 6).length < 5) return false;
  if (HANGS.test(line.slice(-10))) return /[A-Z]/.test(text);
  return text.length > 1000 && /^[A-Z].*[a-z]\. [A-Z].* [a-z]+$/.test(line.slice(0, 2000)) && /\.\n/.test(text);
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
    const found: Detection[] = [];
    for (const { index: turn, steps } of transcript) {
      const { text = "", toolCalls } = steps.at(-1)?.message ?? {};
      const isRecorded = conversation.ending !== undefined && turn === transcript.length;
      if (!isRecorded && (toolCalls?.length || !stopsShort(text))) continue;
      const reason = (): string => (isRecorded ? endingInWords(conversation) : "The reply stops in the middle of a sentence.");
      const explain = () => ({ reason: reason(), evidence: cite(turn, text || toolCalls?.[0]?.name, text.length) });
      found.push({ turn, step: steps.length || 1, confidence: isRecorded ? 1 : 0.8, explain });
    }
    return found;
  },
};
