import { z } from "zod";
import { DENIES, extractNumber } from "./final-number.ts";
import type { CustomReference } from "./instruction.ts";
import { AS_DATA, ask, UNREADABLE } from "./judge.ts";
import { lastNumber, scoreNumber } from "./math.ts";
import { type Mark, type Tools, unscored } from "./tools.ts";

export async function scoreCustom(
  reference: CustomReference,
  answer: string,
  { judge }: Tools,
  request = "",
): Promise<Mark> {
  if (!judge) {
    if (reference.rubric || !reference.answer) return unscored("a rubric needs a judge model, and none is named");
    return matchLiterally(reference.answer, answer, request);
  }
  const reply = await ask(
    judge,
    [
      "Decide whether the answer is right. If there is a reference, the answer must agree with it in substance, in any words. If there is a rubric, the answer must meet all of it.",
      'Reply with JSON: {"reason": "one sentence", "right": true or false}',
      AS_DATA,
      JSON.stringify({ reference: reference.answer ?? undefined, rubric: reference.rubric ?? undefined, answer }),
    ].join("\n\n"),
    z.object({ reason: z.string().optional(), right: z.boolean() }),
  );
  return reply ? { score: Number(reply.right), note: reply.reason } : unscored(UNREADABLE);
}

function matchLiterally(expected: string, answer: string, request: string): Mark {
  const number = /^[-$€£\s]*[\d,.]+[%\s]*$/.test(expected) ? lastNumber(expected) : null;
  if (number !== null) return scoreNumber(number, extractNumber(answer, request) ?? "");
  const spaced = (text: string): string =>
    ` ${
      text
        .toLowerCase()
        .match(/[\p{L}\p{N}]+(?:['’]t)?/gu)
        ?.join(" ") ?? text
    } `;
  const leadIns = spaced(answer).split(spaced(expected)).slice(0, -1);
  return {
    score: Number(leadIns.some((words) => !DENIES.test(words))),
    note: "with no judge model, an answer is right if it holds the reference's words and does not deny them",
  };
}
