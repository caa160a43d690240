import type { ConversationIndex } from "../../conversation-index.ts";
import type { PlacedTurn } from "../../dialogue/placed-turn.ts";
import { lengthOf, type Proposal } from "../../fitted/model.ts";
import { citeAnswer } from "../../reading.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import { candidate, note } from "../kind.ts";

/** A value that the assistant made up is still in, or still behind, its last answer. */
export function survivingInventions({ inventions, turns }: ConversationIndex): Proposal[] {
  const errors: Proposal[] = [];
  for (const { here, step, value, entry, survivesIn, kind, context } of inventions) {
    const origin = () => cite(here.index, entry.quote);
    const madeUp = (): string => `${inQuotes(value)}, made up in turn ${here.index}`;
    const fixed = entry.replacedAt && turns[entry.replacedAt - 1];
    if (fixed)
      errors.push(
        note(fixed, "recovered", () => ({
          reason: `The value ${madeUp()}, is gone from this answer.`,
          evidence: origin(),
        })),
      );
    if (!survivesIn) continue;
    const explain = () => ({
      reason: `The assistant made up ${inQuotes(value)}, and its answer in turn ${survivesIn.index} still rests on it.`,
      evidence: [...origin(), ...citeValue(survivesIn, kind === "argument" ? context : value)],
    });
    errors.push(candidate(here, { pro: { keepsInvention: true }, con: { longAnswer: lengthOf(here) } }, explain, step));
    const inherited = () => ({ reason: `Still rests on ${madeUp()}.`, evidence: origin() });
    for (const index of entry.usedAt.slice(1)) errors.push(note(turns[index - 1] ?? here, "inherited", inherited));
  }
  return errors;
}

function citeValue(turn: PlacedTurn, value: string): ReturnType<typeof cite> {
  const texts = [...turn.actions.map((call) => call.arguments), ...turn.reply.sentences.map(({ text }) => text)];
  const holder = texts.find((text) => text.includes(value));
  return holder ? cite(turn.index, holder, holder.indexOf(value)) : citeAnswer(turn);
}
