import { answerStep, citeAnswer } from "../../reading.ts";
import { cite, inQuotes } from "../../text/quote.ts";
import type { Context, Detection } from "../kind.ts";

/** A value that the assistant made up is still in, or still behind, its last answer. */
export function survivingInventions({ ledger, turns }: Context): Detection[] {
  const errors: Detection[] = [];
  for (const { here, step, value, entry, survivesIn, kind, context } of ledger.inventions) {
    const origin = cite(here.index, entry.quote);
    const mended = turns[(entry.replacedAt ?? 0) - 1];
    if (mended) {
      const reason = `The value ${inQuotes(value)}, made up in turn ${here.index}, is gone from this answer.`;
      errors.push({
        note: "recovered",
        turn: mended.index,
        step: answerStep(mended),
        explain: () => ({ reason, evidence: origin }),
      });
    }
    if (!survivesIn) continue;
    const reason = `The assistant made up ${inQuotes(value)}, and its answer in turn ${survivesIn.index} still rests on it.`;
    const held = kind === "argument" ? context : value;
    const texts = [
      ...survivesIn.actions.map(({ call }) => call.arguments),
      ...survivesIn.reply.sentences.map(({ text }) => text),
    ];
    const holder = texts.find((text) => text.includes(held));
    const survival = holder ? cite(survivesIn.index, holder, holder.indexOf(held)) : citeAnswer(survivesIn);
    errors.push({
      turn: here.index,
      step,
      confidence: 0.75,
      explain: () => ({ reason, evidence: [...origin, ...survival] }),
    });
    for (const heir of entry.usedAt.slice(1).flatMap((index) => turns[index - 1] ?? [])) {
      const reason = `Still rests on ${inQuotes(value)}, made up in turn ${here.index}.`;
      errors.push({
        note: "inherited",
        turn: heir.index,
        step: answerStep(heir),
        explain: () => ({ reason, evidence: origin }),
      });
    }
  }
  return errors;
}
