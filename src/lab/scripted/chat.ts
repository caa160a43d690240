import { likelyTokens } from "../model/budget.ts";
import { type Chat, type ChatMessage, textOf } from "../model/chat.ts";
import { ModelError } from "../model/endpoint.ts";
import type { ShardedInstruction } from "../tasks/instruction.ts";
import type { Utterance } from "./actions.ts";
import { starterReply, userMessages } from "./assistant.ts";
import { jobReply } from "./jobs.ts";
import { type Flaws, PERSONAS, SCRIPTED_MODELS } from "./personas.ts";
import { instructionAskedIn, NO_SCRIPT, standInReply } from "./stand-in.ts";
import { starterAskedIn, starterOf } from "./starter.ts";

/**
 * A scripted model, in any role but the judge's. Its reply follows from the messages and the request's seed alone.
 * It recognises the starter set, and the `known` instructions, by the user's words.
 */
export function scriptedChat(model: string, known: ShardedInstruction[] = [], flaws: Partial<Flaws> = {}): Chat {
  const own = PERSONAS[SCRIPTED_MODELS.indexOf(model)];
  if (!own) throw new ModelError(`"${model}" is none of the scripted models: ${SCRIPTED_MODELS.join(", ")}.`, "run");
  const persona = { ...own, flaws: { ...own.flaws, ...flaws } };
  const unscripted = known.filter((instruction) => !starterOf(instruction));

  const answer = (messages: ChatMessage[], seed: string): Utterance => {
    const text = jobReply(messages, seed);
    if (text !== undefined) return { text };
    const asked = textOf(messages, "user");
    const instruction = instructionAskedIn(asked, unscripted);
    if (instruction) return { text: standInReply(instruction, userMessages(messages), persona.flaws, seed) };
    const script = starterAskedIn(asked);
    return script ? starterReply(script, persona, messages, seed) : { text: NO_SCRIPT };
  };

  return async ({ messages, temperature, seed = "" }) => {
    // At temperature 0 the same words get the same reply in every run. No other temperature changes anything.
    const draws = temperature === 0 ? `${model}/${userMessages(messages)[0]}` : seed;
    const { text, toolCalls = [] } = answer(messages, draws);
    const sent: ChatMessage = {
      role: "assistant",
      content: text,
      ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
    };
    return {
      text,
      toolCalls,
      inputTokens: likelyTokens(messages),
      outputTokens: likelyTokens([sent]),
      finishReason: "stop",
      answeredBy: model,
      fingerprint: null,
      temperature,
    };
  };
}
