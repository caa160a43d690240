import { fieldsOf, labelOf } from "../../formats/fields.ts";
import { tryParseJson } from "../../formats/json/parse.ts";
import type { ActionInstruction } from "../instruction.ts";
import { type ChatMessage, type ChatReply, textOf } from "../model/chat.ts";
import { bullets, fieldOf, paragraphs } from "../wording.ts";
import { asides, openerOf } from "./answers.ts";
import type { Attempt } from "./mind.ts";
import type { Flaws } from "./personas.ts";
import { isChatty, unsaid, type Voice } from "./voice.ts";

export type Utterance = Pick<ChatReply, "text"> & Partial<Pick<ChatReply, "toolCalls">>;

const RETRYING = ["That didn't go through. Let me try again.", "The system returned an error, so I'm retrying."];
const CLOSINGS = ["Just let me know if anything needs changing.", "Is there anything else I can help with?"];
const RETRYING_AGAIN = "It failed again. I'll give it one more try.";

/** One step of an attempt: a call, a retry or the closing words. A booking is created once, and updated after that. */
export function bookingStep(
  instruction: ActionInstruction,
  attempt: Attempt,
  messages: ChatMessage[],
  flaws: Flaws,
  voice: Voice,
): Utterance {
  const { chance } = voice;
  const { noun, tools } = instruction;
  const turnStart = messages.findLastIndex(({ role }) => role === "user");
  const results = resultsIn(messages.slice(turnStart));
  const reference = labelOf(...resultsIn(messages).map((result) => result.reference)) ?? undefined;
  const call = (text: string): Utterance => {
    const id = `call_${chance.between(36 ** 5, 36 ** 6).toString(36)}`;
    const name = reference ? tools.update : tools.create;
    const details = JSON.stringify({ reference, ...instruction.given, ...attempt.values });
    return { text, toolCalls: [{ id, type: "function", function: { name, arguments: details } }] };
  };

  if (results.length === 0) return call(openerOf(instruction, attempt, voice));
  const failures = results.at(-1)?.error ? results.length : 0;
  if (failures === 1 && !chance.happens(flaws.coversUp)) return call(chance.pick(RETRYING));
  if (failures === 2 && !chance.happens(flaws.givesUp)) return call(RETRYING_AGAIN);
  if (failures >= 2) {
    return {
      text: `I'm sorry, I couldn't ${reference ? "update" : "set up"} your ${noun}. Our system returned an error twice, so nothing was saved. Please try again in a few minutes.`,
    };
  }
  const hasConfirmed = textOf(messages.slice(0, turnStart), "assistant").includes("\n- **");
  const headline = chance.pick(
    hasConfirmed
      ? [`I've updated your ${noun}`, `Done, your ${noun} has been changed`, `Your ${noun} is updated`]
      : [`Your ${noun} is confirmed`, `All set, I've arranged your ${noun}`, `Done, your ${noun} is booked`],
  );
  return {
    text: paragraphs(
      `${headline}${reference ? ` (reference **${reference}**)` : ""}:`,
      bullets(Object.entries(attempt.values).map(([name, value = ""]) => fieldOf(name, value))),
      asides(instruction, attempt.detail, voice),
      isChatty(voice) && unsaid(voice, CLOSINGS),
    ),
  };
}

function resultsIn(messages: ChatMessage[]): Record<string, unknown>[] {
  return messages.filter(({ role }) => role === "tool").map(({ content }) => fieldsOf(tryParseJson(content)));
}
