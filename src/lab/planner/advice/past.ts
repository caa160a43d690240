import type { Message } from "../../../transcript/conversation.ts";
import { ACTS, actOf, type Utterance } from "../tasks/acts.ts";
import { pricesIn } from "../tasks/hear.ts";
import type { Exchange, Rules } from "../tasks/rules.ts";
import { moveIn, priceTaken, withDollarSigns } from "./haggling.ts";

interface Round {
  /** As the benchmark logged it. */
  act?: string;
  assistant: string[];
  user: string[];
}

function roundsIn(messages: Message[]): Round[] {
  let round: Round = { assistant: [], user: [] };
  const rounds = [round];
  let act: string | undefined;
  for (const { role, name, text } of messages) {
    if (role === "log" && name === "plan") act = /^Act: ([\w-]+)\./.exec(text)?.[1];
    if (role === "assistant" && round.user.length > 0) {
      round = { act, assistant: [], user: [] };
      rounds.push(round);
    }
    if (role === "assistant" || role === "user") round[role].push(text);
  }
  return rounds;
}

/** A transcript as the benchmark's assistant would have followed it. */
export function pastOf(rules: Rules, messages: Message[]): Exchange[] {
  const { span } = rules;
  const past: Exchange[] = [];
  for (const { act, assistant, user } of roundsIn(messages)) {
    const [text, reply] = [assistant.join("\n"), user.join("\n")];
    if (act !== undefined && act in ACTS[rules.task]) {
      const said: Utterance = { act: actOf(act), text, price: rules.priceOf?.(past, act) ?? null };
      past.push({ ...said, ...rules.hear(past, said, reply) });
    } else if (span) {
      const priced = withDollarSigns(reply, span);
      // A seller who speaks first counts only by naming a price of their own.
      if (assistant.length === 0 && !pricesIn(priced).some((price) => price < span.listPrice)) continue;
      const said: Utterance = { text, ...moveIn(text, past, span) };
      const heard = rules.hear(past, said, priced);
      past.push({ ...said, ...heard, ask: priceTaken(reply, said.price, span) ?? heard.ask });
    }
  }
  return past;
}
