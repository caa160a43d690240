import { z } from "zod";
import type { Chat, ChatMessage } from "../../model/chat.ts";
import { askForJson } from "../../model/json.ts";
import { dollars, paragraphs } from "../../wording.ts";
import { askPortrait } from "../portrait/ask.ts";
import { describePortrait, type Portrait } from "../portrait/portrait.ts";
import { ACTS, type Utterance } from "../tasks/acts.ts";
import { pricesIn } from "../tasks/hear.ts";
import { askAsUser, LONGEST_REPLY } from "../tasks/reply.ts";
import type { Exchange, Rules } from "../tasks/rules.ts";
import type { Imagination } from "./lookahead.ts";
import { type Mind, scriptedUtterance } from "./mind.ts";
import { believe, describeBelief } from "./seller-belief.ts";

export function modelMind(chat: Chat, rules: Rules, opening: string, maxTokens: number): Mind {
  /** The assistant's side of an imagined dialogue is in the script's words, so that an exchange costs one call. */
  function imagine(real: Exchange[], portrait: Portrait | null): ReturnType<Mind["imagine"]> {
    const { span } = rules;
    const belief = span && portrait ? describeBelief(believe(span, real, portrait), span) : undefined;
    const character = portrait
      ? paragraphs(`What is known of you:\n${describePortrait(portrait)}`, belief)
      : "You are an average person.";
    const part = { task: rules.task, character, opening, maxTokens };
    const imagination: Imagination = async (past, { act, move = act }) => {
      const utterance = scriptedUtterance(rules, past, move);
      const { reply, status } = await askAsUser(chat, part, past, utterance);
      const exchange = { ...utterance, ...rules.hear(past, utterance, reply) };
      return { exchange, succeeds: Number(status === "done"), leaves: Number(status === "leave") };
    };
    return { imagination, belief };
  }

  async function speak(past: Exchange[], acts: string[]): Promise<Utterance> {
    const meanings: Record<string, string> = ACTS[rules.task];
    const choices = acts.map((act) => {
      const price = rules.priceOf?.(past, act) ?? null;
      return `- ${act}: ${meanings[act]}${price === null ? "" : ` Name the price ${dollars(price)}, and no other.`}`;
    });
    const instructions = `Write your next message, briefly. It makes one of these moves:\n${choices.join("\n")}\nReply as JSON: {"act", "reply"}.`;
    const lines = [`They: ${opening}`, ...past.flatMap(({ text, reply }) => [`You: ${text}`, `They: ${reply}`])];
    const messages: ChatMessage[] = [
      { role: "system", content: paragraphs(rules.brief, instructions) },
      { role: "user", content: lines.join("\n\n") },
    ];
    const wanted = z.object({ act: z.enum(acts), reply: z.string().min(1).max(LONGEST_REPLY) });
    const act = acts.length === 1 ? z.enum(acts).catch(acts.join("")) : z.string().toLowerCase().pipe(z.enum(acts));
    const accepted = z.object({ act, reply: z.string().trim().min(1) });
    const { value } = await askForJson(chat, {
      messages,
      wanted,
      accepted,
      maxTokens,
      temperature: 1,
      role: "assistant",
    });
    const scripted = scriptedUtterance(rules, past, value.act);
    // The score comes from the act's price, so the transcript must show that price.
    const showsPrice = scripted.price === null || pricesIn(value.reply).includes(scripted.price);
    return { ...scripted, text: showsPrice ? value.reply : `${value.reply} ${scripted.text}` };
  }

  return { portray: async (said, earlier) => (await askPortrait(chat, said, earlier)).portrait, imagine, speak };
}
