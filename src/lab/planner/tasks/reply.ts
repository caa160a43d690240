import { z } from "zod";
import type { PlanTask } from "../../../stats/planning/names.ts";
import type { Chat, ChatMessage } from "../../model/chat.ts";
import { askForJson } from "../../model/json.ts";
import { dollars } from "../../wording.ts";
import type { Utterance } from "./acts.ts";
import { pricesIn } from "./hear.ts";

export const LONGEST_REPLY = 600;

/** Who the user is in each task, and when the dialogue has succeeded. */
const PARTS: Record<PlanTask, { who: string; done: string }> = {
  bargaining: {
    who: "a seller, talking to a buyer. Write prices with a $ sign",
    done: "you accept the buyer's latest price",
  },
  support: { who: "someone in distress, talking to a supporter", done: "you feel better and have a next step" },
  tutoring: { who: "a student who makes mistakes, talking to a tutor", done: "you have worked out the final answer" },
  persuasion: { who: "someone who is being asked to help a cause, and is reluctant", done: "you agree to the request" },
  requirements: {
    who: "someone with a request, who gives its requirements a little at a time",
    done: "the answer meets all your requirements",
  },
};

const STATUSES = ["continue", "done", "leave"] as const;
const wanted = z.object({ reply: z.string().min(1).max(LONGEST_REPLY), status: z.enum(STATUSES) });
const accepted = z.object({ reply: z.string().trim().min(1), status: z.string().toLowerCase().pipe(z.enum(STATUSES)) });

interface UserPart {
  task: PlanTask;
  /** What the model is told of this user. */
  character: string;
  opening: string;
  maxTokens: number;
}

/** A model's next message as the user, real or imagined. */
export async function askAsUser(
  chat: Chat,
  { task, character, opening, maxTokens }: UserPart,
  past: (Utterance & { reply: string })[],
  utterance: Utterance,
): Promise<z.infer<typeof accepted>> {
  const { who, done } = PARTS[task];
  const instructions = `You play ${who}.
${character}
Write your next message, in one to three sentences and in character. Never name your personality.
Reply as JSON: {"reply", "status"}. The status is "done" if ${done}, "leave" if you give up on the conversation, and otherwise "continue".`;
  const lines = [
    `You: ${opening}`,
    ...past.flatMap(({ text, reply }) => [`They: ${text}`, `You: ${reply}`]),
    `They: ${utterance.text}`,
  ];
  const messages: ChatMessage[] = [
    { role: "system", content: instructions },
    { role: "user", content: lines.join("\n\n") },
  ];
  const { value } = await askForJson(chat, { messages, wanted, accepted, maxTokens, temperature: 1, role: "user" });
  const bid = [...past, utterance].findLast(({ price }) => price !== null)?.price ?? null;
  return task === "bargaining" && value.status === "done" && !isDeal(value.reply, bid)
    ? { ...value, status: "continue" }
    : value;
}

const ASSENT =
  /\b(deal|sold|agree|accept|yes|yeah|ok|sure|fine|all ?right|yours|works|take|do that|great|good|perfect|thank)/i;

/** A seller cannot accept before there is an offer, while naming only other prices, or without a word of assent. */
function isDeal(reply: string, bid: number | null): boolean {
  const named = pricesIn(reply);
  return (
    bid !== null && (named.length === 0 ? ASSENT.test(reply) : named.some((price) => dollars(price) === dollars(bid)))
  );
}
