import { chanceFor } from "../chance.ts";
import type { LabInstruction } from "../instruction.ts";
import { type ChatMessage, textOf } from "../model/chat.ts";
import type { Utterance } from "./actions.ts";
import { bookingStep } from "./actions.ts";
import { writeAnswer } from "./answers.ts";
import { decide } from "./mind.ts";
import { flawsAt, type Persona } from "./personas.ts";
import { askAgain, holdBack } from "./questions.ts";
import type { Voice } from "./voice.ts";

export function userMessages(messages: ChatMessage[]): string[] {
  return messages.flatMap(({ role, content }) => (role === "user" ? content : []));
}

/** The next message on a starter instruction. The assistant is not told that more facts are coming. */
export function starterReply(
  script: LabInstruction,
  persona: Persona,
  messages: ChatMessage[],
  seed: string,
): Utterance {
  const flaws = flawsAt(script.task, persona);
  const decision = decide(script, userMessages(messages), flaws, seed);
  const chance = chanceFor(messages.length, seed);
  const voice: Voice = { chance, chattiness: persona.chattiness, said: textOf(messages, "assistant") };
  if ("askAgain" in decision) return { text: askAgain(decision.askAgain, voice) };
  if ("holdBack" in decision) return { text: holdBack(script, decision.holdBack, voice) };
  if (script.task === "actions") return bookingStep(script, decision.attempt, messages, flaws, voice);
  return { text: writeAnswer(script, decision.attempt, voice) };
}
